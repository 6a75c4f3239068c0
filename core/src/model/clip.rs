//! Bounding text without splitting a character.

/// At most the first `bytes` bytes.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    text.get(..text.floor_char_boundary(bytes)).unwrap_or_default()
}

/// At most the last `bytes` bytes.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    text.get(text.ceil_char_boundary(text.len().saturating_sub(bytes))..).unwrap_or_default()
}

/// At most `bytes` of the start and as many of the end. The cut falls between lines, so it splits no secret.
pub(crate) fn both_ends(text: &str, bytes: usize) -> String {
    if text.len() <= 2 * bytes {
        return text.into();
    }
    let (start, end) = (head(text, bytes), tail(text, bytes));
    let start = start.rsplit_once('\n').map_or(start, |(whole, _)| whole);
    format!("{start}\n…\n{}", end.trim_end().split_once('\n').map_or(end, |(_, whole)| whole))
}
