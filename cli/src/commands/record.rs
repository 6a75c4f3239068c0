//! Recording what happened to a task, or to the check after a phase.

use std::ffi::OsString;
use std::io;

use planward_core::{Error, ErrorCode, Event, EventKind, Result};

use crate::exit::Exit;
use crate::host::excerpt::both_ends;
use crate::session::Session;

/// Record that a task started, is done or failed
///
/// The failure that reaches a limit prompts at a terminal, and elsewhere exits 3.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward task done 1.2
  planward task fail 1.3 --error 'cannot find module ./auth'
  planward task fail 1.3 --plan login --error - < build.log")]
pub struct Task {
    #[command(subcommand)]
    event: TaskEvent,
    #[command(flatten)]
    origin: Origin,
}

#[derive(clap::Subcommand)]
enum TaskEvent {
    /// Mark a task as in progress
    Start { id: String },
    /// Mark a task as completed, and clear its count of failures
    Done { id: String },
    /// Count a failed attempt
    Fail {
        id: String,
        #[command(flatten)]
        error: ErrorText,
    },
}

impl Task {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let kind = match self.event {
            TaskEvent::Start { id } => EventKind::TaskStarted { task: id },
            TaskEvent::Done { id } => EventKind::TaskCompleted { task: id },
            TaskEvent::Fail { id, error } => EventKind::TaskFailed { task: id, error: error.read()? },
        };
        session.apply(None, self.origin.stamp(kind))
    }
}

/// Record that the check after a phase passed or failed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward phase pass 2
  planward phase fail 2 --command 'npm test' --error - < test.log")]
pub struct Phase {
    #[command(subcommand)]
    event: PhaseEvent,
    #[command(flatten)]
    origin: Origin,
}

#[derive(clap::Subcommand)]
enum PhaseEvent {
    /// Mark the check as passed, and clear its count of repairs
    Pass { phase: String },
    /// Count a failed check, and ask for a repair while any are left
    Fail {
        phase: String,
        #[command(flatten)]
        error: ErrorText,
        /// The command that failed, for the repair agent's prompt
        #[arg(long, value_name = "CMD")]
        command: Option<String>,
    },
}

impl Phase {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let kind = match self.event {
            PhaseEvent::Pass { phase } => EventKind::PhasePassed { phase },
            PhaseEvent::Fail { phase, error, command } => {
                EventKind::PhaseFailed { phase, error: error.read()?, command }
            }
        };
        session.apply(None, self.origin.stamp(kind))
    }
}

/// What makes an event safe to repeat, or to send late.
#[derive(clap::Args)]
struct Origin {
    /// With an id, sending the same event again changes nothing
    #[arg(long, global = true, value_name = "ID")]
    event_id: Option<String>,
    /// Refuse the event unless the plan is still at this attempt
    #[arg(long, global = true, value_name = "N", env = "PLANWARD_ATTEMPT")]
    attempt: Option<u32>,
}

impl Origin {
    fn stamp(self, kind: EventKind) -> Event {
        let mut event = Event::from(kind);
        event.id = self.event_id;
        event.attempt = self.attempt;
        event
    }
}

#[derive(clap::Args)]
struct ErrorText {
    /// What went wrong, or - to read it from standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    error: OsString,
}

impl ErrorText {
    fn read(self) -> Result<String> {
        if self.error != "-" {
            return Ok(self.error.to_string_lossy().into_owned());
        }
        both_ends(io::stdin().lock()).map(|text| String::from_utf8_lossy(&text).into_owned()).map_err(
            |cause| {
                let message = format!("cannot read the error from standard input: {cause}");
                Error::new(ErrorCode::Io, message, "Pass the text itself to --error.")
            },
        )
    }
}
