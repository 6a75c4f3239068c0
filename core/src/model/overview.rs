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
    pub branches: u32,
    pub merged: u32,
    /// Unmerged, and idle for `idle.staleDays` or longer.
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
    pub path: String,
    /// Absent if it is detached.
    pub branch: Option<String>,
    pub idle_days: u32,
    pub merged: bool,
    /// Whether its folder is gone.
    pub missing: bool,
}

/// A first `planward.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InitReport {
    pub path: String,
    pub contents: String,
    /// False on a dry run, and if a person said no.
    pub is_written: bool,
}
