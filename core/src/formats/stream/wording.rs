//! What tools and agents say in free text: errors, verdicts, attempts and durations.

use crate::formats::clip;

/// How much of a long output's end is searched for its verdict.
const VERDICT_BYTES: usize = 2048;

/// A fast hash that is the same on every platform. It tells texts apart, and is no defence against anyone.
pub(crate) fn digest(bytes: &[u8]) -> u32 {
    let mix = |state: u64, word: u64| (state ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let (words, rest) = bytes.as_chunks();
    let state = words.iter().map(|word| u64::from_le_bytes(*word)).fold(bytes.len() as u64, mix);
    let state = rest.iter().map(|&byte| u64::from(byte)).fold(state, mix);
    (mix(state, state >> 32) >> 32) as u32
}

/// Runs of ASCII letters, digits and underscores, so that `is_error` is not the word `error`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.get(rest.as_bytes().iter().position(is_word)?..)?;
        let length = rest.as_bytes().iter().position(|byte| !is_word(byte)).unwrap_or(rest.len());
        let (word, after) = rest.split_at_checked(length)?;
        rest = after;
        Some(word)
    })
}

pub(crate) fn is_any(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The last line that reports an error.
pub(crate) fn error_line(output: &str) -> Option<&str> {
    clip::tail(output, VERDICT_BYTES).lines().rev().find(|line| reports_error(line)).map(str::trim)
}

/// "0 errors", "no failures" and "Errors: 0" report none.
pub(crate) fn reports_error(line: &str) -> bool {
    let mut words = words(line).peekable();
    let mut before = "";
    while let Some(word) = words.next() {
        let is_counted = before.bytes().next().is_some_and(|byte| matches!(byte, b'1'..=b'9'));
        if names_error(word)
            && !is_any(before, &["0", "no", "without"])
            && (is_counted || !words.peek().is_some_and(|next| is_any(next, &["0", "false", "null", "none"])))
        {
            return true;
        }
        before = word;
    }
    false
}

pub(crate) fn names_error(word: &str) -> bool {
    const NAMES: &[&str] = &[
        "error",
        "errors",
        "exception",
        "fail",
        "failed",
        "failing",
        "failure",
        "failures",
        "fatal",
        "panic",
        "panicked",
    ];
    let may_be_name = word.bytes().next().is_some_and(|first| b"efp".contains(&first.to_ascii_lowercase()));
    (may_be_name && is_any(word, NAMES))
        || word == "ERR"
        || word.ends_with("Error")
        || word.ends_with("Exception")
}

/// Whether the output ends by saying that all is well.
pub(crate) fn reports_success(output: &str) -> bool {
    const NAMES: &[&str] = &["ok", "pass", "passed", "passing", "success", "successful", "succeeded"];
    output.trim_end().lines().next_back().is_some_and(|line| words(line).any(|word| is_any(word, NAMES)))
}

/// The first "attempt N" or "attempt #N" whose N is at least `lowest`.
pub(crate) fn attempt_number(text: &str, lowest: u32) -> Option<u32> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'm', b'M', bytes).find_map(|at| {
        let (word, rest) = text.get(at.checked_sub(4)?..)?.split_at_checked("attempt".len())?;
        let rest = word.eq_ignore_ascii_case("attempt").then_some(rest)?.trim_start_matches([' ', '#', ':']);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        rest.get(..digits)?.parse().ok().filter(|&number| number >= lowest)
    })
}

/// The duration that the text starts with, such as `90`, `5m`, `1.5s` or `2 days 3 hours`, rounded up.
pub(crate) fn leading_seconds(text: &str) -> Option<u32> {
    let mut total: Option<u32> = None;
    let mut rest = text.trim_start();
    loop {
        let (number, after) = split_run(rest, |byte| byte.is_ascii_digit() || byte == b'.');
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let Ok(whole) = whole.parse::<u32>() else { return total };
        let count = whole.saturating_add(u32::from(fraction.bytes().any(|digit| digit > b'0')));
        let (unit, after) = split_run(after.trim_start_matches(' '), |byte| byte.is_ascii_alphabetic());
        let seconds = match &*unit.to_ascii_lowercase() {
            "ms" | "milliseconds" => count.div_ceil(1000),
            "m" | "min" | "mins" | "minute" | "minutes" => count.saturating_mul(60),
            "h" | "hr" | "hrs" | "hour" | "hours" => count.saturating_mul(3600),
            "d" | "day" | "days" => count.saturating_mul(86_400),
            _ => count,
        };
        total = Some(total.unwrap_or(0).saturating_add(seconds));
        rest = after.trim_start_matches([' ', ',']);
    }
}

fn split_run(text: &str, belongs: fn(u8) -> bool) -> (&str, &str) {
    text.split_at_checked(text.bytes().take_while(|&byte| belongs(byte)).count()).unwrap_or(("", text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_may_be_shortened_or_capitalised() {
        assert_eq!(["5 mins", "2 hrs", "1 Hour"].map(leading_seconds), [300, 7200, 3600].map(Some));
    }

    #[test]
    fn a_count_of_zero_or_a_false_field_is_no_error() {
        for line in ["0 errors", "ok. 4 passed; 0 failed", "Failures: 0, Errors: 0", r#""is_error":false"#] {
            assert!(!reports_error(line), "{line}");
        }
        for line in
            ["2 failed; 0 ignored", "TypeError: x", "npm ERR! code 1", "error[E0308]: bad", "FAIL a.js"]
        {
            assert!(reports_error(line), "{line}");
        }
    }

    #[test]
    fn attempts_are_found_by_their_number() {
        assert_eq!(attempt_number("attempt 1 failed; ATTEMPT #4 of 5", 3), Some(4));
        assert_eq!(attempt_number("é attempt 2 of 5, attempted 9 times", 3), None);
    }

    #[test]
    fn durations_add_up_their_units() {
        assert_eq!(leading_seconds(" 2 days 3 hours, 5 minutes."), Some(183_900));
        assert_eq!(leading_seconds("1.2s"), Some(2));
        assert_eq!(leading_seconds("300 && gh run view 12"), Some(300));
        assert_eq!(leading_seconds("$DELAY"), None);
    }
}
