//! When two outputs are the same result, and two errors are similar.

use crate::formats::clip;
use crate::formats::stream::wording::{digest, error_line, words};
use crate::order::Order;

/// How much of an output that has no error line stands for its error.
const ERROR_BYTES: usize = 1024;

/// Labels of numbers that differ from one call to the next.
const LABELS: &[&str] = &[
    "id",
    "pid",
    "request",
    "req",
    "trace",
    "job",
    "run",
    "ref",
    "reference",
    "ticket",
    "session",
    "port",
    "seed",
    "time",
    "timestamp",
    "duration",
    "elapsed",
    "took",
    "ms",
];

/// Equal for outputs that differ only in what changes from run to run: times, addresses, ids and line
/// numbers. Counts stay, because "11 failed" after "12 failed" is progress.
pub(super) fn result(output: &str) -> u32 {
    digest(&without_numbers(output.trim(), is_incidental))
}

/// Equal for errors that differ only in their numbers.
pub(super) fn error(output: &str) -> u32 {
    digest(&without_numbers(error_text(output), |_, _, _| true))
}

/// Equal for answers that differ only in what they quote from the input, and as [`result`] allows.
/// None if they say nothing else.
pub(super) fn refusal(output: &str, input: &str) -> Option<u32> {
    // Line breaks in JSON arguments would otherwise join the word after them.
    let input = clip::head(input, 4 * ERROR_BYTES).replace("\\n", " ").replace("\\t", " ");
    let mut quoted: Vec<u32> = words(&input).map(|word| digest(word.as_bytes())).collect();
    quoted.order();
    let kept = without_numbers(&clip::both_ends(output, ERROR_BYTES), is_incidental);
    let own_words = kept.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_');
    let own_words = own_words.filter(|word| !word.is_empty()).map(digest);
    let own_words = own_words.filter(|word| quoted.binary_search(word).is_err());
    own_words.reduce(|all, word| all.rotate_left(5).wrapping_mul(31) ^ word)
}

pub(super) fn error_text(output: &str) -> &str {
    error_line(output).unwrap_or_else(|| clip::tail(output.trim(), ERROR_BYTES))
}

/// Whether a number is a duration, a line number, a time of day or an address.
fn is_incidental(before: &[u8], number: &[u8], after: &[u8]) -> bool {
    let unit = after.trim_ascii_start();
    let unit = unit.get(..unit.iter().take(8).take_while(|byte| byte.is_ascii_alphabetic()).count());
    let is_duration = matches!(unit, Some(b"s" | b"ms" | b"sec" | b"seconds"));
    let is_place = (before.ends_with(b":") && !before.ends_with(b"\":")) || before.ends_with(b"line ");
    is_duration || is_place || number.contains(&b':') || number.starts_with(b"0x")
}

