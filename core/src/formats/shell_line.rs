//! Just enough of the shell's grammar to find a command's words, and the commands of a list.

/// A simple command: the part of a line up to an operator.
pub(crate) struct Simple<'a> {
    /// As they are written, quotes and all.
    pub words: Vec<&'a str>,
    /// From the operator, redirection or comment on.
    pub rest: &'a str,
}

impl<'a> Simple<'a> {
    pub(crate) fn first_of(line: &'a str) -> Self {
        let (mut words, mut rest) = (Vec::new(), line.trim_start());
        while let Some((word, after)) =
            rest.split_at_checked(word_length(rest)).filter(|(word, _)| !word.is_empty())
        {
            let is_descriptor =
                after.starts_with(['<', '>']) && word.bytes().all(|byte| byte.is_ascii_digit());
            if is_descriptor || word.starts_with('#') {
                break;
            }
            words.push(word);
            rest = after.trim_start_matches([' ', '\t']);
        }
        Self { words, rest }
    }

    /// The variables that are set for the program, and then the program with its arguments.
    pub(crate) fn split(&self) -> (&[&'a str], &[&'a str]) {
        let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_variable = |word: &&&str| word.split_once('=').is_some_and(|(name, _)| is_name(name));
        self.words.split_at(self.words.iter().take_while(is_variable).count())
    }

    /// Without its quotes.
    pub(crate) fn program(&self) -> Option<&'a str> {
        self.split().1.first().map(|word| word.trim_matches(['"', '\'']))
    }
}

/// The commands between `&&`, `||`, `;`, `|` and line breaks, without their redirections.
pub(crate) fn commands(line: &str) -> Vec<String> {
    let (mut commands, mut rest, mut is_target) = (Vec::new(), line, false);
    while !rest.is_empty() {
        let simple = Simple::first_of(rest);
        if !is_target && !simple.words.is_empty() {
            commands.push(simple.words.join(" "));
        }
        let operator = simple.rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        is_target = operator.starts_with(['<', '>']);
        rest = match operator.strip_prefix('#') {
            Some(comment) => comment.split_once('\n').map_or("", |(_, after)| after),
            None => operator.trim_start_matches(OPERATORS),
        };
    }
    commands
}

const OPERATORS: [char; 8] = ['&', '|', ';', '<', '>', '(', ')', '\n'];

fn word_length(text: &str) -> usize {
    let (mut closers, mut previous) = (Vec::new(), ' ');
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match (character, closers.last()) {
            (_, Some(&closer)) if character == closer => drop(closers.pop()),
            (_, Some('\'')) => {}
            ('\\', _) => drop(characters.next()),
            ('(', closer) if previous == '$' || closer == Some(&')') => closers.push(')'),
            (_, Some('"')) => {}
            ('\'' | '"' | '`', _) => closers.push(character),
            (_, None) if matches!(character, ' ' | '\t') || OPERATORS.contains(&character) => return at,
            _ => {}
        }
        previous = character;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_ends_at_the_first_operator_outside_quotes() {
        let simple = Simple::first_of(r#" A='x y' "my agent" --say "a | $(b; c)" \; 2>log | tee"#);
        assert_eq!(simple.words, ["A='x y'", "\"my agent\"", "--say", r#""a | $(b; c)""#, r"\;"]);
        assert_eq!((simple.program(), simple.rest), (Some("my agent"), "2>log | tee"));
    }

    #[test]
    fn a_list_has_each_command_without_its_redirections() {
        let list = "npm run lint && (cd web; npm test -- 'a&b' 2>&1 >out) # all\nmake";
        assert_eq!(commands(list), ["npm run lint", "cd web", "npm test -- 'a&b'", "make"]);
    }
}
