use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Timestamp, is_default};
use crate::from_json::FromJson;

/// One piece of a plan's work. Only `id` is required.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Task {
    /// Unique within its plan, such as `1.2` or `T001`. Events and commits name the task by it.
    pub id: String,
    /// One line that says what to do.
    #[serde(default)]
    pub title: String,
    /// How far it has come. The default is `pending`.
    #[serde(default)]
    pub status: TaskStatus,
    /// The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<String>,
    /// The id of the task that this is a subtask of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    /// The ids of the tasks that must be completed or skipped before it is ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depends_on: Vec<String>,
    /// Until it is begun, it does not keep the plan open, and a run starts it only when asked to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Consecutive failed attempts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure_count: u32,
    /// The error of its last failed attempt, with secrets redacted. Completing or undoing it clears this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_error: Option<String>,
    /// Why it was skipped, if that was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_reason: Option<String>,
    /// When its latest attempt began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started_at: Option<Timestamp>,
    /// Absent unless it is completed, and also if only a plan file's mark says so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub completed_at: Option<Timestamp>,
    /// What the plan file said when planward last looked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seen_in_file: Option<TaskStatus>,
    /// What the committed plan file said. It lags behind the worktree's, and that lag is no change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seen_in_commit: Option<TaskStatus>,
    /// Why the task is on hold, such as `deferred`. No run starts it, and it keeps the plan open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Option<String>,
    /// What a person is asked here. No run starts this task, or a later one, until it is closed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate: Option<String>,
    /// Of the tasks that are ready, the lowest goes first, and those without one go last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Option<u32>,
    /// What the plan file says about the task besides its title. A long text is cut, and ends in `…`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: Option<String>,
    /// Its status came from a ledger, which its tool deletes in the end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) in_ledger: bool,
}

impl Task {
    /// A pending task, with no dependencies.
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), ..Self::default() }
    }

    /// Whether it is optional and not begun.
    pub(crate) fn is_unstarted_optional(&self) -> bool {
        self.optional && self.status == TaskStatus::Pending
    }
}

/// How far a task has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TaskStatus {
    /// It has not begun, or its work was undone.
    #[default]
    Pending,
    /// An attempt has begun, and has not ended.
    InProgress,
    /// It is done.
    Completed,
    /// Its last attempt failed. It is still open, and may have attempts left.
    Failed,
    /// It was closed without being done, so the plan does not wait for it.
    Skipped,
}

impl TaskStatus {
    /// Whether the plan still waits for the task.
    pub(crate) fn is_open(self) -> bool {
        !matches!(self, Self::Completed | Self::Skipped)
    }
}

impl std::fmt::Display for TaskStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// Task counts, under the keys that a status.json uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// All tasks, subtasks included. The counts of the five statuses add up to it.
    #[serde(rename = "totalTasks")]
    pub total: u32,
    /// The tasks that are done, without those that were skipped.
    pub completed: u32,
    /// The tasks that have not begun, optional ones and those on hold included.
    pub pending: u32,
    /// The tasks with an attempt under way.
    pub in_progress: u32,
    /// The tasks whose last attempt failed, whether or not they have attempts left.
    pub failed: u32,
    /// The tasks that were closed without being done.
    pub skipped: u32,
    /// How many of the open tasks are on hold.
    #[serde(rename = "onHold", default, skip_serializing_if = "is_default")]
    pub on_hold: u32,
    /// How many of the pending tasks are optional.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: u32,
    /// How many of the open tasks are gates for a person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gates: u32,
}

impl Summary {
    /// Counts the tasks. A subtask counts like any other.
    pub fn of(tasks: &[Task]) -> Self {
        let mut summary = Self::default();
        for task in tasks {
            summary.total += 1;
            let count = match task.status {
                TaskStatus::Pending => &mut summary.pending,
                TaskStatus::InProgress => &mut summary.in_progress,
                TaskStatus::Completed => &mut summary.completed,
                TaskStatus::Failed => &mut summary.failed,
                TaskStatus::Skipped => &mut summary.skipped,
            };
            *count += 1;
            summary.on_hold += u32::from(task.status.is_open() && task.hold.is_some());
            summary.optional += u32::from(task.is_unstarted_optional());
            summary.gates += u32::from(task.status.is_open() && task.gate.is_some());
        }
        summary
    }

    /// How many tasks the plan still waits for. One with only optional tasks is not done before it begins.
    pub(crate) fn open(self) -> u32 {
        let not_awaited = if self.optional < self.total { self.optional } else { 0 };
        (self.pending + self.in_progress + self.failed).saturating_sub(not_awaited)
    }

    /// The completed share, rounded down.
    pub(crate) fn percent(self) -> u32 {
        self.completed.saturating_mul(100).checked_div(self.total).unwrap_or(0)
    }
}

/// The check that follows a phase. It counts towards completion once it is required or has run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PhaseCheck {
    /// The phase's id.
    pub phase: String,
    /// The plan is completed only when this is `passed` or `waived`.
    pub status: CheckStatus,
    /// Repair agents started since the check last passed.
    #[serde(default)]
    pub repairs: u32,
    /// The output of its last failure, with secrets redacted. Passing clears it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_error: Option<String>,
}

/// Where a phase's check stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CheckStatus {
    /// It has yet to run, or must run again since the phase's work has changed.
    #[default]
    Pending,
    /// It failed, and a repair is due.
    Repairing,
    /// It failed, and no repairs are left.
    Failed,
    /// It passed the last time that it ran.
    Passed,
    /// A person skipped the phase, so it need not pass.
    Waived,
}
