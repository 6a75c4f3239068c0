//! Making other people's text safe to show.

const MAX_LINE_CHARS: usize = 300;

/// `text` on one line, without terminal escapes or characters that reorder what follows.
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    // Line by line, so that a sequence that never ends costs only its own line.
    let lines = text.split_inclusive(['\n', '\r']).flat_map(anstream::adapter::strip_str);
    for character in lines.flat_map(str::chars) {
        match character {
            '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            _ if character.is_control() => {}
            _ => plain.push(character),
        }
    }
    plain
}

/// The last `count` lines that say something, each plain and of a readable length.
pub(crate) fn last_lines(text: &str, count: usize) -> Vec<String> {
    let lines = text.lines().rev().map(plain_text).filter(|line| !line.trim().is_empty());
    let mut lines: Vec<String> =
        lines.take(count).map(|line| shorten(line.trim_end(), MAX_LINE_CHARS)).collect();
    lines.reverse();
    lines
}

pub(crate) fn shorten(text: &str, max_chars: usize) -> String {
    if text.chars().nth(max_chars).is_none() {
        return text.into();
    }
    text.chars().take(max_chars.saturating_sub(1)).chain(['…']).collect()
}

/// `1 day`, `2 days`.
pub(crate) fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `task 1`, `tasks 1, 2 and 3`, or the first few and how many more.
pub(crate) fn listed(noun: &str, items: &[impl ToString]) -> String {
    const SHOWN: usize = 8;
    let mut words: Vec<String> = items.iter().take(SHOWN).map(ToString::to_string).collect();
    words.extend((items.len() > SHOWN).then(|| format!("{} more", items.len() - SHOWN)));
    match words.pop() {
        None => format!("no {noun}"),
        Some(only) if words.is_empty() => format!("{noun} {only}"),
        Some(last) => format!("{noun}s {} and {last}", words.join(", ")),
    }
}

/// For words of our own, which are English.
pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_do_not_survive() {
        assert_eq!(plain_text("\u{1b}[31mred\u{1b}[0m\nnext\u{1b}]0;title\u{7}\u{202e}"), "red next");
    }
}
