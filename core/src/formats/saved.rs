//! A run, a watcher or a guard as text, which hosts of different releases may load and save in turn.

use serde::Serialize;

use super::{json, json_merge, record};
use crate::from_json::FromJson;
use crate::model::{Error, ErrorCode, Result};

/// The `schemaVersion` of a saved state. It grows only when an older release would go wrong on it.
/// A new key is no such change.
const VERSION: u32 = 1;

/// The text that a state was loaded from, and how this release writes that state, if the two differ.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Loaded(Option<Box<(String, String)>>);

/// Always equal: two states are the same whatever text they were loaded from.
impl PartialEq for Loaded {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// `what` names the state in errors.
pub(crate) fn read<T: Serialize + FromJson>(what: &str, text: &str) -> Result<(T, Loaded)> {
    record::check_version(&format!("the {what}'s state"), record::version_of(text), VERSION)?;
    let state = json::parse_leniently(text).map_err(|cause| unreadable(what, &cause))?;
    let own = with_version(&json::compact(&state));
    Ok((state, Loaded((own != text).then(|| Box::new((text.into(), own))))))
}

/// The state as text, with any keys that it was loaded with and that this release does not know.
pub(crate) fn write(state: &impl Serialize, loaded: &Loaded) -> String {
    merged(&json::compact(state), loaded)
}

fn merged(state: &str, loaded: &Loaded) -> String {
    let text = with_version(state);
    record::without_nul(match loaded.0.as_deref() {
        Some((loaded, before)) => json_merge::merge_objects(loaded, before, &text).unwrap_or(text),
        None => text,
    })
}

fn with_version(object: &str) -> String {
    format!("{{\"schemaVersion\":{VERSION},{}", object.get(1..).unwrap_or_default())
}

fn unreadable(what: &str, cause: &str) -> Error {
    Error::new(
        ErrorCode::InvalidInput,
        format!("the {what}'s state cannot be read: {cause}"),
        format!("Pass what a {what} saved, or start a new one."),
    )
}
