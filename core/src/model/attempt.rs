//! What an agent did, as a host sees it, and what a run makes of that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PhaseCheck, Role, Task, Timestamp, is_default};
use crate::from_json::FromJson;

/// What an agent left in the repository.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Changes {
    /// The files that differ from the commit on which the agent started, committed or not.
    pub files: Vec<ChangedFile>,
    /// Whether the plan's branch no longer has that commit.
    pub dropped_commits: bool,
    /// Whether the worktree is no longer on the plan's branch.
    pub left_branch: bool,
    /// The other worktrees in which it left work.
    pub elsewhere: Vec<String>,
}

/// One file that an agent added, edited or deleted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct ChangedFile {
    /// From the root of the worktree, with `/`.
    pub path: String,
    #[serde(default)]
    pub kind: ChangeKind,
    /// Its text as it was. With `after`, this shows a test that is skipped or moved.
    #[serde(default)]
    pub before: Option<String>,
    /// Its text as it is.
    #[serde(default)]
    pub after: Option<String>,
    /// Whether git ignored it when the agent started.
    #[serde(default)]
    pub was_ignored: bool,
    /// Whether the agent committed it itself.
    #[serde(default)]
    pub is_committed: bool,
}

/// What became of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ChangeKind {
    Added,
    #[default]
    Edited,
    Deleted,
}

/// One agent, from its start through the check and the commit of its work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attempt {
    /// The number of its agent's job.
    pub job: u32,
    /// As in `task 1.2`, `phase 3`, `message` or `planning`.
    pub subject: String,
    pub task: Option<String>,
    pub role: Role,
    pub outcome: AttemptOutcome,
    /// Its error, its question, or why nothing needed changing.
    pub reason: Option<String>,
    pub started_at: Timestamp,
    pub ended_at: Timestamp,
    /// The commit that has its work, if it completed and changed something.
    pub commit: Option<String>,
    /// The ref that has its uncommitted work.
    pub saved: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum AttemptOutcome {
    Completed,
    Failed,
    /// The agent asked a question. This is no failure.
    Blocked,
    /// A person, the provider or a budget cut it short. This is no failure either.
    Stopped,
}

impl std::fmt::Display for AttemptOutcome {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// Something about a run that deserves a person's look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    pub kind: FindingKind,
    /// As in `task 1.2`, or `run`.
    pub subject: String,
    /// The paths, task ids or refs that it is about.
    pub items: Vec<String>,
    /// All of it, as a sentence.
    pub text: String,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FindingKind {
    /// A task was completed with no change.
    NoChange,
    /// The run had no check. Its item is the project's own test command, if that is known.
    NoCheck,
    TestsRemoved,
    TestsSkipped,
    /// An agent changed paths of `run.protect`.
    ProtectedChanged,
    /// An agent dropped or rewrote earlier commits.
    CommitsDropped,
    /// An agent's commits were taken off the branch. Its item is the ref that has them.
    CommitsKept,
    /// An agent ticked, unticked, rewrote or deleted tasks.
    TasksPutBack,
    TasksAdded,
    /// Files that were ignored, or look like secrets or installed dependencies, were not committed.
    FilesLeftOut,
    /// An agent left work in another worktree.
    WorkElsewhere,
    /// An agent was denied permission for calls, which are its items. The text names the flags that allow them.
    DeniedCalls,
}

/// What an agent needs to know before it can go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Question {
    /// As in `task 1.2`.
    pub subject: String,
    pub task: Option<String>,
    pub text: String,
}

/// What people have decided since an agent started. The run puts back every other change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Decided {
    #[serde(skip_serializing_if = "is_default")]
    pub tasks: Vec<Task>,
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Vec<PhaseCheck>,
    #[serde(skip_serializing_if = "is_default")]
    pub closed_breaker: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub added: Vec<Task>,
}
