//! What every subcommand shares: running a command of the core, and acting on its report.

use std::env;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::OnceLock;
use std::time::SystemTime;

use nix::unistd::{User, gethostname, getuid};
use planward_core::{
    ChangeReport, Choice, Command, Context, Error, ErrorCode, Event, Offer, Report, ReportBody, Result,
};
use serde::Serialize;

use crate::args::Global;
use crate::channels::{self, Channels};
use crate::exit::Exit;
use crate::settings::Settings;
use crate::terminal::{self, prompt};
use crate::{driver, forge, render};

pub struct Session {
    pub global: Global,
    /// Whether a person can answer prompts.
    pub interactive: bool,
    settings: OnceLock<Result<Settings>>,
    channels: OnceLock<Result<Channels>>,
}

impl Session {
    pub fn new(global: Global) -> Self {
        let interactive = !global.json && terminal::is_attended();
        Self { global, interactive, settings: OnceLock::new(), channels: OnceLock::new() }
    }

    /// The user's own settings.
    pub fn settings(&self) -> Result<&Settings> {
        self.settings.get_or_init(|| Settings::load(&self.global.settings)).as_ref().map_err(Error::clone)
    }

    fn channels(&self) -> Result<&Channels> {
        let open = || Channels::new(self.settings()?, Path::new(&self.dir()?));
        self.channels.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// The absolute path of the folder that the command runs in.
    pub fn dir(&self) -> Result<String> {
        absolute(self.global.dir.as_deref().unwrap_or(Path::new(".")))
    }

    /// The plan that an operand, `--plan` or `PLANWARD_PLAN` names.
    pub fn plan(&self, operand: Option<String>) -> Result<Option<String>> {
        match (operand, &self.global.plan) {
            (Some(operand), Some(option)) if operand != *option => Err(Error::new(
                ErrorCode::Usage,
                format!("two plans are named: {operand} and {option}"),
                "Name one, either after the command or with --plan.",
            )),
            (operand, option) => Ok(operand.or_else(|| option.clone()).or_else(|| variable("PLANWARD_PLAN"))),
        }
    }

    /// A context for one operation.
    pub fn context(&self) -> Result<Context> {
        // A wrong setting is refused before anything changes, not when a notice is due.
        self.channels()?;
        let mut context = Context::default();
        context.dir = self.dir()?;
        context.clock = driver::timestamp(SystemTime::now());
        context.now = self.global.now;
        context.actor = actor();
        context.pid = std::process::id();
        context.host_name = gethostname().unwrap_or_default().to_string_lossy().into_owned();
        context.nonce = nonce();
        context.interactive = self.interactive;
        context.dry_run = self.global.dry_run;
        context.branches = self.global.branches.clone();
        context.detach = self.global.detach;
        context.local = self.global.local;
        Ok(context)
    }

    /// Runs a command, and prints nothing.
    pub fn run(&self, command: Command) -> Result<Report> {
        driver::run(command, self.context()?)
    }

    /// Runs a command and concludes it.
    pub fn execute(&self, command: Command) -> Result<Exit> {
        self.conclude(&self.run(command)?)
    }

    /// Executes an event for the plan that `operand` names, or the default one.
    pub fn apply(&self, operand: Option<String>, event: impl Into<Event>) -> Result<Exit> {
        self.execute(Command::Apply { plan: self.plan(operand)?, event: event.into() })
    }

    /// Prints a report, delivers its notices, and asks what it offers.
    pub fn conclude(&self, report: &Report) -> Result<Exit> {
        self.print(report)?;
        let change = match &report.body {
            ReportBody::Change(change) if !report.dry_run => change,
            _ => return self.deliver(report, &[]).map(|_| Exit::Done),
        };
        match change.offer.as_ref().filter(|_| self.interactive) {
            Some(offer) => {
                self.deliver(report, &offer.choices)?;
                self.ask(change, offer)
            }
            None => {
                self.deliver(report, &change.next)?;
                if !self.global.json {
                    terminal::print(&render::next(&change.next))?;
                }
                Ok(if change.decision.reached_limit { Exit::Stuck } else { Exit::Done })
            }
        }
    }

    /// Prints `text`, or with `--json` the document.
    pub fn print_either(&self, text: &str, document: &impl Serialize) -> Result<()> {
        match self.global.json {
            true => terminal::print_json(document),
            false => terminal::print(text).map(drop),
        }
    }

    /// Prints text of planward's own, or with `--json` a document that has it under `key`.
    pub fn print_text(&self, key: &str, text: &str) -> Result<Exit> {
        self.print_either(text, &serde_json::json!({ key: text })).map(|()| Exit::Done)
    }

    fn print(&self, report: &Report) -> Result<()> {
        if self.global.json {
            return terminal::print_json(report);
        }
        terminal::print(&render::report(report))?;
        terminal::eprint(&render::warnings(&report.warnings));
        Ok(())
    }

    /// Delivers a report's notices and acknowledges them. `shown_next` are choices that follow anyway.
    /// Returns whether all of that worked; what did not has had its warning.
    pub fn deliver(&self, report: &Report, shown_next: &[Choice]) -> Result<bool> {
        if report.deliver.is_empty() || report.dry_run || channels::is_sending() {
            return Ok(true);
        }
        let mut sent = self.channels()?.send(&report.deliver, |notices| match self.global.json {
            true => Ok(terminal::try_eprint(&render::notices(notices, &[]))),
            false => terminal::print(&render::notices(notices, shown_next)),
        })?;
        forge::close_superseded(self, report, &mut sent)?;
        if !sent.receipts.is_empty() {
            sent.warnings.extend(self.acknowledge(sent.receipts));
        }
        terminal::eprint(&render::warnings(&sent.warnings));
        Ok(sent.warnings.is_empty())
    }

    /// The command has done its work by now, so a failure here is only a warning of a repeated notice.
    fn acknowledge(&self, ids: Vec<String>) -> Vec<String> {
        match self.run(Command::Acknowledge { ids }) {
            Ok(report) => report.warnings,
            Err(error) => vec![format!("these notices will be sent again: {error}")],
        }
    }

    /// Asks until a choice has worked, or the person gives up.
    fn ask(&self, change: &ChangeReport, offer: &Offer) -> Result<Exit> {
        let at_limit = |exit| if change.decision.reached_limit { exit } else { Exit::Done };
        loop {
            let Some(choice) = prompt::offer(offer) else {
                terminal::print(&render::next(&change.next))?;
                return Ok(at_limit(Exit::Stuck));
            };
            let Some(event) = choice.event.clone() else { return Ok(at_limit(Exit::Aborted)) };
            match self.run(Command::Apply { plan: Some(offer.plan.clone()), event: event.into() }) {
                Ok(report) => return self.conclude(&report),
                Err(error) => terminal::eprint(&render::error(&error)),
            }
        }
    }
}

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Different on every call, in every process.
pub fn nonce() -> String {
    format!("{:016x}", RandomState::new().hash_one(std::process::id()))
}

fn actor() -> String {
    let of_run =
        variable("PLANWARD_ROLE").and(variable("PLANWARD_PLAN")).map(|plan| format!("agent of {plan}"));
    of_run
        .or_else(|| ["PLANWARD_ACTOR", "LOGNAME", "USER"].into_iter().find_map(variable))
        .or_else(|| Some(User::from_uid(getuid()).ok()??.name))
        .unwrap_or_else(|| format!("user {}", getuid()))
}

fn absolute(dir: &Path) -> Result<String> {
    let unusable = |cause: &dyn std::fmt::Display| {
        let message = format!("cannot work in {}: {cause}", dir.display());
        Error::new(ErrorCode::InvalidInput, message, "Name a folder of the repository with -C.")
    };
    let path = fs::canonicalize(dir).map_err(|cause| unusable(&cause))?;
    if !path.is_dir() {
        return Err(unusable(&"it is not a folder"));
    }
    path.into_os_string().into_string().map_err(|_| unusable(&"its path is not UTF-8"))
}
