//! The events that a run takes, and the steps that it answers with.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Action, AgentProgress, Attempt, AuditEntry, Changes, Choice, EventKind, JobFiles, Notice, Plan, Policy,
    ProviderWait, ResumeOptions, RunOptions, RunReport, Signal, Timestamp, WatchReport, is_default,
};
use crate::from_json::FromJson;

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
    Alarm {
        /// The watcher's alarm. The next agent is told its `detail`.
        signal: Signal,
    },
    /// Let time pass. Send it at the deadline, and when the watcher's `wait` comes or goes.
    Tick {
        /// When the agent last printed anything. Its silence counts from then.
        last_output_at: Option<Timestamp>,
        /// The watcher's `wait`, while the agent itself waits for its provider.
        wait: Option<ProviderWait>,
    },
    /// The answer to a ping.
    Health {
        /// Whether the URL answered.
        alive: bool,
        /// Anything that changes when the machine restarts. A change interrupts the run.
        boot_id: Option<String>,
    },
    /// What a person typed: an answer, a command, or work for the agent.
    Message {
        /// At most 32 KiB.
        text: String,
    },
    /// Stop for now, as on Ctrl-C.
    Interrupt {
        /// A sentence for the run's report and its notice.
        reason: Option<String>,
    },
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
    /// `changes` has its agents taken at their word. After `commitWork`, it says whether any of the attempt's
    /// changes is on the branch.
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
    /// What this event gives a person to hear. They are in the plan's outbox too.
    pub notices: Vec<Notice>,
    /// What follows from a person's command, for a host without `git` steps.
    pub actions: Vec<Action>,
    /// The entries to add to the audit log.
    pub audit: Vec<AuditEntry>,
    /// The attempts that ended with this event. Every agent that was started appears in exactly one decision.
    #[serde(skip_serializing_if = "is_default")]
    pub attempts: Vec<Attempt>,
    /// With a `git` step: the files and folders that it neither commits, saves nor clears.
    #[serde(skip_serializing_if = "is_default")]
    pub leave_out: Vec<String>,
    /// The event's id was known, or its job is over, so nothing changed.
    #[serde(skip_serializing_if = "is_default")]
    pub duplicate: bool,
}

/// What a run's host should be doing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum RunStep {
    /// The run has not started.
    #[default]
    Idle,
    /// Run an agent, then send `jobEnded`.
    Agent {
        /// What the agent is started for.
        role: Role,
        /// One line for a person, as in `Task 1.2: Add the form (attempt 2 of 3)`.
        label: String,
        /// The task's id. Absent for a repair, a message or planning.
        task: Option<String>,
        /// All that the agent is to be told.
        prompt: String,
        /// The command line to run, with a preset written out. Absent if the run was given no `agent`.
        command: Option<String>,
    },
    /// Run a check, then send `jobEnded`.
    Check {
        /// One line for a person, as in `Checking phase 3`.
        label: String,
        /// For the check after a task: the task's id.
        task: Option<String>,
        /// For the check after a phase: the phase's id.
        phase: Option<String>,
        /// The run's `checkTask`, `checkPhase` or `setup`, for a shell.
        command: String,
    },
    /// Do this in the repository, then send `jobEnded`.
    Git {
        /// What to do there. Only a run with the option `git` has such steps.
        chore: Chore,
    },
    /// End the job and all that it started, then send `jobEnded`.
    Stop,
    /// The provider is not serving.
    Wait {
        /// When the run tries again. Send `tick` at the decision's deadline.
        until: Timestamp,
    },
    /// Send the key of a person's choice as a `message`.
    Ask {
        /// Why the run cannot go on by itself.
        question: String,
        /// The answers to offer.
        choices: Vec<Choice>,
    },
    /// The run is over. `start` or `resume` begins it again.
    Finished {
        /// How it ended, and the ways on.
        report: Box<RunReport>,
    },
}

/// What an agent is started for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Role {
    /// It does one of the plan's tasks.
    Work,
    /// It makes a phase's failed check pass.
    Repair,
    /// It takes over from an agent that was stuck.
    Fresh,
    /// It does what a person sent to the run.
    Message,
    /// It rewrites the plan's tasks after a replan.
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
    Apply {
        /// The `start` that puts the plan on its branch, or a person's command such as a retry.
        event: EventKind,
    },
    /// Commit the agent's work, if there is any.
    CommitWork {
        /// The whole message. A rollback finds the task's commit by it, so use it as it is.
        message: String,
    },
    /// Commit the plan's own files, if they have changed.
    CommitPlanFiles {
        /// The whole message, which names the plan and no task.
        message: String,
    },
    /// Publish the plan's branch, for its pull request.
    Push,
    /// Save uncommitted work to a ref, and give that ref as the job's `saved`.
    SaveWork {
        /// What the work was for, as in `task 1.2`. The ref is named for it.
        subject: String,
        /// Whether to take the work out of the worktree once it is saved.
        clear: bool,
    },
    /// Put the plan's branch back on the commit on which the last agent started, and leave the files as they
    /// are. Keep the agent's tip in a ref named for `subject`. Only for a host that reports `changes`.
    ResetBranch {
        /// What the agent worked on, as in `task 1.2`.
        subject: String,
    },
}

/// A plan after a repository command gave its run an event. The `git` steps are done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunUpdate {
    /// Its record afterwards. In JSON, its fields stand beside the others.
    #[serde(flatten)]
    pub plan: Plan,
    /// What the host should do next.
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
    /// A process holds its lease, and is driving it.
    Running,
    /// Its process is gone, or it stopped with work to go on with.
    Interrupted,
}

impl std::fmt::Display for RunStatus {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}
