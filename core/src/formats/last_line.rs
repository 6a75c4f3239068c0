//! The line with which an agent ends its final message, to say how its work went.

const MARKER: &str = "PLANWARD";
/// The Markdown emphasis that models put around the line, or around a part of it.
const DECORATION: [char; 4] = ['*', '_', '`', ' '];
/// How many lines may follow a failure or a question, such as its choices or a closing sentence.
const LINES_AFTER: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Said<'a> {
    Unchanged(&'a str),
    /// With the lines that follow it.
    Blocked(String),
    Failed(&'a str),
}

/// `unchanged` completes a task, so it counts only as the very last line.
pub(crate) fn parse(message: &str) -> Option<Said<'_>> {
    let lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let last: Vec<&str> = lines.rev().take(LINES_AFTER + 1).collect();
    last.iter().enumerate().find_map(|(following, line)| match parse_line(line)? {
        Said::Unchanged(_) if following > 0 => None,
        Said::Blocked(question) => {
            let rest = last.iter().take(following).rev().filter(|line| !line.starts_with("```"));
            Some(Said::Blocked(rest.fold(question, |text, line| format!("{text} {line}")).trim().into()))
        }
        said => Some(said),
    })
}

fn parse_line(line: &str) -> Option<Said<'_>> {
    let (marker, rest) = line.trim_start_matches(['-', '#']).split_once(':')?;
    if !marker.trim_matches(DECORATION).eq_ignore_ascii_case(MARKER) {
        return None;
    }
    let rest = rest.trim_start_matches(DECORATION).trim_start();
    let (word, text) =
        rest.split_at_checked(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()))?;
    let text = text
        .trim_start_matches(['*', '_', '`'])
        .trim_start_matches([' ', '\t', ':', ',', '.', '-', '–', '—']);
    // Emphasis around the whole line, as in `**PLANWARD: failed why**`, is no part of the text.
    let opening = marker.trim_start().chars().next().filter(|first| DECORATION.contains(first));
    let text =
        opening.filter(|first| line.ends_with(*first)).map_or(text, |first| text.trim_end_matches(first));
    match (word.to_ascii_lowercase().as_str(), text.trim()) {
        // These are the prompt's own examples.
        (_, text) if matches!(text.split('`').next(), Some("WHY" | "QUESTION")) => None,
        ("unchanged", why) => Some(Said::Unchanged(why)),
        ("blocked", question) => Some(Said::Blocked(question.into())),
        ("failed", why) => Some(Said::Failed(why)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_is_read_however_it_is_dressed() {
        for message in [
            "I looked.\nPLANWARD: blocked Is `id` a number?\n\n",
            "**PLANWARD: blocked** Is `id` a number?\r\n",
            "**PLANWARD:** blocked — Is `id` a number?",
            "**PLANWARD: blocked Is `id` a number?**",
            "- `PLANWARD: Blocked: Is `id` a number?`",
        ] {
            assert_eq!(parse(message), Some(Said::Blocked("Is `id` a number?".into())), "{message}");
        }
        assert_eq!(parse("PLANWARD: unchanged It is in `a.rs`"), Some(Said::Unchanged("It is in `a.rs`")));
        assert_eq!(parse("PLANWARD: failed"), Some(Said::Failed("")));
    }

    #[test]
    fn nothing_else_is() {
        for message in [
            "",
            "PLANWARD: unchanged It is there\nOr so the log says.",
            "I was told to write PLANWARD: failed if so",
            "> PLANWARD: failed It is quoted",
            "PLANWARD: unchanged WHY",
            "- `PLANWARD: failed WHY` if you could not do all of it",
            "PLANWARD: unchangedness",
        ] {
            assert_eq!(parse(message), None, "{message}");
        }
    }
}
