use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Error, ErrorCode, Result};
use crate::from_json::{FromJson, Reader};

const CAPACITY: usize = 2048;

/// The patterns of `run.protect`, which are a list of strings in JSON.
///
/// They are held inline, since [`RunPolicy`](super::RunPolicy) is `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ProtectedPaths {
    /// Each pattern ends with a zero.
    bytes: [u8; CAPACITY],
}

impl ProtectedPaths {
    /// Refuses an empty pattern, and more than 2 KiB in all.
    pub fn new(patterns: &[impl AsRef<str>]) -> Result<Self> {
        let invalid = |expected: &str| {
            Error::new(ErrorCode::InvalidPolicy, format!("expected {expected}"), "Correct `run.protect`.")
        };
        let mut text = Vec::new();
        for pattern in patterns.iter().map(AsRef::as_ref) {
            if pattern.trim().is_empty() || pattern.contains('\0') {
                return Err(invalid("a path or a pattern in each entry"));
            }
            text.extend(pattern.bytes().chain([0]));
        }
        let mut paths = Self::default();
        let room = paths.bytes.get_mut(..text.len());
        room.ok_or_else(|| invalid("at most 2 KiB in all: name folders, or use *"))?.copy_from_slice(&text);
        Ok(paths)
    }

    /// The patterns, in the order given.
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        let patterns = self.bytes.split(|byte| *byte == 0).take_while(|pattern| !pattern.is_empty());
        patterns.filter_map(|pattern| std::str::from_utf8(pattern).ok())
    }
}

impl Default for ProtectedPaths {
    fn default() -> Self {
        Self { bytes: [0; CAPACITY] }
    }
}

impl fmt::Debug for ProtectedPaths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.patterns()).finish()
    }
}

impl Serialize for ProtectedPaths {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.patterns())
    }
}

impl<'de> Deserialize<'de> for ProtectedPaths {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::new(&Vec::<String>::deserialize(deserializer)?)
            .map_err(|error| de::Error::custom(error.message))
    }
}

impl FromJson for ProtectedPaths {
    fn read_json(reader: &mut Reader<'_>) -> Self {
        let patterns = Vec::<String>::read_json(reader);
        reader.accept(Self::new(&patterns))
    }
}

impl JsonSchema for ProtectedPaths {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "ProtectedPaths".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<String>::json_schema(generator)
    }
}
