//! Bytes into UTF-8. Windows PowerShell redirects output as UTF-16, with a byte order mark.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
enum Encoding {
    Utf8,
    LittleEndian,
    BigEndian,
}

/// A watcher can be saved between any two chunks, and a decoder of encoding_rs cannot. So this holds
/// back a character that has not ended, and decodes only whole ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    held: Vec<u8>,
}

impl Decoder {
    pub(super) fn decode<'a>(&mut self, chunk: &'a [u8]) -> Cow<'a, [u8]> {
        if self.encoding == Some(Encoding::Utf8) {
            return Cow::Borrowed(chunk);
        }
        self.held.extend_from_slice(chunk);
        if self.encoding.is_none() && self.held.len() >= 2 {
            self.encoding = Some(match encoding_rs::Encoding::for_bom(&self.held) {
                Some((marked, _)) if marked == UTF_16LE => Encoding::LittleEndian,
                Some((marked, _)) if marked == UTF_16BE => Encoding::BigEndian,
                _ => Encoding::Utf8,
            });
        }
        Cow::Owned(match self.encoding {
            None => Vec::new(),
            Some(Encoding::Utf8) => self.finish(),
            Some(Encoding::LittleEndian) => self.take_characters(UTF_16LE, u16::from_le_bytes),
            Some(Encoding::BigEndian) => self.take_characters(UTF_16BE, u16::from_be_bytes),
        })
    }

    pub(super) fn finish(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.held)
    }

    fn take_characters(
        &mut self,
        encoding: &'static encoding_rs::Encoding,
        unit: fn([u8; 2]) -> u16,
    ) -> Vec<u8> {
        let (units, _) = self.held.as_chunks();
        let ends_in_half = units.last().is_some_and(|last| (0xD800..0xDC00).contains(&unit(*last)));
        let whole: Vec<u8> = self.held.drain(..2 * (units.len() - usize::from(ends_in_half))).collect();
        encoding.decode_without_bom_handling(&whole).0.into_owned().into_bytes()
    }
}
