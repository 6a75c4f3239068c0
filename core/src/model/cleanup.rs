use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Archive, ArchiveCause, IdleSpell, Pin, Timestamp, is_default};
use crate::from_json::FromJson;

/// How a branch's work relates to the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum MergeState {
    /// Some of its work is not on the base, or that could not be ruled out.
    #[default]
    Unmerged,
    /// The branch has no work of its own.
    Empty,
    /// Its own commits are in the base's history.
    Merged,
    /// Its changes reached the base as one commit.
    Squashed,
    /// Its commits reached the base as copies.
    Rebased,
}

impl MergeState {
    pub(crate) fn is_merged(self) -> bool {
        matches!(self, Self::Merged | Self::Squashed | Self::Rebased)
    }
}

/// What a repository's cleanup covers, and whether it acts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CleanupRequest {
    /// Do what is due. Without this, the items are only listed.
    pub confirm: bool,
    /// Look at this plan alone.
    pub plan: Option<String>,
    /// Which plans to archive. By default, those that the policy says are due.
    pub options: SweepOptions,
    /// Include the remote's branches and archives, and share pins, delivered notices and the log there.
    pub remote: bool,
    /// Afterwards, expire old reflog entries and let git collect its garbage.
    pub gc: bool,
    /// Each open pull request, as its branch and its number. Those branches are held.
    pub pull_requests: Vec<(String, u32)>,
    /// Each open pull request, as the branch that it would merge into and its number. Those branches are held
    /// too. When this is absent, no forge was asked, so an unmerged plan with a linked pull request is held.
    #[serde(skip_serializing_if = "is_default")]
    pub pull_request_bases: Option<Vec<(String, u32)>>,
    /// The items of an earlier listing that a person agreed to. Whatever else is due by now is held.
    pub only: Option<Vec<CleanupItem>>,
    /// Also act on the branches that only a pattern with `?` or `[…]` makes plans. Without this they are held.
    #[serde(skip_serializing_if = "is_default")]
    pub wildcards: bool,
    /// Include linked worktrees, and put those that are due in the trash.
    #[serde(skip_serializing_if = "is_default")]
    pub worktrees: bool,
}

/// Which plans a sweep archives. Given `all`, `merged` or `olderThanDays`, idleness archives no others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SweepOptions {
    /// A person named these plans: archive them now, pinned or not.
    pub all: bool,
    /// Archive merged and local empty branches now.
    pub merged: bool,
    /// Archive the branches that have been idle this long.
    pub older_than_days: Option<u32>,
    /// Archive unmerged work only when its final warning was delivered long enough ago.
    pub require_warning: bool,
}

/// What [`SweepOptions`] come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The plans that have been idle for as long as the policy says.
    Idle,
    /// Those that a person named.
    Named,
    /// Those that meet either condition.
    Matching { merged: bool, older_than_days: Option<u32> },
}

impl SweepOptions {
    pub(crate) fn selection(self) -> Selection {
        match self {
            Self { all: true, .. } => Selection::Named,
            Self { merged: false, older_than_days: None, .. } => Selection::Idle,
            Self { merged, older_than_days, .. } => Selection::Matching { merged, older_than_days },
        }
    }
}

/// All that a sweep looks at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Inventory {
    /// The plans that are not archived.
    pub plans: Vec<PlanFacts>,
    /// The archives and backups, which may have expired.
    pub archives: Vec<Archive>,
    /// Output folders that belong to no plan, or to one whose archive and backup are both gone.
    pub outputs: Vec<OutputFacts>,
    /// The entries of the trash, which may be due for deletion.
    pub trash: Vec<TrashFacts>,
}

/// What a sweep needs to know of a plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanFacts {
    /// The plan's name.
    pub plan: String,
    /// A plan without a branch gets no idle notices, and is never archived for idleness.
    pub branch: Option<String>,
    /// The branch's tip.
    pub commit: Option<String>,
    /// Idle days count from this.
    pub last_activity_at: Timestamp,
    /// Only the host can know this. The default is `unmerged`.
    #[serde(default)]
    pub merge_state: MergeState,
    /// How many tasks the plan still waits for. A merged branch counts as completed only with none.
    #[serde(default)]
    pub open_tasks: u32,
    /// While it holds, the plan is left alone, unless a person names it.
    pub pin: Option<Pin>,
    /// The idle notices that went out already, so that none goes twice.
    pub idle_spell: Option<IdleSpell>,
    /// Whether the branch exists on the remote alone.
    #[serde(default)]
    pub remote_only: bool,
    /// The number of the branch's open pull request.
    pub pull_request: Option<u32>,
    /// The number of an open pull request that would change the branch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub base_of_pull_request: Option<u32>,
    /// The number of the plan's pull request, if nobody could say whether it is open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unknown_pull_request: Option<u32>,
    /// Why the branch cannot be archived now, and the way on. Notices still go out.
    pub hold: Option<String>,
    /// Why nothing at all can be done with the plan, and the way on.
    pub problem: Option<String>,
    /// When its uncommitted work, if it has any, was last edited.
    pub edited_at: Option<Timestamp>,
    /// What was done about its uncommitted work already, so that nothing is done twice.
    pub idle_work: Option<IdleWork>,
}

