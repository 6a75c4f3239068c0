use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AuditEntry, FileEdit, SharedFacts, TrashedWorktree};
use crate::from_json::FromJson;

/// One plan's share of a command. It happens whole or not at all, whatever becomes of other groups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Group {
    pub plan: String,
    pub steps: Vec<Step>,
    pub audit: Vec<AuditEntry>,
}

/// One change to the repository, with the value that it expects to find. Refs have their full names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Step {
    /// Make an annotated tag of `commit`, and create each of `refs` to hold it.
    CreateTag {
        tag: String,
        commit: String,
        message: String,
        refs: Vec<String>,
    },
    CreateRef {
        name: String,
        object: String,
    },
    /// Snapshot a worktree's uncommitted work into a new ref. Paths under `except` are left out.
    SaveWork {
        worktree: String,
        head: String,
        into: String,
        except: Vec<String>,
    },
    /// Move a worktree from a branch to the base, taking away the work saved in `saved`.
    LeaveBranch {
        worktree: String,
        branch: String,
        saved: Option<String>,
        to: String,
        detached: bool,
    },
    /// Detach a worktree's HEAD and leave its files.
    Detach {
        worktree: String,
        branch: String,
        head: String,
    },
    /// Check a branch out, giving back the work saved in `saved`.
    EnterBranch {
        worktree: String,
        branch: String,
        saved: Option<String>,
    },
    /// Move a branch forward, with the current worktree's files if it is checked out there.
    MoveBranch {
        branch: String,
        from: String,
        to: String,
    },
    DeleteRef {
        name: String,
        expected: String,
    },
    /// Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
    /// happen together, and before it changes anything here.
    PushTag {
        remote: String,
        tag: String,
        name: String,
    },
    DeleteRemoteRef {
        remote: String,
        name: String,
        expected: String,
    },
    /// Merge `facts` into the state on the remote. Unless that is `required`, a failure is only a warning.
    SharePlan {
        remote: String,
        branch: String,
        facts: SharedFacts,
        required: bool,
    },
    /// Add the group's audit entries to the state on the remote.
    ShareAudit {
        remote: String,
    },
    /// Remove a deleted branch's `branch.*` settings.
    ForgetSettings {
        branch: String,
    },
    RestoreSettings {
        branch: String,
        settings: Vec<(String, String)>,
    },
    /// Add the work saved in a ref to the stash.
    Stash {
        saved: String,
        message: String,
    },
    /// Move a file or a folder, by its absolute path, to a path within the trash.
    Trash {
        from: String,
        to: String,
    },
    /// Move a linked worktree's whole folder into the trash, and its own git folder too.
    TrashWorktree(TrashedWorktree),
    /// Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit.
    RestoreWorktree(TrashedWorktree),
    /// Remove one entry of the trash for good.
    EmptyTrash {
        entry: String,
    },
    /// Commit the changes of `paths` alone or, without `only`, all others.
    Commit {
        worktree: String,
        branch: String,
        message: String,
        paths: Vec<String>,
        only: bool,
    },
    /// Move a branch to any commit. A worktree that has it checked out keeps its index and its files.
    ResetBranch {
        branch: String,
        from: String,
        to: String,
    },
    /// Write the blob `object` to a file whose contents have the fingerprint `expected`, or that is missing.
    /// Those contents go to the file `copy` first. Both paths are absolute.
    ReplaceFile {
        path: String,
        object: String,
        expected: Option<String>,
        copy: String,
    },
    /// Push a branch, never by force.
    PushBranch {
        remote: String,
        branch: String,
    },
    /// Snapshot an agent's uncommitted work into a new ref, without the changes of `keep`.
    SaveLeftovers {
        worktree: String,
        head: String,
        into: String,
        keep: Vec<String>,
    },
    /// Make a worktree of planward's own on a branch, and copy `files` into it from the worktree `from`.
    /// They replace the branch's only with `overwrite`.
    AddWorktree {
        path: String,
        branch: String,
        from: String,
        files: Vec<String>,
        overwrite: bool,
    },
    /// Remove a worktree of planward's own that holds nothing but what its commit has.
    RemoveWorktree {
        path: String,
    },
    /// Delete a plan's kept attempts.
    ForgetAttempts {
        id: String,
    },
    /// Store a run, and keep or give up its lease. With `wake`, its driver is told to look.
    SaveRun {
        id: String,
        state: String,
        lease: Option<String>,
        wake: bool,
    },
    /// Put the record's breaker analysis into STATE.md.
    WriteAnalysis {
        id: String,
        worktree: String,
    },
    SaveRecord {
        id: String,
        record: String,
    },
    /// Undo planward's own uncommitted write-back, which must still be `contents`.
    SetAsideFile {
        worktree: String,
        path: String,
        contents: String,
    },
    /// Bring the plan file in this worktree up to date with the record. It is `dispensable` if it has
    /// no uncommitted change but planward's.
    WriteBack {
        id: String,
        worktree: String,
        dispensable: bool,
    },
    /// Put a detached worktree, which is still at `head`, on the branch that is there too.
    Attach {
        worktree: String,
        branch: String,
        head: String,
    },
    /// Create the ref `name` on the remote, if it still has none.
    CreateRemoteRef {
        remote: String,
        name: String,
        object: String,
    },
    /// Move a path within the trash back to an absolute one, where nothing is.
    TakeFromTrash {
        from: String,
        to: String,
    },
    /// Turn one exact version of a plan file into another.
    EditFile(FileEdit),
    RemoveRecord {
        id: String,
    },
}

/// Which changes a [`Step::Commit`] takes.
#[derive(Clone, Copy)]
pub(crate) enum Committed<'a> {
    Only(&'a [String]),
    AllBut(&'a [String]),
}

impl<'a> Committed<'a> {
    pub(crate) fn new(paths: &'a [String], only: bool) -> Self {
        if only { Self::Only(paths) } else { Self::AllBut(paths) }
    }
}

impl Step {
    /// The remote that the step changes.
    pub(crate) fn remote(&self) -> Option<&str> {
        match self {
            Self::PushTag { remote, .. }
            | Self::CreateRemoteRef { remote, .. }
            | Self::DeleteRemoteRef { remote, .. }
            | Self::PushBranch { remote, .. }
            | Self::SharePlan { remote, .. }
            | Self::ShareAudit { remote } => Some(remote),
            _ => None,
        }
    }
}
