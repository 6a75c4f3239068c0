//! Text as editors and shells save it, and edits that leave every other byte alone.

use std::borrow::Cow;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::model::{Error, ErrorCode, Result};
use crate::order::Order;

/// How much the detector is shown, so that a large file is still refused or read quickly.
const SAMPLE_BYTES: usize = 1 << 16;

/// Replaces a span of the decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

/// The text, without a byte order mark. `name` is for errors.
pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let refuse = |cause: String| {
        let hint = "Check that it is the right file, and save it as UTF-8.";
        Error::new(ErrorCode::InvalidInput, format!("{name} is not text: {cause}"), hint)
    };
    let (text, encoding, is_damaged) = encoding_of(bytes).decode(bytes);
    match text.find('\0') {
        Some(at) => Err(refuse(format!(
            "line {} has a NUL byte, as in a binary file or in UTF-16 without a byte order mark",
            line_number(&text, at)
        ))),
        None if is_damaged => {
            Err(refuse(format!("it starts as {}, but is damaged or cut short", encoding.name())))
        }
        None => Ok(text),
    }
}

/// The name of the file's encoding, if it is no Unicode, and so can only be guessed.
pub(crate) fn guessed_encoding(bytes: &[u8]) -> Option<&'static str> {
    Some(encoding_of(bytes)).filter(|encoding| encoding.output_encoding() != UTF_8).map(Encoding::name)
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
    // The detector would say the same of valid UTF-8, a hundred times more slowly.
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let rest = bytes.get(error.valid_up_to().saturating_sub(SAMPLE_BYTES / 2)..).unwrap_or_default();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(rest.get(..SAMPLE_BYTES).unwrap_or(rest), rest.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}

/// Applies edits of the decoded text, which do not overlap, to its bytes.
pub(crate) fn splice(bytes: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    edits.order_by_key(|edit| (edit.span.start, edit.span.end));
    let encoding = encoding_of(bytes);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut in_text, mut in_bytes) = (0, Encoding::for_bom(bytes).map_or(0, |(_, length)| length));
    let mut scratch = [0; 4096];
    // Turns a text offset into a byte offset, by decoding up to it. One byte decodes to at most four of UTF-8,
    // so a step of a quarter of the distance never overshoots.
    let mut locate = |offset: usize| {
        while in_text < offset
            && let Some(rest) = bytes.get(in_bytes..).filter(|rest| !rest.is_empty())
        {
            let step = rest.get(..((offset - in_text) / 4).max(1)).unwrap_or(rest);
            let (_, read, written, _) = decoder.decode_to_utf8(step, &mut scratch, false);
            (in_text, in_bytes) = (in_text + written, in_bytes + read);
        }
        in_bytes
    };

    let (mut spliced, mut copied) = (Vec::new(), 0);
    for edit in edits {
        spliced.extend(bytes.get(copied..locate(edit.span.start)).unwrap_or_default());
        // The library reads UTF-16, but does not write it.
        match encoding {
            _ if encoding == UTF_16LE => spliced.extend(edit.text.encode_utf16().flat_map(u16::to_le_bytes)),
            _ if encoding == UTF_16BE => spliced.extend(edit.text.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => spliced.extend(&*encoding.encode(&edit.text).0),
        }
        copied = locate(edit.span.end);
    }
    spliced.extend(bytes.get(copied..).unwrap_or_default());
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

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn ticked(bytes: &[u8]) -> Vec<u8> {
        let at = decode("f", bytes).unwrap().rfind("[ ]").unwrap() + 1;
        splice(bytes, vec![Edit { span: at..at + 1, text: "x".into() }])
    }

    #[test]
    fn a_legacy_encoding_is_read_and_kept() {
        for (encoding, words) in [
            (WINDOWS_1252, "Préparer le résumé – à côté"),
            (WINDOWS_1251, "Проверить список покупок и отправить письмо"),
            (SHIFT_JIS, "ログイン画面の表示を修正する"),
            (GBK, "修复登录页面的显示问题并添加测试"),
        ] {
            let saved =
                |mark| encoding.encode(&format!("# {words}\r\n- [{mark}] {words}\r\n")).0.into_owned();
            assert!(decode("f", &saved(' ')).unwrap().contains(words), "{words}");
            assert_eq!(guessed_encoding(&saved(' ')), Some(encoding.name()));
            assert_eq!(ticked(&saved(' ')), saved('x'));
        }
    }

    #[test]
    fn an_edit_keeps_the_bytes_of_a_file_in_two_encodings() {
        assert_eq!(ticked(b"caf\xE9 \x96 caf\xC3\xA9 [ ]"), b"caf\xE9 \x96 caf\xC3\xA9 [x]");
    }

    #[test]
    fn binary_unmarked_and_cut_files_are_refused() {
        let message = |bytes| decode("f", bytes).unwrap_err().message;
        assert!(message(b"\x89PNG\r\n\x1A\n\0\0\0\0").starts_with("f is not text: line 3 has a NUL byte"));
        assert!(message(b"-\0 \0").contains("UTF-16 without a byte order mark"));
        assert!(message(b"\xFF\xFEa\0b").contains("cut short"));
    }
}
