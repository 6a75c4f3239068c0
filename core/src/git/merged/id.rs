//! An object's id as a key, of which there are hundreds of thousands to compare.

/// Its first digits are also held as a number, which settles nearly every comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id<'a> {
    start: u64,
    text: &'a [u8],
}

impl<'a> Id<'a> {
    pub(super) fn new(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let text = text.as_ref();
        Self { start: text.first_chunk().copied().map_or(0, u64::from_be_bytes), text }
    }

    /// Git's way to say that a file is not there.
    pub(super) fn is_zero(self) -> bool {
        self.text.iter().all(|digit| *digit == b'0')
    }
}

impl std::fmt::Display for Id<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(self.text))
    }
}

/// 32-bit FNV-1a, for where a collision costs only a closer look.
pub(super) fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}
