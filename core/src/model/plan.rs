use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ArchiveInfo, Disposition, IdleWork, OutboxItem, PhaseCheck, PlanFormat, Summary, Task, Timestamp,
    is_default,
};
use crate::from_json::FromJson;

/// The version of the record that this release writes, and the newest that it reads.
pub(crate) const SCHEMA_VERSION: u32 = 1;

/// All that is known about a plan. As JSON, this is its record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Plan {
    /// The version of the record's form. A release refuses a record that is newer than its own.
    pub schema_version: u32,
    /// Identifies the plan for good: it never changes, and archives carry it.
    pub id: String,
    /// What people and commands call the plan. Unlike `id`, it can change.
    pub name: String,
    /// A longer name for people, such as the plan file's heading.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<String>,
    /// What the plan was called before it was salvaged. Its commits may still say so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub former_names: Vec<String>,
    /// Grows with every change, for hosts that write with compare-and-swap.
    pub revision: u32,
    /// Where the plan is in its lifecycle.
    #[serde(rename = "planState")]
    pub state: PlanState,
    /// When it entered that state.
    #[serde(rename = "planStateChangedAt")]
    pub state_changed_at: Timestamp,
    /// Why it is failed, stale, abandoned or archived, where that is known.
    #[serde(rename = "planStateReason", default)]
    pub state_reason: Option<String>,
    /// While it is stale: the state that activity restores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state_before_stale: Option<PlanState>,
    /// The latest activity that planward knows of.
    pub last_activity_at: Timestamp,
    /// Its branch, without `refs/heads/`. An archived plan keeps the name. Without one, it never goes stale.
    #[serde(default)]
    pub git_branch: Option<String>,
    /// While it is archived: its tag, as in `archive/plan-login`. Absent if only a backup is kept.
    #[serde(default)]
    pub git_archive_tag: Option<String>,
    /// The file that its tasks come from, if a repository command linked one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan_file: Option<PlanFile>,
    /// Flat, in the plan's order. A subtask names its `parent`.
    pub tasks: Vec<Task>,
    /// Counted from `tasks`. What a stored record says here is ignored.
    #[serde(default)]
    pub summary: Summary,
    /// The task that a retry put first in line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next_task: Option<String>,
    /// One for each phase whose check is required, has run or was waived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<PhaseCheck>,
    /// Present from when a limit fails the plan until its cause is dealt with.
    #[serde(default)]
    pub failure_info: Option<FailureInfo>,
    /// The failed attempts in a row, across tasks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub breaker: Breaker,
    /// Present from when the plan is abandoned until it is taken up again.
    #[serde(default)]
    pub abandonment: Option<Abandonment>,
    /// Present while the plan is archived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub archive: Option<ArchiveInfo>,
    /// Its exemption from cleanup. One whose time has passed may still be here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pin: Option<Pin>,
    /// The idle notices since its last activity. Absent until the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_spell: Option<IdleSpell>,
    /// What a cleanup last did about its uncommitted work.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idle_work: Option<IdleWork>,
    /// Counts from 1, and grows with each replan and restart.
    pub attempt: u32,
    /// How often the plan was replanned.
    #[serde(default)]
    pub replan_attempt: u32,
    /// Whether a replan dropped the cached plan, and nothing has been planned since.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_planning: bool,
    /// The number of its linked pull request. A replan or a restart clears it.
    #[serde(default)]
    pub pr_number: Option<u32>,
    /// The branch that the plan had when that pull request was linked.
    #[serde(default)]
    pub pr_branch: Option<String>,
    /// Notices and outward actions that no host has acknowledged yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outbox: Vec<OutboxItem>,
    /// Where a cleanup of the remote last found its branch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) whereabouts: Option<super::Whereabouts>,
    /// The ids of its latest events, so that one which is sent again changes nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) recent_event_ids: Vec<String>,
    /// Whether only `cleanup --branches` ever took its branch for a plan. A cleanup without that option
    /// leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) only_swept: bool,
    /// The run's own notes, while its agent is at work. Their form may change.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "serde_json::Value")]
    pub(crate) decided: Option<super::Decided>,
    /// The text that the plan was loaded from, so that saving keeps what planward does not know.
    #[serde(skip)]
    pub(crate) loaded_from: Option<String>,
    /// Present while a run handles an event: whether its host keeps the work in git.
    #[serde(skip)]
    pub(crate) run_has_git: Option<bool>,
}

impl Plan {
    pub(crate) fn task(&self, id: &str) -> Option<&Task> {
        self.tasks.iter().find(|task| task.id == id)
    }

    /// Raises the revision. Every change of a plan does this once.
    pub(crate) fn revise(&mut self) {
        self.revision = self.revision.saturating_add(1);
    }

    /// Its state or, if it is stale, the state that it had before.
    pub(crate) fn working_state(&self) -> PlanState {
        match self.state {
            PlanState::Stale => self.state_before_stale.unwrap_or(PlanState::Active),
            state => state,
        }
    }

    /// Whether work can be rolled back, and the `planward` command can know the plan.
    pub(crate) fn is_in_git(&self) -> bool {
        self.run_has_git.unwrap_or(self.git_branch.is_some() || self.plan_file.is_some())
    }

    pub(crate) fn is_pinned(&self, now: Timestamp) -> bool {
        self.pin.as_ref().is_some_and(|pin| pin.holds_at(now))
    }
}

