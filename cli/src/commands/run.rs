use std::path::Path;

use clap::ValueHint;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use planward_core::{Command, Error, ErrorCode, OnStuck, ReportBody, Result, RunEvent, RunOptions};

use super::limits::Limits;
use super::supervise::supervise;
use crate::exit::Exit;
use crate::host::forge::Forge;
use crate::host::http;
use crate::session::Session;
use crate::{render, terminal};

/// Take a plan's tasks to an agent one by one, and stop it when it is stuck
///
/// The agent gets its prompt on standard input. Each finished task is committed on the plan's branch.
/// Exits 0 when all is done, 3 when it needs a person, 4 when aborted and 130 when interrupted.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward run tasks.md --agent claude --check-phase 'npm test'
  planward run --agent 'claude --model sonnet' --fallback-agent codex --max-time 8h
  planward run login.md --agent claude --worktree --setup 'npm ci'
  planward run login --agent codex --on-stuck continue --open-pr
  planward run --agent './agent.sh' --check-task 'cargo check'")]
pub struct Run {
    /// The plan to run, or a plan file to make it from [default: the current or the only one]
    #[arg(value_name = "PLAN", value_hint = ValueHint::FilePath)]
    name: Option<String>,
    /// `claude`, `codex`, `gemini` or `opencode`, with any flags, or a shell command line [default: your run.agent]
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    agent: Option<String>,
    /// Works while the first is rate-limited or out of credit, and has a task's last attempt
    #[arg(long, value_name = "CMD", value_parser = NonEmptyStringValueParser::new())]
    fallback_agent: Option<String>,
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
    /// Do the plan's optional tasks too
    #[arg(long)]
    optional: bool,
    /// Work in a worktree of planward's own, and leave this checkout alone
    #[arg(long)]
    worktree: bool,
    /// Prepares a new worktree, as `npm ci` does
    #[arg(long, value_name = "CMD", requires = "worktree", value_parser = NonEmptyStringValueParser::new())]
    setup: Option<String>,
    /// Push the branch and open a pull request once the plan is completed
    #[arg(long)]
    open_pr: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Run {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let session = &self.limits.session(session);
        let defaults = session.host.settings()?.for_project(Path::new(&session.host.dir()?));
        let or_default =
            |option: Option<String>, key| option.or_else(|| defaults.text(key).map(String::from));
        let agent = or_default(self.agent, "run.agent").ok_or_else(no_agent)?;
        if self.open_pr {
            // Better now than in the morning.
            Forge::required(&session.host)?;
        }
        let mut options = RunOptions::default();
        self.limits.set(&mut options);
        options.agent = Some(agent);
        options.fallback_agent = or_default(self.fallback_agent, "run.fallback_agent");
        options.check_phase = or_default(self.check_phase, "run.check_phase");
        options.check_task = or_default(self.check_task, "run.check_task");
        options.health_url = self.health_url;
        options.on_stuck = self.on_stuck;
        options.optional = self.optional;
        options.worktree = self.worktree;
        options.setup = self.setup;
        options.open_pr = self.open_pr;
        options.attended = session.is_interactive();
        let plan = match self.name {
            Some(file) if is_new_plan_file(session, &file)? => match add(session, file)? {
                Some(id) => Some(id),
                None => return Ok(Exit::Done),
            },
            name => session.plan(name)?,
        };
        supervise(session, plan, RunEvent::Start(options))
    }
}

/// With `--plan` beside it, a file is always added: that checks that the two belong together.
fn is_new_plan_file(session: &Session, operand: &str) -> Result<bool> {
    match session.global.plan {
        Some(_) => session.host.has_file(operand),
        None => session.host.is_new_plan_file(operand),
    }
}

/// The new plan's id. A dry run has none, and ends here.
fn add(session: &Session, file: String) -> Result<Option<String>> {
    let report = session.host.run(Command::Add { file: Some(file), name: session.global.plan.clone() })?;
    let ReportBody::Change(change) = &report.body else { unreachable!("adding a plan is a change") };
    if report.dry_run {
        return session.conclude(&report).map(|_| None);
    }
    if !session.global.json {
        terminal::print(&render::report(&report))?;
    }
    terminal::eprint(&render::warnings(&report.warnings));
    Ok(Some(change.plan.id.clone()))
}

fn no_agent() -> Error {
    let hint = "Add --agent claude, or set run.agent in your own settings. See docs/agents.md.";
    Error::new(ErrorCode::Usage, "no agent is named, by --agent or in your settings", hint)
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
        supervise(session, session.plan(None)?, RunEvent::Message { text: self.words.join(" ") })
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
