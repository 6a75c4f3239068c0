//! JSON in and out, with errors that name the place.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::json_reader::Reader;

/// The error says where the fault is, as in `tasks[2].id: invalid type …`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut reader = checked(text)?;
    T::deserialize(&mut reader).map_err(|error| placed(&reader, &error))
}

fn checked(text: &str) -> Result<Reader<'_>, String> {
    serde_json::from_str(text).map(Reader::new).map_err(|error| error.to_string())
}

fn placed(reader: &Reader<'_>, error: &serde_json::Error) -> String {
    let place = reader.place();
    if place.is_empty() { error.to_string() } else { format!("{place}: {error}") }
}

// Serializing fails only for maps whose keys are no strings, and the model has none.

pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
