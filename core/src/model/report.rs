use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Archive, AttemptReport, AuditEntry, Candidate, Choice, CleanupReport, Decision, Error, Group, Halt,
    IdleWorktree, InitReport, LogFile, MergeState, OutboxItem, Outline, Plan, PlanFormat, PlanState, Policy,
    RunProgress, RunStatus, RunUpdate, Setting, Summary, Timestamp, UndoReport, WorkReport,
};

/// What a repository command found or did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    #[serde(flatten)]
    pub body: ReportBody,
    pub dry_run: bool,
    /// On a dry run, all that the command would do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub program: Vec<Group>,
    /// What the host should deliver and then acknowledge.
    pub deliver: Vec<OutboxItem>,
    pub warnings: Vec<String>,
}

impl From<ReportBody> for Report {
    fn from(body: ReportBody) -> Self {
        Self { body, dry_run: false, program: Vec::new(), deliver: Vec::new(), warnings: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ReportBody {
    Status(StatusReport),
    Plan(Box<PlanReport>),
    /// A plan file. Its warnings are the report's.
    Document {
        format: PlanFormat,
        plans: Vec<Outline>,
    },
    /// The plan files that could be added.
    Found {
        files: Vec<FoundFile>,
    },
    Change(Box<ChangeReport>),
    Run(Box<RunUpdate>),
    /// What a plan's runs have come to.
    Work(Box<WorkReport>),
    Attempt(Box<AttemptReport>),
    Archives {
        archives: Vec<Archive>,
    },
    Cleanup(CleanupReport),
    Undo(UndoReport),
    Log {
        entries: Vec<AuditEntry>,
    },
    LogFile(LogFile),
    Config {
        policy: Box<Policy>,
        base: Option<String>,
        settings: Vec<Setting>,
    },
    Init(InitReport),
    /// If there is a `halt`, the hook prints it as JSON.
    Hook {
        halt: Option<Halt>,
    },
    Acknowledged {
        ids: Vec<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StatusReport {
    pub base: Option<String>,
    /// Every plan, archived ones too, by name.
    pub plans: Vec<PlanRow>,
    /// Records and plan files that could not be read.
    pub problems: Vec<Error>,
    /// A command that was killed. The next one that writes finishes it or rolls it back.
    pub pending: Option<PendingCommand>,
    /// With no plans at all: the other branch prefixes, commonest first.
    pub other_branches: Vec<BranchPrefix>,
    /// Agents' branches that are not among the plans, commonest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
    /// Plan files in the usual places that no plan has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plan_files: Vec<FoundFile>,
    /// The longest idle first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle_worktrees: Vec<IdleWorktree>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlanRow {
    pub name: String,
    pub plan_state: PlanState,
    pub git_branch: Option<String>,
    pub git_archive_tag: Option<String>,
    pub summary: Summary,
    #[serde(flatten)]
    pub standing: Standing,
}

/// What the repository says about a plan, beyond its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Standing {
    pub idle_days: u32,
    pub merged: bool,
    pub merge_state: MergeState,
    pub pinned: bool,
    /// Whether the breaker is open.
    pub paused: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<RunStatus>,
    /// What its run is doing, or waiting for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<RunProgress>,
    /// Whether commands that name no plan mean this one.
    pub current: bool,
    /// What a person would do next, likeliest first.
    pub next: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanReport {
    #[serde(flatten)]
    pub plan: Plan,
    #[serde(flatten)]
    pub standing: Standing,
    pub pending: Option<PendingCommand>,
}

/// A plan after a command changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChangeReport {
    #[serde(flatten)]
    pub plan: Plan,
    pub decision: Decision,
    /// What happened, as sentences for a person.
    pub outcome: Vec<String>,
    /// What a person would do next, likeliest first.
    pub next: Vec<Choice>,
    /// What a host with a person at hand should ask now.
    pub offer: Option<Offer>,
    /// The uncommitted work that was saved with the plan, or in a dry run would be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_work: Option<WorkSize>,
}

/// How much uncommitted work there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WorkSize {
    /// The files that are new, changed or deleted.
    pub files: u32,
    /// Their size on the disk.
    pub bytes: u64,
}

impl std::fmt::Display for WorkSize {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [files, bytes] = [self.files == 1, self.bytes == 1].map(|is_one| if is_one { "" } else { "s" });
        write!(formatter, "{} file{files}, {} byte{bytes}", self.files, self.bytes)
    }
}

/// A question whose answer is an event for `plan`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Offer {
    pub plan: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PendingCommand {
    pub command: String,
    pub started_at: Timestamp,
    pub plans: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BranchPrefix {
    pub pattern: String,
    pub count: u32,
    /// The command that would list these branches.
    pub command: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FoundFile {
    /// From the root of the worktree.
    pub path: String,
    pub format: PlanFormat,
    pub summary: Summary,
    /// The command that would add it.
    pub command: String,
}
