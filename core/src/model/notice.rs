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
    pub kind: NoticeKind,
    pub severity: Severity,
    pub plan: String,
    pub at: Timestamp,
    pub headline: String,
    pub details: Vec<String>,
    pub choices: Vec<Choice>,
    /// The e-mail address of the branch's last human author, where cleanup found one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub author: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum NoticeKind {
    TaskLimit,
    RepairLimit,
    BreakerOpen,
    /// The watcher raised its alarm.
    AgentStuck,
    Interrupted,
    /// A run ended early, for another cause than a limit.
    RunStopped,
    MessageFailed,
    Completed,
    /// Another plan was started while this one was unfinished.
    LeftBehind,
    Inactive,
    Stale,
    FinalWarning,
    /// Cleanup archived the plan.
    Archived,
    /// Uncommitted work lies idle.
    Uncommitted,
    /// Cleanup saved idle uncommitted work as a stash entry.
    Stashed,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, FromJson, JsonSchema,
)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Severity {
    Info,
    Warning,
    Error,
}

/// One way on that a person can pick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// The letter or word that picks it, at a prompt or in a reply.
    pub key: String,
    pub label: String,
    /// The same as a shell command line. Absent for leaving things as they are.
    pub command: Option<String>,
    /// The same as an event to apply.
    pub event: Option<EventKind>,
}
