use clap::ValueEnum;
use planward_core::{Command, ReportBody, ReportFormat, Result};

use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

/// Show what a plan's runs have come to: what needs you, and each task's attempts, time and cost
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward report
  planward report login --format html > report.html
  planward report login --json")]
pub struct Report {
    /// The plan to report on [default: the current or the only one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// `html` is one page, with transcripts and diffs [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
}

impl Report {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let format = match self.format {
            Some(Format::Html) => Some(ReportFormat::Html),
            Some(Format::Markdown) => Some(ReportFormat::Markdown),
            None if session.global.json => None,
            Some(Format::Text) | None => Some(ReportFormat::Text),
        };
        let report = session.host.run(Command::Report { plan: session.plan(self.name)?, format })?;
        let (ReportBody::Work(work), false) = (&report.body, session.global.json) else {
            return session.conclude(&report);
        };
        let document = work.document.as_deref().unwrap_or_default();
        match format {
            Some(ReportFormat::Text) => terminal::print(&render::work::with_headings(document))?,
            _ => terminal::print(document)?,
        };
        terminal::eprint(&render::warnings(&report.warnings));
        Ok(Exit::Done)
    }
}
