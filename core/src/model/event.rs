use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ArchiveCause, Disposition, ProviderWait, Timestamp, is_default};
use crate::from_json::FromJson;

/// Something that happened to a plan, or that a person asks of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    /// What happened. In JSON, its `type` and its fields stand beside the others.
    #[serde(flatten)]
    pub kind: EventKind,
    /// With an id, sending the event again changes nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The plan's `attempt` that the sender works on. An event from another attempt is refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempt: Option<u32>,
    /// Who to name in the audit log.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actor: Option<String>,
    /// Refuse it unless it is still among the plan's `next` choices. A menu may stay open for days.
    #[serde(default, skip_serializing_if = "is_default")]
    pub if_offered: Option<bool>,
}

impl From<EventKind> for Event {
    fn from(kind: EventKind) -> Self {
        Self { kind, id: None, attempt: None, actor: None, if_offered: None }
    }
}

/// What an event says. Tasks and phases are named by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum EventKind {
    /// Begin work, on a new branch if the plan has none.
    Start {},
    /// An attempt at a task has begun.
    TaskStarted {
        /// The task's id.
        task: String,
    },
    /// A task is done. That clears its count of failures, and the breaker's.
    TaskCompleted {
        /// The task's id.
        task: String,
    },
    /// An attempt at a task has failed. It counts towards the task's limit, and the breaker's.
    TaskFailed {
        /// The task's id.
        task: String,
        /// What went wrong. Secrets are redacted, and of a long text only both ends are kept.
        error: String,
    },
    /// The plan is not completed until these phases' checks have passed or been waived.
    RequireChecks {
        /// The phases' ids.
        phases: Vec<String>,
    },
    /// A phase's check has passed. That clears its count of repairs, and the breaker's.
    PhasePassed {
        /// The phase's id.
        phase: String,
    },
    /// A phase's check has failed. A repair follows or, if none is left, the plan fails.
    PhaseFailed {
        /// The phase's id.
        phase: String,
        /// The check's whole output, which goes into the repair's prompt.
        error: String,
        /// The check's command line, for the repair's prompt.
        command: Option<String>,
    },
    /// The agent's provider is not serving. That is a wait, and no counter moves.
    ProviderUnavailable {
        /// Why, and until when if the provider says so. A watcher's report has it.
        wait: ProviderWait,
    },
    /// Close a task without doing it, so that the plan no longer waits for it.
    SkipTask {
        /// The task's id.
        task: String,
        /// Kept with the task, and in the audit log.
        reason: Option<String>,
    },
    /// Skip the phase's open tasks and waive its check.
    SkipPhase {
        /// The phase's id.
        phase: String,
        /// Kept with each task that is skipped, and in the audit log.
        reason: Option<String>,
    },
    /// Undo the task and make it the next to run.
    RetryTask {
        /// The task's id. Its subtasks are undone with it.
        task: String,
    },
    /// Undo all the phase's tasks, and make its first the next to run.
    RetryPhase {
        /// The phase's id.
        phase: String,
    },
    /// Undo the task and leave it pending, without putting it first.
    RollbackTask {
        /// The task's id. Its subtasks are undone with it.
        task: String,
    },
    /// Undo all the phase's tasks and leave them pending, without putting them first.
    RollbackPhase {
        /// The phase's id.
        phase: String,
    },
    /// Take up an abandoned or stale plan again, or close the breaker.
    Resume {},
    /// Begin again on a new branch, and plan afresh.
    Replan {},
    /// Begin again on a new branch, with the cached plan.
    Restart {},
    /// The planning that a replan called for is done.
    Planned {},
    /// Record the pull request of the plan's branch.
    LinkPullRequest {
        /// Its number on the forge.
        number: u32,
    },
    /// Give the plan up, and archive, keep, delete or salvage its branch.
    Abandon(Abandon),
    /// Put the plan away: its branch becomes a tag.
    Archive(ArchiveRequest),
    /// Bring an archived plan back to work, with its counts of failures as they were.
    Recover {},
    /// Exempt the plan from idle notices and from cleanup.
    Pin {
        /// When that ends. Absent for a pin that lasts until `unpin`.
        until: Option<Timestamp>,
    },
    /// End the plan's pin.
    Unpin {},
    /// Let time pass: go stale or warn, as is due.
    CheckIdle {
        /// The latest activity that only the host saw, such as a commit.
        active_at: Option<Timestamp>,
    },
}

impl EventKind {
    /// The event's `type`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Start {} => "start",
            Self::TaskStarted { .. } => "taskStarted",
            Self::TaskCompleted { .. } => "taskCompleted",
            Self::TaskFailed { .. } => "taskFailed",
            Self::RequireChecks { .. } => "requireChecks",
            Self::PhasePassed { .. } => "phasePassed",
            Self::PhaseFailed { .. } => "phaseFailed",
            Self::ProviderUnavailable { .. } => "providerUnavailable",
            Self::SkipTask { .. } => "skipTask",
            Self::SkipPhase { .. } => "skipPhase",
            Self::RetryTask { .. } => "retryTask",
            Self::RetryPhase { .. } => "retryPhase",
            Self::RollbackTask { .. } => "rollbackTask",
            Self::RollbackPhase { .. } => "rollbackPhase",
            Self::Resume {} => "resume",
            Self::Replan {} => "replan",
            Self::Restart {} => "restart",
            Self::Planned {} => "planned",
            Self::LinkPullRequest { .. } => "linkPullRequest",
            Self::Abandon(_) => "abandon",
            Self::Archive(_) => "archive",
            Self::Recover {} => "recover",
            Self::Pin { .. } => "pin",
            Self::Unpin {} => "unpin",
            Self::CheckIdle { .. } => "checkIdle",
        }
    }
}

/// Give a plan up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Abandon {
    /// Archives when absent; a repository command asks first, if it can.
    pub disposition: Option<Disposition>,
    /// Kept in the record, the audit log and the archive's tag.
    pub reason: Option<String>,
    /// How long to keep the archive or the backup, in place of the policy's period.
    pub retention_days: Option<u32>,
    /// The plan's name, which deleting substantial work needs.
    pub confirm_name: Option<String>,
    /// The tasks to salvage. Absent for all that are completed; a repository command asks, if it can.
    #[serde(skip_serializing_if = "is_default")]
    pub tasks: Option<Vec<String>>,
    /// Salvage none of the commits that belong to no task.
    #[serde(skip_serializing_if = "is_default")]
    pub tasks_only: bool,
    /// The branch's own commits, which measure the work of a plan with no tasks.
    pub commits: Option<u32>,
}

/// Put a plan away.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ArchiveRequest {
    /// Together with the plan's state, it decides the archive's kind and period.
    pub cause: ArchiveCause,
    /// Kept in the record, the audit log and the tag. By default, the reason for which it was abandoned.
    pub reason: Option<String>,
    /// How long to keep the archive, in place of the policy's period.
    pub retention_days: Option<u32>,
    /// The branch's own commits, which measure the work of a plan with no tasks.
    pub commits: Option<u32>,
}
