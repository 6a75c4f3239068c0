use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CleanupRequest, Event, ReportFormat, RunEvent, Timestamp, UndoRequest};
use crate::from_json::FromJson;

/// A repository command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// List every plan.
    Status {},
    /// Show one plan's record.
    Show {
        /// The plan's name. Absent for the current branch's.
        plan: Option<String>,
    },
    /// Read a plan file. Needs no repository.
    Inspect {
        /// The file's path, absolute or from the context's `dir`.
        file: String,
    },
    /// Make a plan from a file, or from the current branch alone.
    Add {
        /// The plan file's path, absolute or from the context's `dir`.
        file: Option<String>,
        /// The plan's name, which also picks one plan of a file with several. By default it comes from the
        /// branch, or else from the file's path.
        name: Option<String>,
    },
    /// Apply an event to a plan, and carry out the git actions that follow from it.
    Apply {
        /// The plan's name. Absent for the current branch's.
        plan: Option<String>,
        /// Its `actor` defaults to the context's.
        event: Event,
    },
    /// Give a plan's run an event, and do the `git` steps that follow.
    Run {
        /// The plan's name. Absent for the current branch's.
        plan: Option<String>,
        /// The run is loaded before it and stored after it, so the host keeps no state.
        event: RunEvent,
    },
    /// Say what a plan's runs have come to.
    Report {
        /// The plan's name. Absent for the current branch's.
        plan: Option<String>,
        /// With this, the report has a `document` in that form too.
        format: Option<ReportFormat>,
    },
    /// Show one attempt in full.
    Attempt {
        /// The plan's name. Absent for the current branch's.
        plan: Option<String>,
        /// A task's id, or a subject such as `phase 3`.
        task: String,
        /// Counts from 1. Absent for the latest.
        number: Option<u32>,
    },
    /// List what can be recovered.
    Archives {},
    /// Bring back the newest archive of a plan, or a tag.
    Recover {
        /// A plan's name, an archive's tag, or the path of a worktree that is in the trash.
        plan: String,
        /// Bring the plan back under this name, on a branch that is named for it.
        as_name: Option<String>,
    },
    /// List what is merged, idle or expired, or put it away.
    Cleanup(CleanupRequest),
    /// Take back the last command that wrote, or the one that the log names.
    Undo(UndoRequest),
    /// Read the audit log, whole or for one plan.
    Log {
        /// The plan's name. Absent for the whole log, and not for the current branch's plan.
        plan: Option<String>,
    },
    /// Show the policy in force.
    Config {},
    /// Write a first `planward.toml`, from the branches that there are. It never overwrites one.
    Init {},
    /// Take one Claude Code hook event, and say whether the agent should be stopped.
    Hook {
        /// The JSON that the hook got on standard input. Its `cwd` says where the agent works.
        event: String,
    },
    /// Take delivered items out of their outboxes.
    Acknowledge {
        /// The ids of outbox items, or the receipts of digests.
        ids: Vec<String>,
    },
}

/// Where, when and for whom a command runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Context {
    /// An absolute path inside the repository. Relative file names start here.
    pub dir: String,
    /// The host's clock.
    pub clock: Timestamp,
    /// The time to act at, if not the clock's. Only a command that writes nothing accepts a later one.
    #[serde(default)]
    pub now: Option<Timestamp>,
    /// Who to name in the audit log, unless an event names someone.
    pub actor: String,
    /// The id of the host's process. Locks and leases carry it, so that others can tell when their owner is
    /// gone.
    pub pid: u32,
    /// The machine's name. Whether a process is alive is asked only on its own machine.
    pub host_name: String,
    /// Different for every operation.
    pub nonce: String,
    /// Whether a person can answer prompts.
    #[serde(default)]
    pub interactive: bool,
    /// Return the program without running it.
    #[serde(default)]
    pub dry_run: bool,
    /// Replaces the policy's `branches`.
    #[serde(default)]
    pub branches: Vec<String>,
    /// Detach a worktree's HEAD instead of holding its branch.
    #[serde(default)]
    pub detach: bool,
    /// Neither read nor change the remote.
    #[serde(default)]
    pub local: bool,
    /// Have `log` report where the log is instead of its entries, for a host that reads it line by line.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub log_file: bool,
}

impl Context {
    pub(crate) fn now(&self) -> Timestamp {
        self.now.unwrap_or(self.clock)
    }
}
