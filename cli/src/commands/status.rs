use planward_core::{Command, ReportBody, Result};

use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

/// List every plan, or show one in full
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward status
  planward status login --json
  planward status --branches 'claude/*' --branches 'codex/*'")]
pub struct Status {
    /// The plan to show
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Status {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if let plan @ Some(_) = session.plan(self.name)? {
            return session.execute(Command::Show { plan });
        }
        let report = session.host.run(Command::Status {})?;
        let exit = session.conclude(&report)?;
        if let (ReportBody::Status(status), false) = (&report.body, session.global.json) {
            terminal::print(&render::cleanup_hint(status, &session.global.branches))?;
        }
        Ok(exit)
    }
}
