//! Windows PowerShell redirects output as UTF-16.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Encoding {
    Utf8,
    LittleEndian,
    BigEndian,
}

/// Turns a stream into UTF-8, judging its encoding by the first two bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// The start of a character whose end is in the next chunk.
    held: Vec<u8>,
}

impl Decoder {
    pub(super) fn decode<'a>(&mut self, chunk: &'a [u8]) -> Cow<'a, [u8]> {
        if self.encoding == Some(Encoding::Utf8) {
            return Cow::Borrowed(chunk);
        }
        self.held.extend_from_slice(chunk);
        self.encoding = self.encoding.or_else(|| self.held.first_chunk().map(sniff));
        Cow::Owned(match self.encoding {
            None => Vec::new(),
            Some(Encoding::Utf8) => self.finish(),
            Some(Encoding::LittleEndian) => self.take_characters(u16::from_le_bytes),
            Some(Encoding::BigEndian) => self.take_characters(u16::from_be_bytes),
        })
    }

    pub(super) fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.held)
    }

    fn take_characters(&mut self, unit: fn([u8; 2]) -> u16) -> Vec<u8> {
        let mut units: Vec<u16> = self.held.as_chunks().0.iter().copied().map(unit).collect();
        units.pop_if(|last| (0xD800..0xDC00).contains(last));
        self.held.drain(..units.len() * 2);
        String::from_utf16_lossy(&units).into_bytes()
    }
}

/// Without a byte order mark, only a stream that opens like JSON is taken for UTF-16.
fn sniff(start: &[u8; 2]) -> Encoding {
    match start {
        [0xFF, 0xFE] | [b'{', 0] => Encoding::LittleEndian,
        [0xFE, 0xFF] | [0, b'{'] => Encoding::BigEndian,
        _ => Encoding::Utf8,
    }
}
