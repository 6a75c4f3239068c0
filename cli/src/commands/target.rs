//! The subcommands that act on one task or one phase.

use planward_core::{Error, ErrorCode, EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Undo a task or a phase, and make it the next to run
///
/// Its commits are undone by new revert commits. History is never rewritten.
#[derive(clap::Args)]
#[command(
    override_usage = "planward retry [OPTIONS] ID\n       planward retry [OPTIONS] phase N",
    after_help = "Examples:\n  planward retry 3.4\n  planward retry phase 3 --plan login"
)]
pub struct Retry {
    #[command(flatten)]
    target: Words,
}

impl Retry {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let event = match self.target.parse()? {
            Target::Task(task) => EventKind::RetryTask { task },
            Target::Phase(phase) => EventKind::RetryPhase { phase },
        };
        session.apply(None, event)
    }
}

/// Go on without a task, or without a phase's open tasks and its check
#[derive(clap::Args)]
#[command(
    override_usage = "planward skip [OPTIONS] ID\n       planward skip [OPTIONS] phase N",
    after_help = "Examples:\n  planward skip 3.4 --reason 'done by hand'\n  planward skip phase 3 --reason flaky"
)]
pub struct Skip {
    #[command(flatten)]
    target: Words,
    /// Why, for the record and the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
}

impl Skip {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let event = match self.target.parse()? {
            Target::Task(task) => EventKind::SkipTask { task, reason: self.reason },
            Target::Phase(phase) => EventKind::SkipPhase { phase, reason: self.reason },
        };
        session.apply(None, event)
    }
}

/// Undo a task or a phase, and set it back to pending
///
/// Its commits are undone by new revert commits. History is never rewritten.
#[derive(clap::Args)]
#[command(
    override_usage = "planward rollback [OPTIONS] task ID\n       planward rollback [OPTIONS] phase N",
    after_help = "Examples:\n  planward rollback task 3.4\n  planward rollback phase 3 --dry-run"
)]
pub struct Rollback {
    #[command(flatten)]
    target: Words,
}

impl Rollback {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let event = match self.target.parse()? {
            Target::Task(task) => EventKind::RollbackTask { task },
            Target::Phase(phase) => EventKind::RollbackPhase { phase },
        };
        session.apply(None, event)
    }
}

enum Target {
    Task(String),
    Phase(String),
}

#[derive(clap::Args)]
struct Words {
    /// A task's id, `task ID` or `phase N`
    #[arg(required = true, value_name = "TARGET")]
    words: Vec<String>,
}

impl Words {
    fn parse(self) -> Result<Target> {
        match &self.words[..] {
            [kind, id] if kind == "task" => Ok(Target::Task(id.clone())),
            [kind, id] if kind == "phase" => Ok(Target::Phase(id.clone())),
            [id] if id != "task" && id != "phase" => Ok(Target::Task(id.clone())),
            words => Err(Error::new(
                ErrorCode::Usage,
                format!("`{}` names neither one task nor one phase", words.join(" ")),
                "Write a task's id such as 3.4, or `phase 3`. Name the plan with --plan.",
            )),
        }
    }
}
