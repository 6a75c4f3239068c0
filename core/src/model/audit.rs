use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Error, PlanState, Timestamp, is_default};
use crate::from_json::FromJson;

/// One line of the audit log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AuditEntry {
    /// The time that the event or the command was given.
    pub time: Timestamp,
    /// Who did it: the event's `actor`, or else the command's.
    pub actor: String,
    /// The plan's name at that time.
    pub plan: String,
    /// The plan's `id`, which outlasts a change of name.
    pub plan_id: String,
    /// What happened, such as `task_failed`, `archive` or `replan_attempt`.
    pub event: String,
    /// The task, phase or number that the event is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: Option<String>,
    /// The plan's state before. Absent for an entry that only notes something.
    pub from: Option<PlanState>,
    /// The plan's state afterwards, where the entry has one.
    pub to: Option<PlanState>,
    /// The refs that the command made, moved or deleted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refs: Vec<RefChange>,
    /// The error or the reason that came with the event, with secrets redacted.
    pub reason: Option<String>,
    /// The same for all entries of one repository command.
    #[serde(default, skip_serializing_if = "is_default")]
    pub operation: Option<String>,
}

/// A ref's object id before and after; absent where the ref did not or does not exist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct RefChange {
    /// In full. A remote's ref has the remote's name and a colon in front.
    pub name: String,
    /// Absent for a ref that was made.
    pub before: Option<String>,
    /// Absent for a ref that was deleted.
    pub after: Option<String>,
}

/// Where the audit log is, and which of its entries were asked for. It has one entry on each line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LogFile {
    /// The log's file, which is missing until something is logged.
    pub path: String,
    /// Entries with this plan name are wanted. When it is absent, all are.
    pub plan: Option<String>,
    /// Entries with this plan id are wanted too, whatever the plan was called then.
    pub plan_id: Option<String>,
    /// The error to give if no entry is wanted.
    pub if_none: Option<Error>,
}
