//! Shortening a line that is too long to keep, such as a tool result with a whole log in it.

use super::wording::digest;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// What stays of each end of a long string.
const END_BYTES: usize = 2048;

/// Cuts the middle out of each long JSON string, so that the event can still be read. Where that is not
/// enough, cuts the middle out of the line. A digest stands for what was cut, so different lines stay different.
pub(super) fn shorten(line: &[u8]) -> Vec<u8> {
    let mut short = Vec::new();
    if matches!(line.iter().find(|byte| byte.is_ascii_graphic()), Some(b'{' | b'[')) {
        shorten_strings(line, &mut short);
    }
    if short.is_empty() || short.len() > MAX_LINE_BYTES / 4 * 3 {
        short.clear();
        push_ends(line, &mut short);
    }
    short
}

fn shorten_strings(mut line: &[u8], short: &mut Vec<u8>) {
    let mut in_string = false;
    while !line.is_empty() {
        let end = memchr::memchr_iter(b'"', line).find(|&quote| !is_escaped(line, quote));
        let (part, rest) = line.split_at(end.unwrap_or(line.len()));
        if in_string {
            push_ends(part, short);
        } else {
            short.extend_from_slice(part);
        }
        let (quote, rest) = rest.split_at(rest.len().min(1));
        short.extend_from_slice(quote);
        (line, in_string) = (rest, !in_string);
    }
}

fn push_ends(text: &[u8], short: &mut Vec<u8>) {
    if text.len() <= 4 * END_BYTES {
        return short.extend_from_slice(text);
    }
    let (rest, tail) = text.split_at(outside_escape(text, text.len() - END_BYTES));
    let (head, middle) = rest.split_at(outside_escape(rest, END_BYTES));
    short.extend_from_slice(head);
    short.extend_from_slice(format!(" [cut_{:08x}] ", digest(middle)).as_bytes());
    short.extend_from_slice(tail);
}

/// The position, or the start of an escape just before it. The longest, `\uXXXX`, has six bytes.
fn outside_escape(text: &[u8], position: usize) -> usize {
    let opens_escape = |&at: &usize| text.get(at) == Some(&b'\\') && !is_escaped(text, at);
    (position.saturating_sub(5)..position).find(opens_escape).unwrap_or(position)
}

fn is_escaped(text: &[u8], position: usize) -> bool {
    let before = text.get(..position).unwrap_or_default();
    before.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}
