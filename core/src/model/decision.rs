use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AuditEntry, Choice, Notice, PlanState, Timestamp, is_default};
use crate::from_json::FromJson;

/// The answer to an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Decision {
    /// What to do next with the plan's work.
    pub verdict: Verdict,
    /// The plan's state after the event.
    pub state: PlanState,
    /// The plan's revision after the event. It stays the same if nothing changed.
    pub revision: u32,
    /// Whether this very event used up an allowance of failures.
    pub reached_limit: bool,
    /// Whether the event's id was seen before, so that nothing changed.
    pub duplicate: bool,
    /// What the host should do, in order.
    pub actions: Vec<Action>,
    /// What this event gives a person to hear. They are in the plan's outbox too.
    pub notices: Vec<Notice>,
    /// The entries to add to the audit log. Empty if nothing changed.
    pub audit: Vec<AuditEntry>,
    /// When time alone next changes something: send `checkIdle` then.
    pub ask_again_at: Option<Timestamp>,
}

/// How the work goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing stands in the way: take the next task that is ready.
    #[default]
    GoOn,
    /// Try the task again.
    Retry {
        /// The task's id.
        task: String,
        /// The number of the coming attempt, counted from 1.
        attempt: u32,
    },
    /// Start a repair agent, then run the phase's check again.
    Repair {
        /// The phase's id.
        phase: String,
        /// The number of the coming repair, counted from 1.
        attempt: u32,
    },
    /// The provider is not serving, so start no agent for now.
    Wait {
        /// The provider's reset or, if that is unknown, the end of a pause.
        until: Timestamp,
    },
    /// A limit was reached, and only a person can choose the way on.
    AskPerson {
        /// Which one. If the breaker is open, that comes first.
        limit: Limit,
        /// What to offer the person, likeliest first.
        choices: Vec<Choice>,
    },
    /// The plan is completed, abandoned or archived.
    Stop,
}

/// An allowance of failures that has been used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Limit {
    /// One task failed `failures.taskAttempts` times in a row.
    Task,
    /// A phase's check still fails after `failures.repairAttempts` repairs.
    Repair,
    /// `failures.breakerFailures` attempts in a row failed, across tasks.
    Breaker,
}

/// What a host should do. It says what, not how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Action {
    /// Check the branch out, making it from the base if it does not exist.
    StartBranch {
        /// The plan's branch, without `refs/heads/`.
        branch: String,
    },
    /// Add commits that undo these tasks' commits.
    RevertTasks {
        /// The plan's branch, without `refs/heads/`.
        branch: String,
        /// Their ids, with those of their subtasks. Some may have no commit.
        tasks: Vec<String>,
    },
    /// Make the branch `into` from the base, with these tasks' commits and, unless `tasksOnly`, those of
    /// no task. A new plan goes on there, in which the other tasks are pending.
    SalvageTasks {
        /// The abandoned branch, which has the commits.
        branch: String,
        /// A name for the new branch. Whether it is free has not been checked.
        into: String,
        /// The ids of the tasks whose commits are kept.
        tasks: Vec<String>,
        /// Leave out the commits that belong to no task.
        tasks_only: bool,
    },
    /// Move those of these files that exist from the plan's output folder to the trash.
    TrashArtefacts {
        /// From the plan's output folder, with `/`.
        paths: Vec<String>,
    },
    /// Comment on a superseded pull request and close it. This waits in the outbox too.
    ClosePullRequest(ClosePullRequest),
    /// Start an agent to make a phase's failed check pass.
    StartRepair {
        /// The phase's id.
        phase: String,
        /// All that the agent needs to be told, with the check's output. Secrets are redacted.
        prompt: String,
    },
    /// Tag the branch's tip, then delete the branch.
    ArchiveBranch {
        /// The plan's branch, without `refs/heads/`.
        branch: String,
        /// As in `archive/abandoned-login`. Whether it is free has not been checked.
        tag: String,
        /// The tag must be kept at least until then.
        expires_at: Timestamp,
    },
    /// Keep a backup of the branch's tip until it expires, then delete the branch.
    DeleteBranch {
        /// The plan's branch, without `refs/heads/`.
        branch: String,
        /// The backup must be kept at least until then.
        backup_expires_at: Timestamp,
    },
    /// Make the branch again from its archive or backup.
    RestoreBranch {
        /// The branch to make, without `refs/heads/`.
        branch: String,
        /// The archive's tag. Absent if only a backup is left.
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
    /// The pull request's number on its forge.
    pub number: u32,
    /// The branch that it was linked with.
    pub branch: Option<String>,
    /// The text to post. It has no words of the user's, so it mentions nobody.
    pub comment: String,
    /// When the plan was replanned or restarted. A pull request that was closed well before gets no comment.
    pub superseded_at: Timestamp,
}

/// A notice or an outward action. It stays with its plan until a host acknowledges its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct OutboxItem {
    /// What to acknowledge once it is delivered.
    pub id: String,
    /// Present unless the item is an action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notice: Option<Notice>,
    /// Present unless the item is a notice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: Option<Action>,
    /// The destinations that a notice has reached, while others still wait for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent_to: Vec<String>,
}
