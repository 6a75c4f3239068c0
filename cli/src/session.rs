//! What every subcommand shares: running a command of the core, and acting on its report.

use planward_core::{
    ChangeReport, Choice, Command, Error, ErrorCode, Event, Offer, Report, ReportBody, Result,
};
use serde::Serialize;

use crate::console::Terminal;
use crate::exit::Exit;
use crate::global::Global;
use crate::host::channels::Local;
use crate::host::{Host, Options, forge, variable};
use crate::render;
use crate::terminal::style::{PLAIN, line};
use crate::terminal::{self, prompt};

pub struct Session {
    pub global: Global,
    pub host: Host,
}

impl Session {
    pub fn new(global: Global) -> Self {
        let options = Options { interactive: !global.json && terminal::is_attended(), ..global.options() };
        Self { global, host: Host::new(options, Terminal::default()) }
    }

    /// Whether a person can answer prompts.
    pub fn is_interactive(&self) -> bool {
        self.host.options.interactive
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

    /// Runs a command and concludes it.
    pub fn execute(&self, command: Command) -> Result<Exit> {
        self.conclude(&self.host.run(command)?)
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
        match change.offer.as_ref().filter(|_| self.is_interactive()) {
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
        let print = |notices: &[_]| match self.global.json {
            true => Ok(terminal::try_eprint(&render::notices(notices, &[]))),
            false => terminal::print(&render::notices(notices, shown_next)),
        };
        let Some(mut sent) = self.host.send_notices(report, Local::Everything(&print))? else {
            return Ok(true);
        };
        let closed = forge::close_superseded(&self.host, report, &mut sent);
        if !self.global.json {
            terminal::print(&closed.iter().map(|sentence| line(PLAIN, sentence)).collect::<String>())?;
        }
        let warnings = self.host.acknowledge(sent);
        terminal::eprint(&render::warnings(&warnings));
        Ok(warnings.is_empty())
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
            match self.host.run(Command::Apply { plan: Some(offer.plan.clone()), event: event.into() }) {
                Ok(report) => return self.conclude(&report),
                Err(error) => terminal::eprint(&render::error(&error)),
            }
        }
    }
}
