//! Chunks of bytes into lines of bounded length.

use serde::{Deserialize, Serialize};

use super::overlong::{MAX_LINE_BYTES, shorten};
use super::utf16::Decoder;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lines {
    decoder: Decoder,
    /// The line that has not ended yet.
    open: Vec<u8>,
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
        while let Some(end) = memchr::memchr(b'\n', bytes) {
            let (line, rest) = bytes.split_at(end);
            if self.open.is_empty() {
                emit(line, each);
            } else {
                self.extend(line);
                emit(&self.open, each);
                self.open.clear();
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
    let mut trimmed = |text: &str| each(text.trim_start_matches('\u{feff}').trim_end_matches('\r'));
    match str::from_utf8(line) {
        Ok(text) => trimmed(text),
        Err(_) => trimmed(&String::from_utf8_lossy(line)),
    }
}
