use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EventKind, Timestamp, is_default};
use crate::from_json::FromJson;

/// Something that a person should hear about. Its text is plain: no markup and no control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Notice {
    /// Its id in the outbox.
    pub id: String,
    /// What it is about. A program should go by this, since the words may change.
    pub kind: NoticeKind,
    /// Follows from its kind.
    pub severity: Severity,
    /// The plan's name.
    pub plan: String,
    /// When it arose, which may be long before it is delivered.
    pub at: Timestamp,
    /// One line that names the plan and says what happened.
    pub headline: String,
    /// Further lines, such as the plan's progress or the end of an error.
    pub details: Vec<String>,
    /// What the person can do about it. Empty if nothing is called for.
    pub choices: Vec<Choice>,
    /// The e-mail address of the branch's last human author, where cleanup found one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: Option<String>,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum NoticeKind {
    /// A task has used up its attempts, so the plan has failed.
    TaskLimit,
    /// A phase's check still fails after its last repair, so the plan has failed.
    RepairLimit,
    /// Too many attempts in a row failed, across tasks, so the plan is paused.
    BreakerOpen,
    /// The watcher raised its alarm.
    AgentStuck,
    /// A run was cut short, and can be resumed.
    Interrupted,
    /// A run ended early, for another cause than a limit.
    RunStopped,
    /// An agent failed at work that a person had sent to the run.
    MessageFailed,
    /// The plan's last task is closed, and its checks have passed or been waived.
    Completed,
    /// Another plan was started while this one was unfinished.
    LeftBehind,
    /// The plan has been idle for `idle.noticeDays`.
    Inactive,
    /// The plan has been idle for `idle.staleDays`.
    Stale,
    /// The plan has been idle for `idle.finalWarningDays`. The notice says when it is archived.
    FinalWarning,
    /// Cleanup archived the plan.
    Archived,
    /// Uncommitted work lies idle.
    Uncommitted,
    /// Cleanup saved idle uncommitted work as a stash entry.
    Stashed,
}

/// How urgent a notice is. An e-mail or a message puts the most urgent first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Severity {
    /// News that needs no answer.
    Info,
    /// Work is held up, or a plan is on its way to being archived.
    Warning,
    /// Something has failed.
    Error,
}

/// One way on that a person can pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The letter or word that picks it, at a prompt or in a reply.
    pub key: String,
    /// What it does, for a menu, as in `Retry task 1.2`.
    pub label: String,
    /// The same as a shell command line. Absent for leaving things as they are.
    pub command: Option<String>,
    /// The same as an event to apply.
    pub event: Option<EventKind>,
}
