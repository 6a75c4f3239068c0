//! Keeping what matters of an output that has no limit.

use std::io::{self, Read};

/// Of a longer output, this much of its start and as much of its end are kept.
const KEPT_BYTES: usize = 256 * 1024;

/// Reads to the end in bounded memory. The cut falls between lines, so that it splits no secret.
pub fn both_ends(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    while input.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut text)? > 0 {
        if text.len() > 2 * KEPT_BYTES {
            let is_break = |byte: &u8| *byte == b'\n';
            let tail = text.len() - KEPT_BYTES;
            let from = text[..KEPT_BYTES].iter().rposition(is_break).map_or(KEPT_BYTES, |at| at + 1);
            let to = text[tail..text.len() - 1].iter().position(is_break).map_or(tail, |at| tail + at + 1);
            text.splice(from..to, "…\n".bytes());
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_error_keeps_its_first_and_last_lines_whole() {
        let log: String = (0..400_000).map(|number| format!("line {number}.\n")).collect();
        let kept = String::from_utf8(both_ends(log.as_bytes()).unwrap()).unwrap();
        assert!(kept.len() < 3 * KEPT_BYTES);
        assert!(kept.starts_with("line 0.\n") && kept.ends_with("line 399999.\n"));
        assert!(kept.lines().all(|line| line == "…" || (line.starts_with("line ") && line.ends_with('.'))));
    }
}
