//! When two outputs are the same result, and two errors are similar.

use crate::formats::clip;
use crate::formats::stream::wording::{digest, error_line};

/// How much of an output that has no error line stands for its error.
const ERROR_BYTES: usize = 1024;

/// Equal for outputs that differ only in what changes from run to run: times, addresses, process ids and
/// line numbers. Counts stay, because "11 failed" after "12 failed" is progress.
pub(super) fn result(output: &str) -> u32 {
    without_numbers(output.trim(), is_incidental)
}

/// Equal for errors that differ only in their numbers.
pub(super) fn error(output: &str) -> u32 {
    without_numbers(error_text(output), |_, _, _| true)
}

pub(super) fn error_text(output: &str) -> &str {
    error_line(output).unwrap_or_else(|| clip::tail(output.trim(), ERROR_BYTES))
}

fn is_incidental(before: &[u8], number: &[u8], after: &[u8]) -> bool {
    let ends_word = |unit: &[u8]| {
        let rest = after.trim_ascii_start().strip_prefix(unit);
        rest.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
    };
    let is_duration = [&b"s"[..], b"ms", b"sec", b"seconds"].into_iter().any(ends_word);
    let is_time = number.contains(&b':');
    let is_place = [&b"line "[..], b":", b"pid ", b"pid="].into_iter().any(|label| before.ends_with(label));
    is_duration || is_time || is_place || number.starts_with(b"0x")
}

fn without_numbers(text: &str, drops: fn(&[u8], &[u8], &[u8]) -> bool) -> u32 {
    let mut kept = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some(start) = rest.iter().position(u8::is_ascii_digit) {
        let (before, from_number) = rest.split_at(start);
        let (number, after) = from_number.split_at(number_length(from_number));
        kept.extend_from_slice(before);
        if !drops(before, number, after) {
            kept.extend_from_slice(number);
        }
        rest = after;
    }
    kept.extend_from_slice(rest);
    digest(&kept)
}

/// Of `42`, `0.25`, `12:30:05` or `0x7f3a`.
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
}
