use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Action, AgentProgress, Attempt, AuditEntry, Changes, Choice, Dollars, EventKind, Finding, JobFiles,
    Notice, Plan, Policy, ProtectedPaths, ProviderWait, Question, Signal, Summary, Timestamp, WatchReport,
    is_default,
};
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
    /// In dollars, as the agents report them. Each budget counts from a plan's first run until one completes.
    #[serde(skip_serializing_if = "is_default")]
    pub max_cost: Option<Dollars>,
    /// Of input and output together.
    #[serde(skip_serializing_if = "is_default")]
    pub max_tokens: Option<u64>,
    /// Of running, waits for a provider included.
    #[serde(skip_serializing_if = "is_default")]
    pub max_seconds: Option<u32>,
    /// Never ask, even when it is resumed where a person could answer.
    #[serde(skip_serializing_if = "is_default")]
    pub unattended: bool,
    /// Must pass after each task.
    pub check_task: Option<String>,
    /// Must pass after each phase.
    pub check_phase: Option<String>,
    pub health_url: Option<String>,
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
    /// A new budget, which counts what is spent already.
    pub max_cost: Option<Dollars>,
    pub max_tokens: Option<u64>,
    pub max_seconds: Option<u32>,
    /// Never ask from now on.
    pub unattended: bool,
}

/// What follows when a task has used up its attempts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum OnStuck {
    #[default]
    Stop,
    /// Set it aside, and go on with the tasks that do not depend on it.
    Continue,
}

/// Something that happened to a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum RunEvent {
    /// Begin, or begin again after the run has finished. Interrupted work and the queue are kept.
    Start(RunOptions),
    /// The current `agent`, `check`, `git` or `stop` step is over.
    JobEnded(Box<JobEnd>),
    /// The agent's watcher raised its alarm.
    Alarm { signal: Signal },
    /// Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes.
    Tick { last_output_at: Option<Timestamp>, wait: Option<ProviderWait> },
    /// The answer to a ping.
    Health { alive: bool, boot_id: Option<String> },
    /// What a person typed: an answer, a command, or work for the agent.
    Message { text: String },
    /// Stop for now, as on Ctrl-C.
    Interrupt { reason: Option<String> },
    /// The process that drove the run is gone, and its agent with it.
    Lost {},
    /// The watcher's `usage` or `result` has changed. Once a second is often enough.
    Progress(AgentProgress),
    /// Begin again with the last options.
    Resume(ResumeOptions),
}

/// How a job went. With nothing set, it succeeded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct JobEnd {
    /// With the job's number, a late or repeated event changes nothing.
    pub job: Option<u32>,
    /// Present if it failed: a check's whole output, or an agent's status and standard error.
    pub error: Option<String>,
    /// The report of the agent's watcher.
    pub watch: Option<WatchReport>,
    /// Whether the agent changed any file besides the plan's own. A host that gives neither this nor
    /// `changes` has its agents taken at their word.
    pub changed: Option<bool>,
    /// What the agent changed.
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Option<Changes>,
    /// The newest commit of the plan's work.
    pub commit: Option<String>,
    /// The ref that now holds the work which is not committed.
    pub saved: Option<String>,
    /// Present if the agent ended because its provider is not serving. No attempt is spent: the run waits.
    #[serde(skip_serializing_if = "is_default")]
    pub wait: Option<ProviderWait>,
    /// The question of an agent that cannot go on without a person, if it asked through a tool.
    #[serde(skip_serializing_if = "is_default")]
    pub blocked: Option<String>,
    /// Why nothing needed changing, if the agent said that through a tool.
    #[serde(skip_serializing_if = "is_default")]
    pub unchanged: Option<String>,
}