/// The text without its ids, and without each number that `drops` picks. That is given the text before the
/// number, the number, and the text after it.
fn without_numbers(text: &str, drops: impl Fn(&[u8], &[u8], &[u8]) -> bool) -> Vec<u8> {
    let text = text.as_bytes();
    let part = |from: usize, to: usize| text.get(from..to).unwrap_or_default();
    let mut kept = Vec::with_capacity(text.len());
    // All before `copied` is kept or dropped, and all before `word_end` is known to be no id.
    let (mut copied, mut at, mut word_end) = (0, 0, 0);
    while let Some(distance) = part(at, text.len()).iter().position(u8::is_ascii_digit) {
        let start = at + distance;
        let (before, rest) = (part(at, start), part(start, text.len()));
        let mut dropped = None;
        if start >= word_end {
            let word_start = start - before.iter().rev().take_while(|byte| is_in_word(**byte)).count();
            word_end = start + rest.iter().take_while(|byte| is_in_word(**byte)).count();
            if is_id(part(0, word_start), part(word_start, word_end)) {
                dropped = Some((word_start, word_end.max(start + number_length(rest))));
            }
        }
        at = dropped.map_or_else(|| start + number_length(rest), |(_, end)| end);
        let is_dropped = || drops(before, part(start, at), part(at, text.len())).then_some((start, at));
        if let Some((from, to)) = dropped.or_else(is_dropped) {
            kept.extend_from_slice(part(copied, from));
            copied = to;
        }
    }
    kept.extend_from_slice(part(copied, text.len()));
    kept
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// Whether a word with a digit in it looks random, or is labelled as an id or a time.
fn is_id(before: &[u8], word: &[u8]) -> bool {
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric();
    let is_uuid = word.len() == 36 && word.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
    let prefix = word.split(is_separator).next().filter(|prefix| prefix.len() < word.len());
    is_uuid
        || (word.len() >= 6 && word.split(is_separator).any(looks_random))
        || prefix.is_some_and(is_label)
        || ends_with_label(before)
}

fn looks_random(part: &[u8]) -> bool {
    let changes = || part.array_windows().filter(|[one, next]| one.is_ascii_digit() != next.is_ascii_digit());
    part.len() >= 6
        && match part.iter().all(u8::is_ascii_hexdigit) {
            true => part.len() >= 10 || changes().next().is_some(),
            false => changes().count() >= 3 || (part.len() >= 20 && changes().next().is_some()),
        }
}

/// Whether the text ends in `id: `, `"requestId": "`, `job #` and the like.
fn ends_with_label(text: &[u8]) -> bool {
    let gap = text.iter().rev().take(5).take_while(|byte| b" :=\"'#\\".contains(byte)).count();
    let (text, gap) = text.split_at(text.len() - gap);
    let letters = text.iter().rev().take(12).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (_, label) = text.split_at(text.len() - letters);
    gap.ends_with(b"#") || label.ends_with(b"Id") || label.ends_with(b"ID") || is_label(label)
}

fn is_label(word: &[u8]) -> bool {
    (2..10).contains(&word.len()) && LABELS.iter().any(|label| label.as_bytes().eq_ignore_ascii_case(word))
}

/// The length of the number that the text starts with, such as `42`, `0.25`, `12:30:05` or `0x7f3a`.
fn number_length(text: &[u8]) -> usize {
    if let Some(digits) = text.strip_prefix(b"0x") {
        return 2 + digits.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    }
    let continues = |at: &usize| match text.get(*at) {
        Some(b'.' | b':') => text.get(at + 1).is_some_and(u8::is_ascii_digit),
        other => other.is_some_and(u8::is_ascii_digit),
    };
    (0..text.len()).take_while(continues).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_addresses_and_line_numbers_do_not_make_a_new_result() {
        assert_eq!(
            result("09:30:01 a.py:12: <Row at 0x7f3a>, line 40\n2 failed in 0.31s"),
            result("09:31:17 a.py:15: <Row at 0x7fb0>, line 43\n2 failed in 12.5s\n"),
        );
    }

    #[test]
    fn another_count_is_a_new_result_but_a_similar_error() {
        assert_ne!(result("12 failed, 3 skipped"), result("11 failed, 3 skipped"));
        assert_eq!(error("running\n12 failed, 3 skipped"), error("11 failed, 3 skipped"));
        assert_ne!(error("KeyError: 'id'"), error("KeyError: 'name'"));
    }

    #[test]
    fn an_id_does_not_make_a_new_result() {
        for [one, other] in [
            ["at 123e4567-e89b-12d3-a456-426614174000.", "at 00000000-0000-4000-8000-00000000abcd."],
            ["see req_011CXk9fA2", "see req_011CYa7bQ5"],
            ["saved 9f3c2ab", "saved 77e01dd"],
            [r#"{"requestId": "a17", "took": 0.31}"#, r#"{"requestId": "b9", "took": 1.2}"#],
            ["job #41 is lost", "job #42 is lost"],
        ] {
            assert_eq!(result(one), result(other), "{one}");
        }
        assert_ne!(result("FAILED test_utf8"), result("FAILED test_utf16"));
        assert_ne!(result("copied 1048576 bytes"), result("copied 2097152 bytes"));
    }

    #[test]
    fn a_refusal_is_the_same_whatever_it_quotes_from_the_input() {
        let of = |name| refusal(&format!("{name}.txt is off limits"), &format!("cat {name}.txt"));
        assert_eq!(of("keys"), of("secrets"));
        assert_ne!(of("keys"), refusal("keys.txt is too large", "cat keys.txt"));
    }
}
