use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AuditEntry, FileEdit, SharedFacts, TrashedWorktree};
use crate::from_json::FromJson;

/// One plan's share of a command. It happens whole or not at all, whatever becomes of other groups.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Group {
    /// The plan's name or, for a folder or a worktree, the name of that.
    pub plan: String,
    /// Its changes. They are carried out in stages, so not always in this order.
    pub steps: Vec<Step>,
    /// The entries that the audit log gets once it is done.
    pub audit: Vec<AuditEntry>,
}

/// One change to the repository, with the value that it expects to find. A branch is named without
/// `refs/heads/` and any other ref in full. A `worktree` is an absolute path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Step {
    /// Make an annotated tag of `commit`, and create each of `refs` to hold it.
    CreateTag {
        /// The name within the tag object: `archive/…`, or the full ref of a backup.
        tag: String,
        /// The id of the commit to tag.
        commit: String,
        /// Lines for people, then one line of JSON with the plan's record.
        message: String,
        /// Empty for a tag that is only pushed.
        refs: Vec<String>,
    },
    /// Make a ref that does not exist yet.
    CreateRef {
        /// In full, even for a branch.
        name: String,
        /// The id of the object that it points to.
        object: String,
    },
    /// Snapshot a worktree's uncommitted work into a new ref. Its files stay.
    SaveWork {
        /// The worktree that has the work.
        worktree: String,
        /// The commit that it has checked out.
        head: String,
        /// The ref to make.
        into: String,
        /// Untracked files at or under these paths are left out.
        except: Vec<String>,
    },
    /// Move a worktree from a branch to the base, taking away the work saved in `saved`.
    LeaveBranch {
        /// The worktree to move.
        worktree: String,
        /// The branch that it is on.
        branch: String,
        /// The ref that holds its uncommitted work, if that is to be taken away.
        saved: Option<String>,
        /// The branch to check out or, if `detached`, the id of a commit.
        to: String,
        /// Whether the worktree ends up on no branch.
        detached: bool,
    },
    /// Detach a worktree's HEAD and leave its files.
    Detach {
        /// The worktree to detach.
        worktree: String,
        /// The branch that it is on.
        branch: String,
        /// The commit that it stays at.
        head: String,
    },
    /// Check a branch out, giving back the work saved in `saved`.
    EnterBranch {
        /// The worktree in which to check it out.
        worktree: String,
        /// The branch to check out, which the same group may make.
        branch: String,
        /// The ref that holds uncommitted work, if there is any to give back.
        saved: Option<String>,
    },
    /// Move a branch forward, with the current worktree's files if it is checked out there.
    MoveBranch {
        /// The branch to move.
        branch: String,
        /// The commit that it must still be at.
        from: String,
        /// Its new tip.
        to: String,
    },
    /// Delete a ref in this clone.
    DeleteRef {
        /// In full, even for a branch.
        name: String,
        /// The id of the object that it must still point to.
        expected: String,
    },
    /// Create the ref `name` on the remote, for the tag that this group makes as `tag`. A group's pushes
    /// happen together, and before it changes anything here.
    PushTag {
        /// The remote's name.
        remote: String,
        /// The `tag` of a `createTag` step in the same group.
        tag: String,
        /// The ref to make on the remote.
        name: String,
    },
    /// Delete a ref on the remote, by a push that git refuses if the ref has moved.
    DeleteRemoteRef {
        /// The remote's name.
        remote: String,
        /// In full as the remote has it, even for a branch.
        name: String,
        /// The id of the object that it must still point to.
        expected: String,
    },
    /// Merge what this clone knows of a plan into the state on the remote.
    SharePlan {
        /// The remote's name.
        remote: String,
        /// The plan's branch, by which that state knows it.
        branch: String,
        /// Its last activity, its pin and its delivered notices.
        facts: SharedFacts,
        /// Whether a failure fails the group. If not, it is only a warning.
        required: bool,
    },
    /// Add the group's audit entries to the state on the remote.
    ShareAudit {
        /// The remote's name.
        remote: String,
    },
    /// Remove a deleted branch's `branch.*` settings.
    ForgetSettings {
        /// The branch that the same group deletes.
        branch: String,
    },
    /// Give a recovered branch its `branch.*` settings again.
    RestoreSettings {
        /// The branch that the same group makes.
        branch: String,
        /// Each key with its value, as they were when it was archived.
        settings: Vec<(String, String)>,
    },
    /// Add the work saved in a ref to the stash.
    Stash {
        /// The ref that holds the work.
        saved: String,
        /// What `git stash list` shows for it.
        message: String,
    },
    /// Move a file or a folder into the trash. One that is missing is passed over.
    Trash {
        /// Where it is, as an absolute path.
        from: String,
        /// A path within the trash.
        to: String,
    },
    /// Move a linked worktree's whole folder into the trash, and its own git folder too.
    TrashWorktree(TrashedWorktree),
    /// Move a worktree from the trash back to its place. It is detached if its branch is no longer at its commit.
    RestoreWorktree(TrashedWorktree),
    /// Remove one entry of the trash for good.
    EmptyTrash {
        /// Its path within the trash.
        entry: String,
    },
    /// Commit some or all of a worktree's changes.
    Commit {
        /// The worktree that has the changes.
        worktree: String,
        /// The branch that it is on, which must not be protected.
        branch: String,
        /// The commit's whole message.
        message: String,
        /// The files and folders to take or to leave out, from the root of the worktree.
        paths: Vec<String>,
        /// Whether to commit the changes of `paths` alone. If not, all others are committed.
        only: bool,
    },
    /// Move a branch to any commit. A worktree that has it checked out keeps its index and its files.
    ResetBranch {
        /// The branch to move.
        branch: String,
        /// The commit that it must still be at.
        from: String,
        /// Its new tip.
        to: String,
    },
    /// Replace a file's contents with a blob, after keeping a copy of them.
    ReplaceFile {
        /// The file's absolute path.
        path: String,
        /// The id of the blob to write.
        object: String,
        /// The fingerprint that its contents must still have. Absent if it must be missing.
        expected: Option<String>,
        /// The absolute path to which its contents go first.
        copy: String,
    },
    /// Push a branch, never by force.
    PushBranch {
        /// The remote's name.
        remote: String,
        /// The branch to push, which keeps its name there.
        branch: String,
    },
    /// Snapshot an agent's uncommitted work into a new ref.
    SaveLeftovers {
        /// The worktree that has the work.
        worktree: String,
        /// The commit that it has checked out.
        head: String,
        /// The ref to make.
        into: String,
        /// Changes at or under these paths are left out, and so stay when the work is taken away.
        keep: Vec<String>,
    },
    /// Make a worktree of planward's own on a branch, and copy files into it.
    AddWorktree {
        /// The new worktree's folder, as an absolute path.
        path: String,
        /// The branch to check out there.
        branch: String,
        /// The worktree to copy from.
        from: String,
        /// What to copy, from the root of that worktree.
        files: Vec<String>,
        /// Whether the copies replace files that the branch has.
        overwrite: bool,
    },
    /// Remove a worktree of planward's own that holds nothing but what its commit has.
    RemoveWorktree {
        /// Its folder, as an absolute path.
        path: String,
    },
    /// Delete a plan's kept attempts.
    ForgetAttempts {
        /// The plan's id.
        id: String,
    },
    /// Store a run, and keep or give up its lease.
    SaveRun {
        /// The plan's id.
        id: String,
        /// The run's state, as JSON.
        state: String,
        /// Its claim on the plan, as JSON. Absent to give that up.
        lease: Option<String>,
        /// Whether to tell the process that drives the run that its state has changed.
        wake: bool,
    },
    /// Put the record's breaker analysis into STATE.md.
    WriteAnalysis {
        /// The plan's id.
        id: String,
        /// Its `.planning/STATE.md` gets the analysis. If it has none, a STATE.md beside the record does.
        worktree: String,
    },
    /// Store a plan's record, in place of any that it has.
    SaveRecord {
        /// The plan's id.
        id: String,
        /// The whole record, as JSON.
        record: String,
    },
    /// Undo planward's own uncommitted write-back, so that the plan file is as git's index has it.
    SetAsideFile {
        /// The worktree that has the file.
        worktree: String,
        /// The plan file, from the root of the worktree.
        path: String,
        /// What planward wrote, which the file must still hold.
        contents: String,
    },
    /// Bring the plan file up to date with the record.
    WriteBack {
        /// The plan's id.
        id: String,
        /// The worktree whose copy of the file is written.
        worktree: String,
        /// Whether the file has no uncommitted change but planward's, so that this write can be set aside
        /// later.
        dispensable: bool,
    },
    /// Put a detached worktree back on a branch, and leave its files.
    Attach {
        /// The detached worktree.
        worktree: String,
        /// The branch to put it on.
        branch: String,
        /// The commit that both must still be at.
        head: String,
    },
    /// Create the ref `name` on the remote, if it still has none.
    CreateRemoteRef {
        /// The remote's name.
        remote: String,
        /// In full as the remote will have it, even for a branch.
        name: String,
        /// The id of the object that it points to.
        object: String,
    },
    /// Move a file or a folder out of the trash, unless something else is in its place by now.
    TakeFromTrash {
        /// A path within the trash.
        from: String,
        /// Where it was, as an absolute path.
        to: String,
    },
    /// Turn one exact version of a plan file into another.
    EditFile(FileEdit),
    /// Delete a plan's record, to undo the command that made it.
    RemoveRecord {
        /// The plan's id.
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
