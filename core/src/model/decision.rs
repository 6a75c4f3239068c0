use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AuditEntry, Choice, Notice, PlanState, Timestamp, is_default};
use crate::from_json::FromJson;

/// The answer to an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Decision {
    pub verdict: Verdict,
    /// The plan's state after the event.
    pub state: PlanState,
    pub revision: u32,
    /// Whether this very event used up an allowance of failures.
    pub reached_limit: bool,
    /// Whether the event's id was seen before, so that nothing changed.
    pub duplicate: bool,
    /// What the host should do, in order.
    pub actions: Vec<Action>,
    pub notices: Vec<Notice>,
    pub audit: Vec<AuditEntry>,
    /// When time alone next changes something: send `checkIdle` then.
    pub ask_again_at: Option<Timestamp>,
}

/// How the work goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Verdict {
    #[default]
    GoOn,
    /// Try the task again; `attempt` counts from 1.
    Retry { task: String, attempt: u32 },
    /// Start a repair agent, then run the phase's check again; `attempt` counts from 1.
    Repair { phase: String, attempt: u32 },
    /// Start no agent before then.
    Wait { until: Timestamp },
    /// A limit was reached, and only a person can choose the way on.
    AskPerson { limit: Limit, choices: Vec<Choice> },
    /// The plan is completed, abandoned or archived.
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Limit {
    Task,
    Repair,
    Breaker,
}

/// What a host should do. It says what, not how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Action {
    /// Check the branch out, making it from the base if it does not exist.
    StartBranch {
        branch: String,
    },
    /// Add commits that undo these tasks' commits.
    RevertTasks {
        branch: String,
        tasks: Vec<String>,
    },
    /// Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
    /// no task. A new plan goes on there, in which the other tasks are pending.
    SalvageTasks {
        branch: String,
        into: String,
        tasks: Vec<String>,
        tasks_only: bool,
    },
    /// Move those of these files that exist from the plan's output folder to the trash.
    TrashArtefacts {
        paths: Vec<String>,
    },
    ClosePullRequest(ClosePullRequest),
    StartRepair {
        phase: String,
        prompt: String,
    },
    /// Tag the branch's tip, then delete the branch.
    ArchiveBranch {
        branch: String,
        tag: String,
        expires_at: Timestamp,
    },
    /// Keep a backup of the branch's tip until it expires, then delete the branch.
    DeleteBranch {
        branch: String,
        backup_expires_at: Timestamp,
    },
    /// Make the branch again from its archive or backup.
    RestoreBranch {
        branch: String,
        tag: Option<String>,
    },
}

/// Comment on a superseded pull request and close it. This waits in the outbox too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClosePullRequest {
    /// Its id in the outbox. Put it in the comment, so that a second try can tell that it was made.
    pub id: String,
    pub number: u32,
    /// The branch that it was linked with.
    pub branch: Option<String>,
    pub comment: String,
    pub superseded_at: Timestamp,
}

/// A notice or an outward action. It stays with its plan until a host acknowledges its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct OutboxItem {
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notice: Option<Notice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: Option<Action>,
    /// The destinations that a notice has reached, while others still wait for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent_to: Vec<String>,
}
