//! Text as editors and shells save it, and edits that leave every other byte alone.

use std::borrow::Cow;
use std::ops::Range;

use crate::model::{Error, ErrorCode, Result};

/// Replaces a span of the decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, in which any stray byte is Windows-1252: files edited by two programs hold both.
    EightBit,
    Utf16 {
        big_endian: bool,
    },
}

/// Reads UTF-8, UTF-16 or Windows-1252, without the byte order mark. `name` is for errors.
pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let refuse = |cause: String| {
        let hint = "Check that it is the right file, and save it as UTF-8.";
        Error::new(ErrorCode::InvalidInput, format!("{name} is not text: {cause}"), hint)
    };
    let (encoding, _, body) = sniff(bytes);
    let text = match encoding {
        Encoding::EightBit => str::from_utf8(body)
            .map_or_else(|_| eight_bit(body).map(|(character, _)| character).collect(), Cow::Borrowed),
        Encoding::Utf16 { big_endian } => utf16(body, big_endian)
            .ok_or_else(|| refuse("it starts as UTF-16, but is damaged or cut short".into()))?
            .into(),
    };
    match text.find('\0') {
        Some(at) => Err(refuse(format!("line {} has a NUL byte", line_number(&text, at)))),
        None => Ok(text),
    }
}

/// Applies edits that do not overlap to the bytes that `text` was decoded from.
pub(crate) fn splice(bytes: &[u8], text: &str, mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let (encoding, byte_order_mark, body) = sniff(bytes);
    // Each character, with the number of bytes that it takes in the file.
    let mut characters: Box<dyn Iterator<Item = (char, usize)>> = match encoding {
        Encoding::EightBit => Box::new(eight_bit(body)),
        Encoding::Utf16 { .. } => Box::new(text.chars().map(|one| (one, one.len_utf16() * 2))),
    };
    let (mut in_text, mut in_body) = (0, 0);
    let mut locate = |offset: usize| {
        while in_text < offset
            && let Some((character, width)) = characters.next()
        {
            in_text += character.len_utf8();
            in_body += width;
        }
        in_body
    };

    let mut spliced = byte_order_mark.to_vec();
    let mut copied = 0;
    for edit in edits {
        spliced.extend(body.get(copied..locate(edit.span.start)).unwrap_or_default());
        match encoding {
            Encoding::EightBit => spliced.extend(edit.text.bytes()),
            Encoding::Utf16 { big_endian } => {
                let encode = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                spliced.extend(edit.text.encode_utf16().flat_map(encode));
            }
        }
        copied = locate(edit.span.end);
    }
    spliced.extend(body.get(copied..).unwrap_or_default());
    spliced
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    start..start + part.len()
}

/// The line that an offset is on, from 1. Lines end in LF, CRLF or CR.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    let before = text.get(..offset).unwrap_or(text);
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

/// The encoding, the byte order mark and the rest.
fn sniff(bytes: &[u8]) -> (Encoding, &[u8], &[u8]) {
    let (encoding, mark_len) = match bytes {
        [0xEF, 0xBB, 0xBF, ..] => (Encoding::EightBit, 3),
        [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
        [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
        _ => (guess(bytes), 0),
    };
    let (mark, body) = bytes.split_at_checked(mark_len).unwrap_or_default();
    (encoding, mark, body)
}

/// In any script, markup, spaces and line ends are ASCII, which UTF-16 pads with a zero on one side.
fn guess(bytes: &[u8]) -> Encoding {
    let pairs = || bytes.as_chunks::<2>().0.iter().take(512);
    let is_ascii_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let little = pairs().filter(|&&[low, high]| high == 0 && is_ascii_text(low)).count();
    let big = pairs().filter(|&&[high, low]| high == 0 && is_ascii_text(low)).count();
    if little.max(big) * 8 > pairs().count() {
        Encoding::Utf16 { big_endian: big > little }
    } else {
        Encoding::EightBit
    }
}

fn utf16(bytes: &[u8], big_endian: bool) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect()
}

fn eight_bit(bytes: &[u8]) -> impl Iterator<Item = (char, usize)> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|character| (character, character.len_utf8()));
        valid.chain(chunk.invalid().iter().map(|&byte| (windows_1252(byte), 1)))
    })
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encodings(text: &str) -> Vec<Vec<u8>> {
        let marked = format!("\u{FEFF}{text}");
        let mut all = Vec::new();
        for text in [text, &marked] {
            all.push(text.into());
            all.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            all.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        all
    }

    #[test]
    fn an_edit_keeps_every_encoding() {
        let (before, after) = ("计划 🚀\r\n- [ ] café\r\n", "计划 🚀\r\n- [x] café\r\n");
        let at = before.find("[ ]").unwrap() + 1;
        for (bytes, expected) in encodings(before).into_iter().zip(encodings(after)) {
            assert_eq!(decode("f", &bytes).unwrap(), before);
            assert_eq!(splice(&bytes, before, vec![Edit { span: at..at + 1, text: "x".into() }]), expected);
        }
    }

    #[test]
    fn stray_bytes_are_windows_1252_and_stay_as_they_were() {
        let bytes = b"caf\xE9 \x96 caf\xC3\xA9 [ ]";
        let text = decode("f", bytes).unwrap();
        assert_eq!(text, "café – café [ ]");
        let edit = Edit { span: text.len() - 2..text.len() - 1, text: "x".into() };
        assert_eq!(splice(bytes, &text, vec![edit]), b"caf\xE9 \x96 caf\xC3\xA9 [x]");
    }

    #[test]
    fn binary_and_cut_files_are_refused() {
        let message = |bytes| decode("f", bytes).unwrap_err().message;
        assert_eq!(message(b"\x89PNG\r\n\x1A\n\0\0\0\0"), "f is not text: line 3 has a NUL byte");
        assert!(message(b"\xFF\xFEa\0b").contains("cut short"));
    }
}
