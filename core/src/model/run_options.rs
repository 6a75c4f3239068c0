//! A run's settings: those of the policy, and those given for one run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Dollars, ProtectedPaths, is_default};
use crate::from_json::FromJson;

/// A run's timers and bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RunPolicy {
    /// How long an agent may print nothing.
    pub silence_seconds: u32,
    /// How long one agent or one check may run.
    pub attempt_seconds: u32,
    /// How long a provider is waited for.
    pub max_wait_seconds: u32,
    /// The first pause when a provider does not say when it is back. Later ones grow.
    pub retry_seconds: u32,
    /// The time between two pings of the run's `healthUrl`.
    pub ping_seconds: u32,
    /// Adjacent unanswered pings that interrupt the run.
    pub ping_misses: u32,
    /// How many tasks agents may add before the run stops for a person's look.
    pub added_tasks: u32,
    /// Files and folders that no agent may change; `*` crosses `/`.
    pub protect: ProtectedPaths,
}

impl Default for RunPolicy {
    fn default() -> Self {
        Self {
            silence_seconds: 30 * 60,
            attempt_seconds: 2 * 3600,
            max_wait_seconds: 6 * 3600,
            retry_seconds: 60,
            ping_seconds: 30,
            ping_misses: 2,
            added_tasks: 10,
            protect: ProtectedPaths::default(),
        }
    }
}

/// How one run goes about its plan. The commands only pass through: the host runs them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RunOptions {
    /// `claude`, `codex`, `gemini` and `opencode` stand for ready-made command lines, with any flags of yours.
    pub agent: Option<String>,
    /// Works while `agent` is rate-limited or out of credit, and has a task's last attempt.
    #[serde(skip_serializing_if = "is_default")]
    pub fallback_agent: Option<String>,
    /// A budget in dollars, as the agents report them. Each budget counts from a plan's first run until one
    /// completes.
    #[serde(skip_serializing_if = "is_default")]
    pub max_cost: Option<Dollars>,
    /// A budget of tokens, input and output together.
    #[serde(skip_serializing_if = "is_default")]
    pub max_tokens: Option<u64>,
    /// A budget of running time, waits for a provider included.
    #[serde(skip_serializing_if = "is_default")]
    pub max_seconds: Option<u32>,
    /// Never ask, even when it is resumed where a person could answer.
    #[serde(skip_serializing_if = "is_default")]
    pub unattended: bool,
    /// A command line that must pass after each task.
    pub check_task: Option<String>,
    /// A command line that must pass after each phase.
    pub check_phase: Option<String>,
    /// A URL for the host to ping. Missed pings, or a new boot id, interrupt the run.
    pub health_url: Option<String>,
    /// What follows when a task has used up its attempts.
    pub on_stuck: OnStuck,
    /// Whether a person can answer. If not, a question ends the run.
    pub attended: bool,
    /// Whether the host keeps the work in git, and so wants `git` steps.
    pub git: bool,
    /// For the repository command: work in a worktree of planward's own.
    #[serde(skip_serializing_if = "is_default")]
    pub worktree: bool,
    /// Prepares that worktree when it is new. It is a `check` step with no task and no phase.
    #[serde(skip_serializing_if = "is_default")]
    pub setup: Option<String>,
    /// Ask for a pull request once the plan is completed.
    pub open_pr: bool,
    /// Do the optional tasks too.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// The project's own test command. It is never run, only suggested by a run that has no check.
    #[serde(skip_serializing_if = "is_default")]
    pub suggested_check: Option<String>,
    /// With `attended`: replace a stuck agent without asking, and ask only at the task's limit.
    #[serde(skip_serializing_if = "is_default")]
    pub retry_first: bool,
    /// The agent is not started by the host. It asks for its steps and reports through tools, as it does
    /// with `planward mcp`, and a `start` that it sends lifts no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub self_driven: bool,
}

/// What changes as a run goes on with its last options. What is left out stays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ResumeOptions {
    /// A new budget in dollars, which counts what is spent already.
    pub max_cost: Option<Dollars>,
    /// A new budget of tokens, which counts those used already.
    pub max_tokens: Option<u64>,
    /// A new budget of running time, which counts what has passed already.
    pub max_seconds: Option<u32>,
    /// Never ask from now on.
    pub unattended: bool,
}

/// What follows when a task has used up its attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum OnStuck {
    /// Ask a person or, if none can answer, end the run.
    #[default]
    Stop,
    /// Set it aside, and go on with the tasks that do not depend on it.
    Continue,
}