/// What a plan is built from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewPlan {
    /// One line of text. The names of its branch and its archive are made from it.
    pub name: String,
    /// In the order of work, with unique ids. A plan may have none.
    #[serde(default)]
    pub tasks: Vec<Task>,
    /// Derived from the name and the time when absent.
    pub id: Option<String>,
    /// A longer name for people.
    pub title: Option<String>,
    /// With a branch, the plan begins as `active` and can go stale.
    pub branch: Option<String>,
}

impl NewPlan {
    /// With no branch and no title, and an id that is yet to be derived.
    pub fn new(name: impl Into<String>, tasks: Vec<Task>) -> Self {
        Self { name: name.into(), tasks, ..Self::default() }
    }
}

/// Where a plan is in its lifecycle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanState {
    /// It has no branch yet, and no task has begun.
    #[default]
    Created,
    /// It is being worked on. An open breaker pauses it without changing this.
    Active,
    /// It waits for no task, and its checks have passed or been waived.
    Completed,
    /// A task or a check has reached its limit, and a person must choose the way on.
    Failed,
    /// A person gave it up, and kept its branch.
    Abandoned,
    /// It has been idle for `idle.staleDays`. Any activity restores the state that it had.
    Stale,
    /// Its branch is gone. A tag or a backup holds the work until that expires.
    Archived,
}

impl std::fmt::Display for PlanState {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// The file that supplies a plan's tasks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlanFile {
    /// From the root of the worktree, with `/`.
    pub path: String,
    /// The format that the file was recognised as.
    pub format: PlanFormat,
    /// Which plan, in a file that holds several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// For a plan with no branch, the branch whose copy of the file counts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) home_branch: Option<String>,
    /// A fingerprint of planward's last write, which is not activity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) written: Option<String>,
    /// Whether planward's last write left the file with no other uncommitted change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) only_written: bool,
}

impl PlanFile {
    pub(crate) fn new(path: &str, format: PlanFormat) -> Self {
        Self { path: path.into(), format, key: None, home_branch: None, written: None, only_written: false }
    }
}

/// Why a plan is `failed`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct FailureInfo {
    /// Whether a task or a phase's check failed.
    pub failure_type: FailureType,
    /// Absent if a check failed, or if only the plan file says that the plan has failed.
    #[serde(skip_serializing_if = "is_default")]
    pub failed_task_id: Option<String>,
    /// The phase whose check failed, or that the failed task is in.
    #[serde(skip_serializing_if = "is_default")]
    pub failed_phase: Option<String>,
    /// The task's failed attempts in a row, or the check's failures: one more than its repairs.
    pub failure_count: u32,
    /// When this became the cause of the plan's failure.
    pub last_failure_at: Timestamp,
    /// The latest error, with secrets redacted. Of a long one only both ends are kept.
    pub last_error: String,
}

/// What made a plan fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FailureType {
    /// A task used up its attempts.
    #[default]
    Task,
    /// A phase's check still failed after its last repair.
    Verification,
}

/// Counts consecutive failed attempts across tasks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Breaker {
    /// Whether it has paused the plan. `resume` closes it.
    pub open: bool,
    /// The failed attempts since a task was last completed, a check passed or the plan was resumed.
    pub failure_count: u32,
    /// Whether the failures belong to more than one task.
    pub spans_tasks: bool,
    /// The latest failures, oldest first.
    pub recent: Vec<FailedAttempt>,
    /// What the failures had in common when the breaker opened.
    #[serde(skip_serializing_if = "is_default")]
    pub analysis: Vec<String>,
}

/// One of the failures that the breaker has counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct FailedAttempt {
    /// The task's id.
    pub task: String,
    /// With secrets redacted. Of a long one only both ends are kept.
    pub error: String,
    /// When the failure was reported.
    pub at: Timestamp,
}

/// Who gave a plan up, why, and what became of its branch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Abandonment {
    /// The time of the `abandon` event.
    pub abandoned_at: Timestamp,
    /// The actor of that event.
    pub abandoned_by: String,
    /// The person's own words, with secrets redacted.
    pub reason: Option<String>,
    /// What was done with the branch.
    pub salvage_action: Disposition,
    /// The tag that holds the work, while the plan has one.
    #[serde(skip_serializing_if = "is_default")]
    pub archive_tag: Option<String>,
}

/// An exemption from cleanup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pin {
    /// When it was made, which orders it against an `unpin` in another clone.
    pub pinned_at: Timestamp,
    /// Absent for a pin that lasts.
    pub until: Option<Timestamp>,
}

impl Pin {
    pub(crate) fn holds_at(&self, now: Timestamp) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

/// Which notices went out since the plan's last activity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct IdleSpell {
    /// The highest stage that a notice went out for.
    pub notified: IdleStage,
    /// When a host acknowledged the final warning. A sweep with `requireWarning` counts from this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub final_warning_delivered_at: Option<Timestamp>,
}

/// How far a plan has gone towards being archived for idleness.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum IdleStage {
    /// Idle for less than `idle.noticeDays`.
    Fresh,
    /// Idle for `idle.noticeDays` or longer.
    Inactive,
    /// Idle for `idle.staleDays` or longer.
    Stale,
    /// Idle for `idle.finalWarningDays` or longer.
    FinalWarning,
    /// Idle for `idle.archiveDays` or longer, so a cleanup archives it.
    Overdue,
}
