use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Error, PlanState, Timestamp, is_default};
use crate::from_json::FromJson;

/// One line of the audit log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AuditEntry {
    pub time: Timestamp,
    pub actor: String,
    pub plan: String,
    pub plan_id: String,
    /// What happened, such as `task_failed`, `archive` or `replan_attempt`.
    pub event: String,
    /// The task, phase or number that the event is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: Option<String>,
    pub from: Option<PlanState>,
    pub to: Option<PlanState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refs: Vec<RefChange>,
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
    pub before: Option<String>,
    pub after: Option<String>,
}

/// Where the audit log is, and which of its entries were asked for. It has one entry on each line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LogFile {
    /// It is missing until something is logged.
    pub path: String,
    /// An entry is wanted if it has this name or `planId`, or if this is absent.
    pub plan: Option<String>,
    pub plan_id: Option<String>,
    /// The error to give if no entry is wanted.
    pub if_none: Option<Error>,
}
