//! Chunks of bytes into lines of bounded length.

use serde::{Deserialize, Serialize};

use super::decoder::Decoder;
use super::overlong::{MAX_LINE_BYTES, shorten};
use crate::from_json::FromJson;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lines {
    decoder: Decoder,
    /// The line that has not ended yet.
    open: Vec<u8>,
    /// Whether the last line ended with CR, so that a line break right after it ends no other.
    after_return: bool,
}

impl Lines {
    pub(super) fn feed(&mut self, chunk: &[u8], each: &mut dyn FnMut(&str)) {
        // In pieces, so that decoding a huge chunk needs no more memory than a small one.
        for piece in chunk.chunks(MAX_LINE_BYTES / 4) {
            let bytes = self.decoder.decode(piece);
            self.split(&bytes, each);
        }
    }

    pub(super) fn finish(&mut self, each: &mut dyn FnMut(&str)) {
        let rest = self.decoder.finish();
        self.split(&rest, each);
        if !self.open.is_empty() {
            self.split(b"\n", each);
        }
    }

    fn split(&mut self, mut bytes: &[u8], each: &mut dyn FnMut(&str)) {
        while let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) {
            let (line, rest) = bytes.split_at(end);
            let is_return = rest.starts_with(b"\r");
            let after_return = std::mem::replace(&mut self.after_return, is_return);
            if !self.open.is_empty() {
                self.extend(line);
                emit(&self.open, each);
                self.open.clear();
            } else if !(after_return && line.is_empty()) {
                emit(line, each);
            }
            bytes = rest.get(1..).unwrap_or_default();
        }
        self.extend(bytes);
    }

    /// Shortens at exactly the limit, so that the line comes out the same however it arrived.
    fn extend(&mut self, mut bytes: &[u8]) {
        while let Some((fitting, rest)) =
            bytes.split_at_checked(MAX_LINE_BYTES.saturating_sub(self.open.len()))
        {
            self.open.extend_from_slice(fitting);
            self.open = shorten(&self.open);
            bytes = rest;
        }
        self.open.extend_from_slice(bytes);
    }
}

fn emit(line: &[u8], each: &mut dyn FnMut(&str)) {
    let mut trimmed = |text: &str| each(text.trim_start_matches('\u{feff}'));
    match str::from_utf8(line) {
        Ok(text) => trimmed(text),
        // Bytes below the bell character mark binary data, which would only fill the tail.
        Err(_) if line.iter().any(|byte| *byte < 7) => trimmed(""),
        Err(_) => trimmed(&String::from_utf8_lossy(line)),
    }
}
