//! Level 1: watching one agent.

use crate::formats::json;
use crate::model::{Error, ErrorCode, Result};
pub use crate::rules::thrashing::Watcher;

impl Watcher {
    /// Goes on from where [`to_json`](Self::to_json) left off.
    pub fn from_json(text: &str) -> Result<Self> {
        json::parse(text).map_err(|cause| {
            Error::new(
                ErrorCode::InvalidInput,
                format!("the watcher's state cannot be read: {cause}"),
                "Pass what a watcher of this version saved, or start a new one.",
            )
        })
    }

    /// All of its state, settings included. That holds the end of the output, secrets and all.
    pub fn to_json(&self) -> String {
        json::compact(self)
    }
}
