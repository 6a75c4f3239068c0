use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CleanupRequest, Event, ReportFormat, RunEvent, Timestamp, UndoRequest};
use crate::from_json::FromJson;

/// A repository command. Where `plan` is absent, it is the current branch's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// List every plan.
    Status {},
    /// Show one plan's record.
    Show { plan: Option<String> },
    /// Read a plan file. Needs no repository.
    Inspect { file: String },
    /// Make a plan from a file, or from the current branch alone.
    Add { file: Option<String>, name: Option<String> },
    /// Apply an event to a plan, and carry out the git actions that follow from it.
    Apply { plan: Option<String>, event: Event },
    /// Give a plan's run an event, and do the `git` steps that follow.
    Run { plan: Option<String>, event: RunEvent },
    /// Say what a plan's runs have come to. With a `format`, as a document too.
    Report { plan: Option<String>, format: Option<ReportFormat> },
    /// Show one attempt in full: the latest, unless `number` says which. `task` is a task's id, or a
    /// subject such as `phase 3`.
    Attempt { plan: Option<String>, task: String, number: Option<u32> },
    /// List what can be recovered.
    Archives {},
    /// Bring back the newest archive of a plan, or a tag.
    Recover { plan: String, as_name: Option<String> },
    /// List what is merged, idle or expired, or put it away.
    Cleanup(CleanupRequest),
    /// Take back the last command that wrote, or the one that the log names.
    Undo(UndoRequest),
    /// Read the audit log, whole or for one plan.
    Log { plan: Option<String> },
    /// Show the policy in force.
    Config {},
    /// Write a first `planward.toml`, from the branches that there are. It never overwrites one.
    Init {},
    /// Take the JSON of one Claude Code hook event, whose `cwd` says where the agent works.
    Hook { event: String },
    /// Take delivered items out of their outboxes.
    Acknowledge { ids: Vec<String> },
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
    pub actor: String,
    pub pid: u32,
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
