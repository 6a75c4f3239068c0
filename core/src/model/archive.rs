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
    /// When the retention period began.
    pub archived_at: Timestamp,
    /// How long it is kept. When the archive expires, this becomes the period of its backup.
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
    /// Decides how the tag's name starts.
    pub kind: ArchiveKind,
    /// Decides which period of the policy applies.
    pub class: RetentionClass,
    /// The class's period, unless a person chose another.
    pub days: u32,
    /// From then on, a cleanup turns an archive into a backup, or deletes a backup.
    pub expires_at: Timestamp,
}

/// What an archive's tag is named for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ArchiveKind {
    /// The plan was completed or merged. Its tag is `archive/plan-NAME`.
    Completed,
    /// A person gave the plan up, or archived it unfinished. Its tag is `archive/abandoned-NAME`.
    Abandoned,
    /// A person archived a failed plan. Its tag is `archive/failed-NAME`.
    Failed,
    /// The plan had been idle for long. Its tag is `archive/stale-NAME`.
    Stale,
}

/// Which retention period applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum RetentionClass {
    /// A completed or merged plan, kept for `retention.completedDays`.
    Completed,
    /// An unfinished plan with much work done, kept for `retention.substantialDays`.
    Substantial,
    /// An unfinished plan with little work done, kept for `retention.minimalDays`.
    Minimal,
    /// A failed plan that a person archived, kept for `retention.failedDays`.
    Failed,
    /// A plan that was archived for idleness, kept for `retention.staleDays`.
    Stale,
    /// What is left of a deleted plan or an expired archive, kept for `retention.backupDays`.
    Backup,
}

/// Why a plan is archived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ArchiveCause {
    /// A person asked for it.
    #[default]
    Requested,
    /// A cleanup found it idle. It is kept at least as long as a stale plan, and a notice says so.
    Idle,
    /// Its work is on the base, so it is archived as completed.
    Merged,
}

/// What becomes of an abandoned plan's branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Disposition {
    /// Tag its tip, then delete it.
    #[default]
    Archive,
    /// Leave it as it is, so that the plan can be resumed.
    Keep,
    /// Delete it with no tag. A backup stays for `retention.backupDays`.
    Delete,
    /// Copy its good work to a new branch, then archive it.
    Salvage,
}

/// Something that `recover` can bring back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Archive {
    /// The plan's name.
    pub plan: String,
    /// `archive/…`, or the full ref of a backup. Absent for a plan that had no branch.
    pub tag: Option<String>,
    /// The branch that was archived. Absent for a plan that had none, and for a tag that planward did not
    /// make.
    pub branch: Option<String>,
    /// The id of the commit that it holds. Absent for a plan that had no branch.
    pub commit: Option<String>,
    /// Absent for a tag that planward did not make.
    pub kind: Option<ArchiveKind>,
    /// When it was made. Of a plan's several archives, `recover` takes the newest.
    pub archived_at: Timestamp,
    /// Absent for what never expires.
    pub expires_at: Option<Timestamp>,
    /// Whether it is a backup, which is deleted for good when it expires.
    #[serde(default)]
    pub backup: bool,
    /// Whether uncommitted files were saved with it. Only the clone that had them has them.
    #[serde(default)]
    pub has_uncommitted_work: bool,
    /// Whether planward pushed it to the remote.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_published: bool,
    /// Whether this holds the remote's tip of a branch whose local tip has an archive of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_remote_tip: bool,
    /// Why the plan was archived or abandoned, if that was given.
    pub reason: Option<String>,
    /// The plan's task counts when it was archived.
    #[serde(default)]
    pub summary: Summary,
    /// For a worktree in the trash: its path, by which `recover` knows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worktree: Option<String>,
}
