use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Timestamp, is_default};
use crate::from_json::FromJson;

/// One piece of a plan's work. Only `id` is required.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Task {
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub status: TaskStatus,
    /// The phase's id, such as `3`. In a plan it defaults to the part of `id` before the first dot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<String>,
    /// The id of the task that this is a subtask of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub depends_on: Vec<String>,
    /// Until it is begun, it does not keep the plan open, and a run starts it only when asked to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Consecutive failed attempts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure_count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_error: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skip_reason: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub started_at: Option<Timestamp>,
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
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), ..Self::default() }
    }

    /// Whether it is optional and not begun.
    pub(crate) fn is_spare(&self) -> bool {
        self.optional && self.status == TaskStatus::Pending
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TaskStatus {
    #[default]
    Pending,
    InProgress,
    Completed,
    Failed,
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
    #[serde(rename = "totalTasks")]
    pub total: u32,
    pub completed: u32,
    pub pending: u32,
    pub in_progress: u32,
    pub failed: u32,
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
    pub fn of(tasks: &[Task]) -> Self {
        let mut summary = Self::default();
        for task in tasks {
            summary.total += 1;
            *match task.status {
                TaskStatus::Pending => &mut summary.pending,
                TaskStatus::InProgress => &mut summary.in_progress,
                TaskStatus::Completed => &mut summary.completed,
                TaskStatus::Failed => &mut summary.failed,
                TaskStatus::Skipped => &mut summary.skipped,
            } += 1;
            summary.on_hold += u32::from(task.status.is_open() && task.hold.is_some());
            summary.optional += u32::from(task.is_spare());
            summary.gates += u32::from(task.status.is_open() && task.gate.is_some());
        }
        summary
    }

    /// How many tasks the plan still waits for. One with only optional tasks is not done before it begins.
    pub(crate) fn open(self) -> u32 {
        let spare = if self.optional < self.total { self.optional } else { 0 };
        (self.pending + self.in_progress + self.failed).saturating_sub(spare)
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
    pub phase: String,
    pub status: CheckStatus,
    /// Repair agents started since the check last passed.
    #[serde(default)]
    pub repairs: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_error: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CheckStatus {
    #[default]
    Pending,
    /// It failed, and a repair is due.
    Repairing,
    /// It failed, and no repairs are left.
    Failed,
    Passed,
    Waived,
}
