use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use planward_core::{OnStuck, Result, RunEvent, RunOptions};

use crate::exit::Exit;
use crate::forge::Forge;
use crate::http;
use crate::session::Session;
use crate::supervisor::Supervisor;

/// Take a plan's tasks to an agent one by one, and stop it when it is stuck
///
/// The agent gets its prompt on standard input. Each finished task is committed on the plan's branch.
/// Exits 0 when all is done, 3 when it needs a person, 4 when aborted and 130 when interrupted.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward run --agent claude --check-phase 'npm test'
  planward run login --agent codex --on-stuck continue --open-pr
  planward run --agent './agent.sh' --check-task 'cargo check'")]
pub struct Run {
    /// The plan to run [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// `claude`, `codex`, or any shell command line
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    agent: String,
    /// Must pass after each phase; repair agents get its output
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    check_phase: Option<String>,
    /// Must pass after each task, or the attempt has failed
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    check_task: Option<String>,
    /// Interrupt the run when this stops answering, or reports a new boot id
    #[arg(long, value_name = "URL", value_parser = web_address)]
    health_url: Option<String>,
    /// When a task has used up its attempts: stop, or go on with what does not depend on it
    #[arg(long, value_name = "WHAT", default_value = "stop")]
    #[arg(value_parser = PossibleValuesParser::new(["stop", "continue"]).map(|what| on_stuck(&what)))]
    on_stuck: OnStuck,
    /// Push the branch and open a pull request once the plan is completed
    #[arg(long)]
    open_pr: bool,
}

impl Run {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if self.open_pr {
            // Better now than in the morning.
            Forge::required(session)?;
        }
        let mut options = RunOptions::default();
        options.agent = Some(self.agent);
        options.check_phase = self.check_phase;
        options.check_task = self.check_task;
        options.health_url = self.health_url;
        options.on_stuck = self.on_stuck;
        options.open_pr = self.open_pr;
        options.attended = session.interactive;
        Supervisor::new(session, session.plan(self.name)?)?.send(RunEvent::Start(options))
    }
}

/// Send a message to a plan's run
///
/// `cancel`, `stop`, `fresh`, `resume`, a prompt's letter, `/plan:…` and `/agent …` act at once.
/// Anything else is queued for an agent, and worked off after the current task.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward send 'Use the existing date helpers'
  planward send cancel
  planward send '/plan:skip 2.3 --reason \"Not needed\"'")]
pub struct Send {
    #[arg(value_name = "TEXT", required = true)]
    words: Vec<String>,
}

impl Send {
    pub fn run(self, session: &Session) -> Result<Exit> {
        Supervisor::new(session, session.plan(None)?)?.send(RunEvent::Message { text: self.words.join(" ") })
    }
}

fn on_stuck(what: &str) -> OnStuck {
    if what == "continue" { OnStuck::Continue } else { OnStuck::Stop }
}

fn web_address(text: &str) -> std::result::Result<String, &'static str> {
    text.parse()
        .is_ok_and(|url| http::is_web(&url))
        .then(|| text.into())
        .ok_or("it must start with https:// or http://")
}
