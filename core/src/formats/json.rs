//! JSON in and out, with errors that name the place.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The error says where the fault is, as in `tasks[2].id: invalid type …`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut source = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut source).map_err(|error| error.to_string())?;
    source.end().map_err(|error| error.to_string())?;
    Ok(value)
}

// Serializing fails only for maps whose keys are no strings, and the model has none.

pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
