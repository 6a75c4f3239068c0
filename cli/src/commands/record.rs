//! Recording what happened to a task, or to the check after a phase.

use std::ffi::OsString;
use std::io::{self, Read};

use planward_core::{Error, ErrorCode, Event, EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Of a longer error on standard input, this much of its start and as much of its end are kept.
const KEPT_BYTES: usize = 256 * 1024;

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

/// Reads to the end in bounded memory. The cut falls between lines, so that it splits no secret.
fn both_ends(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    while input.by_ref().take(KEPT_BYTES as u64).read_to_end(&mut text)? > 0 {
        if text.len() > 2 * KEPT_BYTES {
            let is_break = |byte: &u8| *byte == b'\n';
            let tail = text.len() - KEPT_BYTES;
            let from = text[..KEPT_BYTES].iter().rposition(is_break).map_or(KEPT_BYTES, |at| at + 1);
            let to = text[tail..text.len() - 1].iter().position(is_break).map_or(tail, |at| tail + at + 1);
            text.splice(from..to, "…\n".bytes());
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_error_keeps_its_first_and_last_lines_whole() {
        let log: String = (0..400_000).map(|number| format!("line {number}.\n")).collect();
        let kept = String::from_utf8(both_ends(log.as_bytes()).unwrap()).unwrap();
        assert!(kept.len() < 3 * KEPT_BYTES);
        assert!(kept.starts_with("line 0.\n") && kept.ends_with("line 399999.\n"));
        assert!(kept.lines().all(|line| line == "…" || (line.starts_with("line ") && line.ends_with('.'))));
    }
}
