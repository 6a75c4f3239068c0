//! What is kept of a plan's attempts, and the report that is made of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AttemptOutcome, Choice, Denial, Dollars, Finding, PlanState, Role, RunOutcome, RunStatus, Summary,
    TaskStatus, Timestamp, Usage,
};
use crate::from_json::FromJson;

/// One agent's attempt, with what it used and what it changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KeptAttempt {
    /// As in `task 1.2`, `phase 3`, `message` or `planning`.
    pub subject: String,
    /// Counts from 1 for each subject.
    pub number: u32,
    /// The task's id. Absent for a repair, a message or planning.
    pub task: Option<String>,
    /// What its agent was started for.
    pub role: Role,
    /// The plan's own `attempt`, which grows with each replan and restart.
    pub plan_attempt: u32,
    /// The agent's command line.
    pub agent: Option<String>,
    /// The agent's own id for resuming it.
    pub session_id: Option<String>,
    /// Absent while it is under way.
    pub outcome: Option<AttemptOutcome>,
    /// Its error, its question, or why nothing needed changing.
    pub reason: Option<String>,
    /// When its agent was started.
    pub started_at: Timestamp,
    /// When its agent ended.
    pub ended_at: Option<Timestamp>,
    /// How long its agent and its own checks ran.
    pub seconds: u32,
    /// Absent unless the agent reports it.
    pub cost_usd: Option<Dollars>,
    /// With those read from a cache or written to one. Absent unless the agent reports them.
    pub input_tokens: Option<u64>,
    /// With those spent on reasoning. Absent unless the agent reports them.
    pub output_tokens: Option<u64>,
    /// The commit that has its work.
    pub commit: Option<String>,
    /// The ref that has its uncommitted work.
    pub saved: Option<String>,
    /// The files that its agent changed, whatever became of that.
    #[serde(default)]
    pub files: Vec<FileLines>,
    /// The checks that ran after its agent, and before the next.
    #[serde(default)]
    pub checks: Vec<KeptCheck>,
    /// The first few distinct calls that its agent was denied permission for.
    #[serde(default)]
    pub denials: Vec<Denial>,
    /// What a person should look at in its work.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

impl KeptAttempt {
    pub(crate) fn new(subject: String, role: Role, plan_attempt: u32, started_at: Timestamp) -> Self {
        Self {
            subject,
            number: 1,
            task: None,
            role,
            plan_attempt,
            agent: None,
            session_id: None,
            outcome: None,
            reason: None,
            started_at,
            ended_at: None,
            seconds: 0,
            cost_usd: None,
            input_tokens: None,
            output_tokens: None,
            commit: None,
            saved: None,
            files: Vec::new(),
            checks: Vec::new(),
            denials: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub(crate) fn usage(&self) -> Option<Usage> {
        let (input_tokens, output_tokens) = self.input_tokens.zip(self.output_tokens)?;
        Some(Usage { input_tokens, output_tokens, cost_usd: self.cost_usd })
    }
}

/// How much of a file changed. A binary or very large file has no counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct FileLines {
    /// From the root of the worktree, with `/`.
    pub path: String,
    /// How many lines were added.
    pub added: Option<u32>,
    /// How many lines were removed.
    pub removed: Option<u32>,
}

/// One run of a check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KeptCheck {
    /// As in `task 1.2` or `phase 3`.
    pub subject: String,
    /// The command line, as the run was given it.
    pub command: String,
    /// When the run asked for it.
    pub started_at: Timestamp,
    /// Absent until it has ended.
    pub ended_at: Option<Timestamp>,
    /// Absent until it has ended.
    pub passed: Option<bool>,
}

/// One attempt in full.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AttemptReport {
    /// Its outcome and its figures.
    pub attempt: KeptAttempt,
    /// How many attempts its subject has had.
    pub of: u32,
    /// Its outcome, time, tokens and cost, for a person.
    pub headline: String,
    /// What its agent was told.
    pub prompt: String,
    /// The agent's standard output.
    pub raw: String,
    /// The same, as what the agent said and did.
    pub transcript: Vec<TranscriptEntry>,
    /// The agent's standard error.
    pub errors: String,
    /// One for each of the attempt's `checks`.
    pub check_outputs: Vec<String>,
    /// What the agent changed, whatever became of that.
    pub diff: String,
}

/// One thing that an agent said or did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TranscriptEntry {
    /// Whether it is the agent's words, a call or other output.
    pub kind: EntryKind,
    /// For a call, as in `Bash: npm test`.
    pub text: String,
    /// A call's result.
    pub output: String,
    /// Whether it is a call that is known to have failed.
    pub failed: bool,
}

