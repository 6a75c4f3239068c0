use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ArchiveCause, Disposition, ProviderWait, Timestamp, is_default};
use crate::from_json::FromJson;

/// Something that happened to a plan, or that a person asks of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum EventKind {
    /// Begin work, on a new branch if the plan has none.
    Start {},
    TaskStarted {
        task: String,
    },
    TaskCompleted {
        task: String,
    },
    TaskFailed {
        task: String,
        error: String,
    },
    /// The plan is not completed until these phases' checks have passed or been waived.
    RequireChecks {
        phases: Vec<String>,
    },
    PhasePassed {
        phase: String,
    },
    PhaseFailed {
        phase: String,
        error: String,
        command: Option<String>,
    },
    /// The agent's provider is not serving. That is a wait, and no counter moves.
    ProviderUnavailable {
        wait: ProviderWait,
    },
    SkipTask {
        task: String,
        reason: Option<String>,
    },
    /// Skip the phase's open tasks and waive its check.
    SkipPhase {
        phase: String,
        reason: Option<String>,
    },
    /// Undo the task and make it the next to run.
    RetryTask {
        task: String,
    },
    RetryPhase {
        phase: String,
    },
    RollbackTask {
        task: String,
    },
    RollbackPhase {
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
        number: u32,
    },
    Abandon(Abandon),
    Archive(ArchiveRequest),
    Recover {},
    Pin {
        until: Option<Timestamp>,
    },
    Unpin {},
    /// Let time pass: go stale or warn, as is due. `activeAt` is activity that only the host saw.
    CheckIdle {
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
    pub reason: Option<String>,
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
    pub cause: ArchiveCause,
    pub reason: Option<String>,
    pub retention_days: Option<u32>,
    /// The branch's own commits, which measure the work of a plan with no tasks.
    pub commits: Option<u32>,
}
