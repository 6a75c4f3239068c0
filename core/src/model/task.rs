use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Timestamp, is_default};

/// One piece of a plan's work. Only `id` is required.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
}

impl Task {
    pub fn new(id: impl Into<String>, title: impl Into<String>) -> Self {
        Self { id: id.into(), title: title.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    #[serde(rename = "totalTasks")]
    pub total: u32,
    pub completed: u32,
    pub pending: u32,
    pub in_progress: u32,
    pub failed: u32,
    pub skipped: u32,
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
        }
        summary
    }

    /// How many tasks the plan still waits for.
    pub(crate) fn open(self) -> u32 {
        self.pending + self.in_progress + self.failed
    }

    /// The completed share, rounded down.
    pub(crate) fn percent(self) -> u32 {
        self.completed.saturating_mul(100).checked_div(self.total).unwrap_or(0)
    }
}

/// The check that follows a phase. It counts towards completion once it is required or has run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
