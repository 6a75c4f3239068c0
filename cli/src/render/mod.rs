//! Reports as text for a person. All outside text passes through `paint` or a table cell.

mod archives;
mod change;
pub mod cleanup;
mod config;
mod document;
mod found;
pub mod log;
mod notice;
mod overview;
mod plan;
pub mod run;
mod status;
mod undo;
pub mod watch;
pub mod words;
pub mod work;

use planward_core::{Choice, Error, Report, ReportBody};

use crate::terminal::style::{BAD, COMMAND, PLAIN, STRONG, WARNING, line, paint};
use crate::terminal::table::{Table, cell};

pub use notice::notices;
pub use status::cleanup_hint;

pub fn report(report: &Report) -> String {
    match &report.body {
        ReportBody::Status(status) => status::render(status),
        ReportBody::Plan(plan) => plan::render(plan),
        ReportBody::Document { format, plans } => document::render(*format, plans),
        ReportBody::Found { files } => found::render(files, &report.warnings),
        ReportBody::Change(change) if report.dry_run => change::dry_run(&report.program, change.saved_work),
        ReportBody::Change(change) => change::render(change),
        ReportBody::Init(init) => overview::init(init, report.dry_run),
        ReportBody::Undo(undo) if report.dry_run => undo::dry_run(undo, &report.program),
        ReportBody::Undo(undo) => undo::render(undo),
        ReportBody::Archives { archives } => archives::render(archives),
        ReportBody::Config { base, settings, .. } => config::render(base.as_deref(), settings),
        _ => String::new(),
    }
}

pub fn error(error: &Error) -> String {
    let label = paint(BAD.bold(), format!("error[{}]:", error.code));
    format!("{label} {}{} {}", line(PLAIN, &error.message), paint(STRONG, "hint:"), line(PLAIN, &error.hint))
}

pub fn warnings(warnings: &[String]) -> String {
    let label = paint(WARNING.bold(), "warning:");
    warnings.iter().map(|warning| format!("{label} {}", line(PLAIN, warning))).collect()
}

/// The commands that a person would type next, if any.
pub fn next(choices: &[Choice]) -> String {
    match commands(choices) {
        commands if commands.is_empty() => commands,
        commands => format!("\n{}{commands}", line(STRONG, "Next:")),
    }
}

fn commands(choices: &[Choice]) -> String {
    let mut table = Table::indented();
    for choice in choices {
        if let Some(command) = &choice.command {
            table.row([cell(COMMAND, command), cell(PLAIN, &choice.label)]);
        }
    }
    table.render()
}
