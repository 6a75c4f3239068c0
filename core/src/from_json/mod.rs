//! Builds the core's types from JSON, which serde_json parses.
//!
//! serde's derived deserializers were a sixth of the browser's module, mostly to give up at any field.
//! Here a fault is noted and reading goes on with a stand-in, so a field costs one call. The derive
//! takes its rules from the type's serde attributes. Public types keep `Deserialize` for Rust's users.

mod reader;
mod standard;
#[cfg(test)]
mod tests;

pub(crate) use planward_derive::FromJson;
pub(crate) use reader::{Reader, members};

pub(crate) trait FromJson: Sized {
    /// Whether a field of this type may be left out, which then reads as null.
    const IS_OPTIONAL: bool = false;

    /// After a fault the value is a stand-in, and is thrown away.
    fn read_json(reader: &mut Reader<'_>) -> Self;
}

/// Reads well-formed JSON. The error says where the fault is, as in `tasks[2].id: invalid type …`.
pub(crate) fn read<T: FromJson>(json: &str) -> Result<T, String> {
    let mut reader = Reader::new(json);
    let value = T::read_json(&mut reader);
    reader.finish().map(|()| value)
}

/// Like [`read`], but passes over unknown keys even where a type refuses them.
pub(crate) fn read_leniently<T: FromJson>(json: &str) -> Result<T, String> {
    let mut reader = Reader::new(json);
    reader.is_lenient = true;
    let value = T::read_json(&mut reader);
    reader.finish().map(|()| value)
}
