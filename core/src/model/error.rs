use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused or failed, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    pub code: ErrorCode,
    /// Names the cause and its place.
    pub message: String,
    /// The way on.
    pub hint: String,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: hint.into() }
    }
}

/// The stable name of a kind of error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    // What was asked
    Usage,
    InvalidInput,
    InvalidName,
    InvalidPolicy,
    InvalidTime,
    LimitExceeded,

    // The plan's rules
    ConfirmationRequired,
    EventNotAllowed,
    OutdatedAttempt,
    UnknownPhase,
    UnknownTask,

    // Files that planward reads
    ConflictMarkers,
    DamagedRecord,
    DependencyCycle,
    InvalidPlanFile,
    NewerSchema,
    NoTasks,

    // The repository
    AmbiguousName,
    ArchiveNotFound,
    Held,
    NameTaken,
    NoBase,
    NotARepository,
    PlanNotFound,
    Protected,
    UncommittedChanges,

    // Undoing work
    AlreadyOnBase,
    /// What an undo would take back is no longer as the command left it.
    ChangedSince,
    Conflict,
    NothingToUndo,
    ShallowClone,
    SharedCommit,

    // The machine
    Git,
    Io,
    Locked,
    /// A driver answered a request wrongly.
    Protocol,
    /// The remote cannot be reached, or refused.
    Remote,
}

impl std::fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}
