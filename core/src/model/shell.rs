/// Quotes `word`, if it needs that, so that a POSIX shell reads it as one word with no special meaning.
pub fn shell_quote(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./=:,@+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_keeps_shell_syntax_as_text() {
        assert_eq!(shell_quote("a'$(b)"), r"'a'\''$(b)'");
        assert_eq!(shell_quote("plan/a-1.2"), "plan/a-1.2");
    }
}