/// The answer to a run's event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunDecision {
    /// What should be going on now.
    pub step: RunStep,
    /// Grows with each new job. While it stays the same, so does the job: do not start it again.
    pub job: u32,
    /// When to send `tick`.
    pub deadline: Option<Timestamp>,
    /// A URL to request now. Send `health` with the result.
    pub ping: Option<String>,
    /// What happened, as sentences for a person. After a message, this is the reply.
    pub outcome: Vec<String>,
    /// They are in the plan's outbox too.
    pub notices: Vec<Notice>,
    /// What follows from a person's command, for a host without `git` steps.
    pub actions: Vec<Action>,
    pub audit: Vec<AuditEntry>,
    /// The attempts that are now over. Each agent that was started has one, once.
    #[serde(skip_serializing_if = "is_default")]
    pub attempts: Vec<Attempt>,
    /// With a `git` step: the files and folders that it neither commits, saves nor clears.
    #[serde(skip_serializing_if = "is_default")]
    pub leave_out: Vec<String>,
    /// The event's id was known, or its job is over, so nothing changed.
    #[serde(skip_serializing_if = "is_default")]
    pub duplicate: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum RunStep {
    /// The run has not started.
    #[default]
    Idle,
    /// Run an agent, then send `jobEnded`.
    Agent {
        role: Role,
        label: String,
        task: Option<String>,
        prompt: String,
        command: Option<String>,
    },
    /// Run a check, then send `jobEnded`.
    Check {
        label: String,
        task: Option<String>,
        phase: Option<String>,
        command: String,
    },
    /// Do this in the repository, then send `jobEnded`.
    Git {
        chore: Chore,
    },
    /// End the job and all that it started, then send `jobEnded`.
    Stop,
    /// The provider is not serving.
    Wait {
        until: Timestamp,
    },
    /// Send the key of a person's choice as a `message`.
    Ask {
        question: String,
        choices: Vec<Choice>,
    },
    Finished {
        report: Box<RunReport>,
    },
}

/// What an agent is started for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Role {
    Work,
    Repair,
    /// It takes over from an agent that was stuck.
    Fresh,
    Message,
    Plan,
}

impl std::fmt::Display for Role {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// A run's work in the repository.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Chore {
    /// Apply the event to the plan, and carry out its actions.
    Apply { event: EventKind },
    /// Commit the agent's work, if there is any.
    CommitWork { message: String },
    /// Commit the plan's own files, if they have changed.
    CommitPlanFiles { message: String },
    /// Publish the plan's branch, for its pull request.
    Push,
    /// Save uncommitted work to a ref named for `subject`. With `clear`, take it out of the worktree.
    SaveWork { subject: String, clear: bool },
    /// Put the plan's branch back on the commit on which the last agent started, and leave the files as they
    /// are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`.
    ResetBranch { subject: String },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunReport {
    pub outcome: RunOutcome,
    /// Why the run ended, as a sentence.
    pub reason: String,
    pub started_at: Timestamp,
    pub ended_at: Timestamp,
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
    pub repairs: u32,
    pub recovered: bool,
    /// One line of the last error.
    pub error: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct SavedWork {
    pub subject: String,
    /// The ref's full name.
    pub name: String,
    pub at: Timestamp,
}

impl SavedWork {
    /// The command that brings the work back.
    pub fn restore_command(&self) -> String {
        format!("git stash apply {}", super::shell_quote(&self.name))
    }
}

/// A plan after a repository command gave its run an event. The `git` steps are done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunUpdate {
    #[serde(flatten)]
    pub plan: Plan,
    pub run: RunDecision,
    /// Whether the step is for the calling process, which then holds the plan's lease.
    pub is_driver: bool,
    /// Where agents and checks run.
    pub worktree: String,
    /// When this file's contents change, another process has sent a message: send `tick`.
    pub wake_file: String,
    /// The settings for the run's watchers.
    pub policy: Policy,
    /// Where to keep the output of the current agent or check.
    #[serde(skip_serializing_if = "is_default")]
    pub job_files: Option<JobFiles>,
}

/// A run that is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum RunStatus {
    Running,
    /// Its process is gone, or it stopped with work to go on with.
    Interrupted,
}

impl std::fmt::Display for RunStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}
