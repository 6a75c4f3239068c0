use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;

/// The result of anything that the core can refuse.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was refused or failed, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// What a program should match on. The words of the other fields may change.
    pub code: ErrorCode,
    /// Names the cause and its place.
    pub message: String,
    /// What the user can do about it, as a sentence.
    pub hint: String,
}

impl Error {
    /// An error of a host's own, in the same form as the core's.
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
    /// The call itself is wrong, such as an unknown function, or options that rule each other out.
    Usage,
    /// An argument, a message or a saved state cannot be read, or has an impossible value.
    InvalidInput,
    /// The text cannot be the name of a plan or a branch.
    InvalidName,
    /// A setting is unknown, or has an impossible value.
    InvalidPolicy,
    /// A time cannot be read or is out of range, or a command that writes was asked to act in the future.
    InvalidTime,
    /// An input is larger than planward takes, such as a plan file, a message or a queue.
    LimitExceeded,

    // The plan's rules
    /// A person must choose or confirm something first, and could not be asked.
    ConfirmationRequired,
    /// The event does not fit the plan as it stands.
    EventNotAllowed,
    /// The event is from another attempt than the plan's, as after a replan or a restart.
    OutdatedAttempt,
    /// The plan has no phase with that id.
    UnknownPhase,
    /// The plan has no task with that id.
    UnknownTask,

    // Files that planward reads
    /// A plan file has the markers of an unresolved merge.
    ConflictMarkers,
    /// Something that planward stored cannot be read. It is left as it is.
    DamagedRecord,
    /// Tasks wait for each other.
    DependencyCycle,
    /// A plan file's JSON or YAML is damaged, or its tasks have the wrong shape.
    InvalidPlanFile,
    /// A newer release stored this, in a form that this one cannot read.
    NewerSchema,
    /// A plan file has no tasks, or none under the key that was asked for.
    NoTasks,

    // The repository
    /// The name fits several plans, or the id several commands.
    AmbiguousName,
    /// There is no archive or backup of that name.
    ArchiveNotFound,
    /// Something is in use, or changed meanwhile, so it was left alone.
    Held,
    /// A plan, a branch or a file already has the name that was to be used.
    NameTaken,
    /// No base branch was found.
    NoBase,
    /// The folder is in no git repository, or in a bare one where a worktree is needed.
    NotARepository,
    /// No plan has that name, or none was named and the current branch has none.
    PlanNotFound,
    /// The command would move or delete the base, or another protected branch.
    Protected,
    /// Uncommitted work is in the way: it would be overwritten, or end up in a task's commit.
    UncommittedChanges,

    // Undoing work
    /// The work to take back has reached the base.
    AlreadyOnBase,
    /// What an undo would take back is no longer as the command left it.
    ChangedSince,
    /// Reverting or salvaging commits ran into a merge conflict.
    Conflict,
    /// No command that can be taken back was found.
    NothingToUndo,
    /// The clone lacks a part of the branch's history.
    ShallowClone,
    /// A commit also holds the work of another task or plan, so it cannot be taken alone.
    SharedCommit,

    // The machine
    /// Git failed, or gave an answer that could not be understood.
    Git,
    /// A file could not be read or written.
    Io,
    /// Another command, run or tool holds a lock that is needed.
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