/// What was done about a plan's uncommitted work. It counts until that is edited again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IdleWork {
    /// The last edit before the reminder.
    pub edited_at: Timestamp,
    /// Whether the work was also saved as a stash entry.
    #[serde(default)]
    pub is_stashed: bool,
}

/// What a sweep needs to know of a folder under `docs/plan-outputs`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct OutputFacts {
    /// With `/` between its parts. The last part names it in the sweep's item.
    pub path: String,
    /// Nothing in it changed after this.
    pub changed_at: Timestamp,
    /// Whether git tracks a file in it, or it holds a repository.
    #[serde(default)]
    pub is_tracked: bool,
}

/// What a sweep needs to know of an entry in the trash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct TrashFacts {
    /// With `/` between its parts. The last part names it in the sweep's item.
    pub path: String,
    /// Its time in the trash counts from this.
    pub trashed_at: Timestamp,
    /// Whether it is a worktree with work that is nowhere else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub holds_work: bool,
}

/// What is to become of one thing, and why.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct CleanupItem {
    /// What sort of thing the item is about.
    pub kind: CleanupKind,
    /// The plan's name or, for a folder, the folder's.
    pub plan: String,
    /// The branch of the plan, the archive or the worktree, if it has one.
    pub branch: Option<String>,
    /// Whether its work is on the base, by a merge, a squash or a rebase.
    pub merged: bool,
    /// What is due, or in a confirmed cleanup what was done.
    pub action: CleanupAction,
    /// Why, in words for a person. For a hold, it says how to lift that.
    pub reason: String,
    /// For a plan or a worktree: how its work relates to the base.
    #[serde(skip_serializing_if = "is_default")]
    pub merge_state: Option<MergeState>,
    /// Whole days since the last activity or, for uncommitted work, since the last edit.
    #[serde(skip_serializing_if = "is_default")]
    pub idle_days: Option<u32>,
    /// The branch's tip, or the commit that the archive holds.
    #[serde(skip_serializing_if = "is_default")]
    pub commit: Option<String>,
    /// The archive's tag, or the full ref of a backup.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: Option<String>,
    /// For an output folder, an entry of the trash or a worktree: where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// With the action `archive`: the cause for the `archive` event.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<ArchiveCause>,
    /// With a notice: the earliest time at which the plan is archived, if it stays idle.
    #[serde(skip_serializing_if = "is_default")]
    pub archive_at: Option<Timestamp>,
    /// The size of a worktree's files. Only the `planward` command measures it.
    #[serde(skip_serializing_if = "is_default")]
    pub size_bytes: Option<u64>,
}

/// What sort of thing a cleanup's item is about.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CleanupKind {
    /// A plan that is not archived, with its branch.
    #[default]
    Plan,
    /// A plan's uncommitted work.
    Work,
    /// An archive, which becomes a backup when it expires.
    Archive,
    /// What is left of a deleted plan or an expired archive.
    Backup,
    /// A folder under `docs/plan-outputs` that belongs to no plan.
    Output,
    /// An entry in the trash.
    Trash,
    /// A linked worktree.
    Worktree,
}

/// What a cleanup does with an item.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CleanupAction {
    /// Nothing is due.
    #[default]
    None,
    /// Say that the plan is inactive.
    Notice,
    /// Mark the plan as stale, and say so.
    Warn,
    /// Give the last warning, with the date on which the plan is archived.
    FinalWarn,
    /// Tag the plan's branch, then delete it.
    Archive,
    /// Turn the archive into a backup.
    Expire,
    /// Remove the backup or the trash for good.
    Delete,
    /// Remind of the uncommitted work.
    Remind,
    /// Save the uncommitted work as a stash entry, and leave the files.
    Stash,
    /// Move the folder to the trash.
    Trash,
    /// Something is due, but cannot be done.
    Hold,
    /// Something is due that only a person should do.
    Report,
}

impl CleanupAction {
    /// Whether a confirmed cleanup acts on it. A notice counts, since the plan's record notes it.
    pub fn changes_something(self) -> bool {
        !matches!(self, Self::None | Self::Hold | Self::Report)
    }
}

/// What a cleanup found to be due, or did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CleanupReport {
    /// The time for which the items were judged.
    pub at: Timestamp,
    /// Whether the actions were carried out.
    pub is_done: bool,
    /// Whether git's garbage was collected, or would be.
    pub gc: bool,
    /// Every plan, then uncommitted work, archives, output folders, trash and worktrees.
    pub items: Vec<CleanupItem>,
    /// Whether git or the remote refused something, or failed at it. A hold or a warning says what.
    #[serde(skip_serializing_if = "is_default")]
    pub was_refused: bool,
}
