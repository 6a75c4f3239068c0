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
    /// What this command has to say. In JSON, its `type` and its fields stand beside the others.
    #[serde(flatten)]
    pub body: ReportBody,
    /// Whether the command only said what it would do.
    pub dry_run: bool,
    /// On a dry run, all that the command would do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub program: Vec<Group>,
    /// What the host should deliver and then acknowledge.
    pub deliver: Vec<OutboxItem>,
    /// What went wrong or was odd without failing the command, as sentences for a person.
    pub warnings: Vec<String>,
}

impl From<ReportBody> for Report {
    fn from(body: ReportBody) -> Self {
        Self { body, dry_run: false, program: Vec::new(), deliver: Vec::new(), warnings: Vec::new() }
    }
}

/// The part of a report that depends on the command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ReportBody {
    /// Every plan, for `status`.
    Status(StatusReport),
    /// One plan, for `show`.
    Plan(Box<PlanReport>),
    /// A plan file. Its warnings are the report's.
    Document {
        /// The format that the file was recognised as.
        format: PlanFormat,
        /// At least one. Only a Task Master file has more: one for each tag.
        plans: Vec<Outline>,
    },
    /// The plan files that could be added.
    Found {
        /// Those in the places where tools usually keep plans.
        files: Vec<FoundFile>,
    },
    /// A plan after `add`, `apply` or `recover`.
    Change(Box<ChangeReport>),
    /// A plan and its run after one of the run's events.
    Run(Box<RunUpdate>),
    /// What a plan's runs have come to.
    Work(Box<WorkReport>),
    /// One attempt in full.
    Attempt(Box<AttemptReport>),
    /// What can be recovered.
    Archives {
        /// Archives, backups, and worktrees that are in the trash.
        archives: Vec<Archive>,
    },
    /// What a cleanup found to be due, or did.
    Cleanup(CleanupReport),
    /// What an undo took back, or would.
    Undo(UndoReport),
    /// The audit log.
    Log {
        /// In the order in which they were logged.
        entries: Vec<AuditEntry>,
    },
    /// Where the audit log is, for a context with `logFile`.
    LogFile(LogFile),
    /// The policy in force.
    Config {
        /// The defaults, with the repository's files over them.
        policy: Box<Policy>,
        /// The base branch, as set or detected. Absent if there is none.
        base: Option<String>,
        /// The same values one by one, each with its source.
        settings: Vec<Setting>,
    },
    /// The `planward.toml` that `init` wrote, or would.
    Init(InitReport),
    /// The answer to a hook's event.
    Hook {
        /// Present if the agent should be stopped. The hook then prints it as JSON.
        halt: Option<Halt>,
    },
    /// The answer to `acknowledge`.
    Acknowledged {
        /// Those of the given ids that were still in an outbox.
        ids: Vec<String>,
    },
}

/// Where a repository's plans stand, and what else might be a plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StatusReport {
    /// The base branch, as set or detected. Absent if there is none.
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
    /// Linked worktrees that are idle or whose folders are gone, the longest idle first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub idle_worktrees: Vec<IdleWorktree>,
}

/// One plan in the list of `status`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlanRow {
    /// What commands call the plan.
    pub name: String,
    /// Where it is in its lifecycle.
    pub plan_state: PlanState,
    /// Its branch, without `refs/heads/`. An archived plan keeps the name.
    pub git_branch: Option<String>,
    /// While it is archived: its tag. Absent if only a backup is kept.
    pub git_archive_tag: Option<String>,
    /// Its task counts, which are all 0 for a branch with no tasks.
    pub summary: Summary,
    /// What the repository says about it.
    #[serde(flatten)]
    pub standing: Standing,
}

/// What the repository says about a plan, beyond its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Standing {
    /// Whole days since its last activity.
    pub idle_days: u32,
    /// Whether its work is on the base, by a merge, a squash or a rebase.
    pub merged: bool,
    /// How its work relates to the base.
    pub merge_state: MergeState,
    /// Whether it has a pin that still holds.
    pub pinned: bool,
    /// Whether the breaker is open.
    pub paused: bool,
    /// Present if it has a run that is not over.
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

/// One plan in full. In JSON, the fields of its record and of its standing are side by side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanReport {
    /// Its record, brought up to date with its plan file and its branch.
    #[serde(flatten)]
    pub plan: Plan,
    /// What the repository says about it.
    #[serde(flatten)]
    pub standing: Standing,
    /// A command that was killed, on any plan. The next one that writes finishes it or rolls it back.
    pub pending: Option<PendingCommand>,
}

/// A plan after a command changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChangeReport {
    /// Its record afterwards. In JSON, its fields stand beside the others.
    #[serde(flatten)]
    pub plan: Plan,
    /// What the rules decided. The command carries out its git actions itself.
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
    /// The plan's name. It may be another than the one that the command changed.
    pub plan: String,
    /// The answers. One without an event leaves things as they are.
    pub choices: Vec<Choice>,
}

/// A command that was killed while it was writing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PendingCommand {
    /// The command's name, such as `cleanup`.
    pub command: String,
    /// The time at which it acted.
    pub started_at: Timestamp,
    /// The names of the plans that it was changing.
    pub plans: Vec<String>,
}

/// Branches that start alike, and might be the plans of a repository in which none was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BranchPrefix {
    /// As in `feature/*`. A lone `*` stands for the branches that have no prefix.
    pub pattern: String,
    /// How many branches there are of it.
    pub count: u32,
    /// The command that would list these branches.
    pub command: String,
}

/// A plan file that could be added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FoundFile {
    /// From the root of the worktree.
    pub path: String,
    /// The format that it was recognised as.
    pub format: PlanFormat,
    /// Its task counts, as the file has them.
    pub summary: Summary,
    /// The command that would add it.
    pub command: String,
}
