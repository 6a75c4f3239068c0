use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Summary, Timestamp, is_default};
use crate::from_json::FromJson;

/// How and when a plan was archived.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ArchiveInfo {
    /// The tag's name without `archive/`. It also names the archive's refs under `refs/planward/`.
    pub key: String,
    pub archived_at: Timestamp,
    pub retention: Retention,
    /// The branch's `branch.*` settings, for `recover` to put back. They stay in the local record.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) branch_settings: Vec<(String, String)>,
}

/// What kind of archive a plan gets, and how long it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Retention {
    pub kind: ArchiveKind,
    pub class: RetentionClass,
    /// The class's period, unless a person chose another.
    pub days: u32,
    pub expires_at: Timestamp,
}

/// What an archive's tag is named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ArchiveKind {
    Completed,
    Abandoned,
    Failed,
    Stale,
}

/// Which retention period applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum RetentionClass {
    Completed,
    Substantial,
    Minimal,
    Failed,
    Stale,
    /// What is left of a deleted plan or an expired archive.
    Backup,
}

/// Why a plan is archived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ArchiveCause {
    #[default]
    Requested,
    Idle,
    Merged,
}

/// What becomes of an abandoned plan's branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Disposition {
    #[default]
    Archive,
    Keep,
    Delete,
    /// Copy its good work to a new branch, then archive it.
    Salvage,
}

/// Something that `recover` can bring back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Archive {
    pub plan: String,
    /// `archive/…`, or the full ref of a backup. Absent for a plan that had no branch.
    pub tag: Option<String>,
    pub branch: Option<String>,
    pub commit: Option<String>,
    /// Absent for a tag that planward did not make.
    pub kind: Option<ArchiveKind>,
    pub archived_at: Timestamp,
    /// Absent for what never expires.
    pub expires_at: Option<Timestamp>,
    /// Whether this is the last stage before the work goes.
    #[serde(default)]
    pub backup: bool,
    #[serde(default)]
    pub has_uncommitted_work: bool,
    /// Whether planward pushed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_published: bool,
    /// Whether this holds the remote's tip of a branch whose local tip has an archive of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_remote_tip: bool,
    pub reason: Option<String>,
    #[serde(default)]
    pub summary: Summary,
    /// For a worktree in the trash: its path, by which `recover` knows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worktree: Option<String>,
}
