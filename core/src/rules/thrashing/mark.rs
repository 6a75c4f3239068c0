//! A step as fingerprints, so that none of its text is kept.

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::tool::Tool;
use super::{fingerprint, output};
use crate::formats::stream::wording::digest;
use crate::from_json::FromJson;

/// The hook saves these after every call, so what is absent is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Mark {
    pub call: u32,
    /// Absent when there was no output.
    #[serde(skip_serializing_if = "is_default")]
    pub result: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub error: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub error_count: Option<[u32; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub refusal: Option<u32>,
    /// The file that was to be edited.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub batch: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub failed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub edited: bool,
    /// A new call that may have changed something, as `sed -i` does.
    #[serde(skip_serializing_if = "is_default")]
    pub acted: bool,
    /// An earlier step had the same call and result.
    #[serde(skip_serializing_if = "is_default")]
    pub again: bool,
    /// What the step adds to the score of "no progress".
    #[serde(skip_serializing_if = "is_default")]
    pub points: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Mark {
    pub(super) fn of(call: &Call<'_>) -> Self {
        let is_refused = call.was_refused();
        // Some tools tell of a failed edit only in words.
        let failed = call.failed() || (call.tool == Tool::Edit && call.step.failed.is_none() && is_refused);
        let edited = call.tool == Tool::Edit && !failed;
        let output = Some(call.step.output.as_str()).filter(|_| !edited && !call.output.is_empty());
        let result = output.map(fingerprint::result);
        Self {
            call: if call.tool == Tool::Text { result.unwrap_or(0) } else { call.digest },
            result,
            error: output.filter(|_| failed).map(fingerprint::error),
            error_count: failed.then(|| output::error_count(call.output)),
            refusal: (is_refused && !edited)
                .then(|| fingerprint::refusal(call.output, &call.input))
                .flatten(),
            file: call.file.as_ref().filter(|_| call.tool == Tool::Edit).map(|file| digest(file.as_bytes())),
            batch: call.step.batch.as_ref().map(|batch| digest(batch.as_bytes())),
            failed,
            edited,
            ..Self::default()
        }
    }

    /// The agent made the two calls together, so neither is its answer to the other's result.
    pub(super) fn is_in_batch_with(&self, other: &Self) -> bool {
        self.batch.is_some() && self.batch == other.batch
    }

    pub(super) fn is_same_step(&self, other: &Self) -> bool {
        self.call == other.call && self.result == other.result
    }
}
