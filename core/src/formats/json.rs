//! JSON in and out, with errors that name the place.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::from_json::{self, FromJson};

/// The error says where the fault is, as in `tasks[2].id: invalid type …`.
pub(crate) fn parse<T: FromJson>(text: &str) -> Result<T, String> {
    from_json::read(checked(text)?)
}

/// No struct refuses a key, since a newer release may have written it.
pub(super) fn parse_leniently<T: FromJson>(text: &str) -> Result<T, String> {
    from_json::read_leniently(checked(text)?)
}

fn checked(text: &str) -> Result<&str, String> {
    serde_json::from_str(text).map(RawValue::get).map_err(|error| error.to_string())
}

/// On one line. Serializing fails only for maps whose keys are no strings, and the model has none.
pub(crate) fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
