//! What a run says when it has finished.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, Finding, Question, Summary, Timestamp, is_default};
use crate::from_json::FromJson;

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunReport {
    /// Whether it finished its work, and if not, what kind of thing ended it.
    pub outcome: RunOutcome,
    /// Why the run ended, as a sentence.
    pub reason: String,
    /// When the run was last started or resumed.
    pub started_at: Timestamp,
    /// When it finished, with its work committed or saved.
    pub ended_at: Timestamp,
    /// The plan's task counts at that time.
    pub summary: Summary,
    /// The latest tasks and checks that did not succeed at once.
    pub recovery: Vec<Recovery>,
    /// Where uncommitted work went.
    pub saved: Vec<SavedWork>,
    /// Tasks that wait for one that failed.
    pub blocked: Vec<String>,
    /// How long the provider was waited for.
    pub waited_seconds: u32,
    /// Messages that are still in the queue.
    pub queued: u32,
    /// The ways on.
    pub choices: Vec<Choice>,
    /// Whether the host should open a pull request now.
    pub open_pr: bool,
    /// What agents have asked. A `message` answers the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub questions: Vec<Question>,
    /// What deserves a look, since the last run that completed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
}

/// What ended a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum RunOutcome {
    /// Nothing is left to do.
    #[default]
    Completed,
    /// Only a person can choose the way on.
    Stuck,
    /// A person ended it.
    Aborted,
    /// `resume` continues it.
    Interrupted,
    /// The repository could not be made ready, or work could not be saved.
    Failed,
}

/// What it took to get a task or a check through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Recovery {
    /// As in `task 1.2` or `phase 3`.
    pub subject: String,
    /// Failed attempts or checks, in this run.
    pub failures: u32,
    /// How many of those failures were followed by a repair.
    pub repairs: u32,
    /// Whether it succeeded after its last failure.
    pub recovered: bool,
    /// One line of the last error.
    pub error: String,
}

/// An agent's uncommitted work, which a run has put into a ref.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct SavedWork {
    /// What the work was for, as in `task 1.2`.
    pub subject: String,
    /// The ref's full name.
    pub name: String,
    /// When it was saved.
    pub at: Timestamp,
}

impl SavedWork {
    /// The command that brings the work back.
    pub fn restore_command(&self) -> String {
        format!("git stash apply {}", super::shell_quote(&self.name))
    }
}
