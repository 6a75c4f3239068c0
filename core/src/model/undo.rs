use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Step, Timestamp, is_default};
use crate::from_json::FromJson;

/// Which command to take back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UndoRequest {
    /// The `operation` of its entries in the log, or the start of that. Without one, the last that wrote.
    pub operation: Option<String>,
    /// Only what the command did to this plan. Without `operation`, the last command that changed it.
    pub plan: Option<String>,
    /// Leave the plans that have changed since, instead of refusing.
    pub partial: bool,
}

/// What an undo took back, or would.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UndoReport {
    /// The id of the command that was taken back, as the log has it.
    pub operation: String,
    /// That command's name, such as `cleanup`.
    pub command: String,
    /// When that command ran.
    pub at: Timestamp,
    /// The plans that are as they were before it.
    pub plans: Vec<String>,
    /// What happened, as sentences for a person.
    pub outcome: Vec<String>,
    /// What was not taken back, such as a notice that was sent.
    pub left: Vec<String>,
}

/// One stretch of a file's bytes replaced by another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FileEdit {
    /// The absolute path of the worktree that has the file.
    pub worktree: String,
    /// The file, from the root of the worktree.
    pub path: String,
    /// Where the stretch starts, in bytes from the start of the file.
    pub at: u32,
    /// The bytes that are there, in base64.
    pub removed: String,
    /// The bytes that take their place, in base64.
    pub inserted: String,
    /// A fingerprint of the whole file before the edit. No other version is edited.
    pub before: String,
    /// A fingerprint of the whole file after the edit.
    pub after: String,
}

impl FileEdit {
    pub(crate) fn reversed(&self) -> Self {
        let Self { worktree, path, at, removed, inserted, before, after } = self.clone();
        Self { worktree, path, at, removed: inserted, inserted: removed, before: after, after: before }
    }
}

/// The way back from one command, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Receipt {
    pub schema_version: u32,
    pub command: String,
    pub operation: String,
    pub at: Timestamp,
    /// One for each group that was done.
    pub parts: Vec<Reversal>,
}

/// The way back from one group.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Reversal {
    pub plan: String,
    pub plan_id: String,
    /// The group's last event in the log.
    pub event: String,
    pub steps: Vec<Step>,
    pub records: Vec<RecordChange>,
    /// Where the group left the worktrees that it moved, by their paths.
    #[serde(skip_serializing_if = "is_default")]
    pub positions: Vec<(String, CheckedOut)>,
    /// What has no way back, as sentences.
    #[serde(skip_serializing_if = "is_default")]
    pub lasting: Vec<String>,
}

/// A record's text; absent where there was or is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct RecordChange {
    pub id: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// What a worktree has checked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) enum CheckedOut {
    Branch(String),
    Detached(String),
}

impl std::fmt::Display for CheckedOut {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Branch(branch) => write!(out, "on {branch}"),
            Self::Detached(commit) => write!(out, "detached at {commit:.8}"),
        }
    }
}
