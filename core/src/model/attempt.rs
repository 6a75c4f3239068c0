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
    /// Whether it was added, edited or deleted. The default is `edited`.
    #[serde(default)]
    pub kind: ChangeKind,
    /// Its text before the agent started. With `after`, this shows a test that is skipped or moved.
    #[serde(default)]
    pub before: Option<String>,
    /// Its text now.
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
    /// The commit on which the agent started does not have it.
    Added,
    /// It exists before and after, and differs.
    #[default]
    Edited,
    /// The commit on which the agent started has it, and the worktree no longer does.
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
    /// The task's id. Absent for a repair, a message or planning.
    pub task: Option<String>,
    /// What its agent was started for.
    pub role: Role,
    /// How it ended, after its check and its commit.
    pub outcome: AttemptOutcome,
    /// Its error, its question, or why nothing needed changing.
    pub reason: Option<String>,
    /// When its agent was started.
    pub started_at: Timestamp,
    /// When its outcome was settled.
    pub ended_at: Timestamp,
    /// The commit that has its work, if it completed and changed something.
    pub commit: Option<String>,
    /// The ref that has its uncommitted work.
    pub saved: Option<String>,
    /// What a person should look at in its work.
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum AttemptOutcome {
    /// Its work was accepted.
    Completed,
    /// Its agent, its check or its commit failed, or its work was refused.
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
    /// What was found, which also says what `items` holds.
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
    /// An agent deleted test files, which are its items.
    TestsRemoved,
    /// An agent marked tests as skipped, in the files that are its items.
    TestsSkipped,
    /// An agent changed paths of `run.protect`.
    ProtectedChanged,
    /// An agent dropped or rewrote earlier commits.
    CommitsDropped,
    /// An agent's commits were taken off the branch. Its item is the ref that has them.
    CommitsKept,
    /// An agent ticked, unticked, rewrote or deleted tasks, and the run put them back.
    TasksPutBack,
    /// An agent added tasks to the plan file. Their ids are its items.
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
    /// The id of the task that waits for the answer. Absent for other work, such as a repair.
    pub task: Option<String>,
    /// The question, in the agent's words.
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