impl TranscriptEntry {
    pub(crate) fn new(kind: EntryKind, text: &str) -> Self {
        Self { kind, text: text.into(), output: String::new(), failed: false }
    }
}

/// What an entry of a transcript is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum EntryKind {
    /// Words of the agent or of a subagent.
    Said,
    /// A tool call, with its result.
    Call,
    /// A call that has no result, because the agent was ended or is still at it.
    OpenCall,
    /// Lines that are no event.
    Printed,
}

/// A form in which a report can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ReportFormat {
    /// Plain text with aligned tables, for a terminal or a log.
    Text,
    /// Short enough for a pull request, and with no transcript.
    Markdown,
    /// One page that needs no other file, with transcripts and diffs.
    Html,
}

/// What all the runs of a plan have come to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkReport {
    /// The plan's name.
    pub plan: String,
    /// The plan's longer name, if it has one.
    pub title: Option<String>,
    /// Where the plan is in its lifecycle.
    pub plan_state: PlanState,
    /// The plan's branch, without `refs/heads/`.
    pub git_branch: Option<String>,
    /// The plan's task counts now.
    pub summary: Summary,
    /// Where the plan and its run stand, as a sentence.
    pub headline: String,
    /// Present for a run that is not over.
    pub run: Option<RunStatus>,
    /// How the last run ended.
    pub outcome: Option<RunOutcome>,
    /// Present while its run is going on.
    pub progress: Option<RunProgress>,
    /// What holds the work up: questions, failed tasks, and why the run ended early.
    pub needs_person: Vec<Remark>,
    /// The findings about the agents' work, which hold nothing up.
    pub deserves_look: Vec<Remark>,
    /// Of all its attempts, those before a replan included. In JSON, its fields stand beside the others.
    #[serde(flatten)]
    pub totals: WorkTotals,
    /// The plan's tasks in their order, then repairs, messages and planning.
    pub tasks: Vec<TaskWork>,
    /// Oldest first.
    pub attempts: Vec<KeptAttempt>,
    /// The worktree of planward's own that the plan has.
    pub worktree: Option<String>,
    /// What a person would do next, likeliest first.
    pub next: Vec<Choice>,
    /// All of this in the `format` that was asked for.
    pub document: Option<String>,
}

/// What some attempts took together. Cost and tokens are those of the agents that report them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkTotals {
    /// How many agents were started.
    pub attempt_count: u32,
    /// How long those agents and their own checks ran.
    pub seconds: u32,
    /// Absent if no attempt reported a cost.
    pub cost_usd: Option<Dollars>,
    /// Absent if no attempt reported its tokens.
    pub input_tokens: Option<u64>,
    /// Absent if no attempt reported its tokens.
    pub output_tokens: Option<u64>,
    /// How many of the attempts reported no cost.
    pub attempts_without_cost: u32,
}

/// The attempts at one task, or at other work of the plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TaskWork {
    /// As in `task 1.2`, `phase 3`, `message`, `planning`, or `earlier` for all before a replan.
    pub subject: String,
    /// The task's id. Absent for other work, and for a task that is no longer in the plan.
    pub task: Option<String>,
    /// The task's title, or a few words on what the other work was.
    pub title: String,
    /// The task's status now. Absent where `task` is.
    pub status: Option<TaskStatus>,
    /// What its attempts took together. In JSON, its fields stand beside the others.
    #[serde(flatten)]
    pub totals: WorkTotals,
    /// The paths that any of its attempts changed, sorted.
    pub files: Vec<String>,
}

/// Something that a report points out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remark {
    /// As in `task 1.2`, or `run`.
    pub subject: String,
    /// For a person. It does not repeat the subject.
    pub text: String,
}

/// What a run is doing now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RunProgress {
    /// The task or the check, or what is waited for.
    pub activity: String,
    /// Absent while it is at work.
    pub waits_for: Option<Awaited>,
    /// The agent's current call, as in `Bash: npm test`.
    pub call: Option<String>,
    /// How long the current agent or check has run.
    pub seconds: Option<u32>,
    /// What all the plan's attempts have used so far.
    pub usage: Option<Usage>,
}

/// What a run cannot go on without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Awaited {
    /// The end of a rate limit or an outage.
    Reset,
    /// A person's answer to a question.
    Answer,
}

/// Where a host keeps the output of the current job, as a `Recorder` gives it, for the user alone to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct JobFiles {
    /// For an agent's standard output. A check has none.
    pub output: Option<String>,
    /// For an agent's standard error, or all the output of a check.
    pub errors: String,
    /// What the plan's earlier attempts have used.
    pub used_before: Option<Usage>,
}
