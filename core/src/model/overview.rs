//! What `status` sees besides plans, and what `init` makes of it.

use schemars::JsonSchema;
use serde::Serialize;

/// Branches that an agent made, and that are not listed as plans. Each counts once, here or on the remote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Candidate {
    /// As `--branches` and the setting `branches` take it.
    pub pattern: String,
    /// How many branches the pattern matches.
    pub branches: u32,
    /// How many of them have all their work on the base.
    pub merged: u32,
    /// How many are unmerged, and idle for `idle.staleDays` or longer.
    pub stale: u32,
    /// How many only the remote has.
    pub remote_only: u32,
    /// The command that would list them.
    pub command: String,
}

/// A linked worktree that has been idle for `idle.noticeDays` or longer, or whose folder is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IdleWorktree {
    /// Its folder, as an absolute path.
    pub path: String,
    /// Absent if it is detached.
    pub branch: Option<String>,
    /// Whole days since its last activity.
    pub idle_days: u32,
    /// Whether its commits are on the base, by a merge, a squash or a rebase.
    pub merged: bool,
    /// Whether its folder is gone.
    pub missing: bool,
}

/// A first `planward.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InitReport {
    /// Where the file is, or would be.
    pub path: String,
    /// The file's whole text, whether or not it was written.
    pub contents: String,
    /// False on a dry run, and if a person said no.
    pub is_written: bool,
}
