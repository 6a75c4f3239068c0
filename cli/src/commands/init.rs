use planward_core::{Command, ReportBody, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Write a first planward.toml, from the branches that are here
///
/// It takes agents' branches for plans and protects long-lived ones. At a terminal it asks first.
/// It never overwrites a file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward init
  planward init --dry-run
  planward init --branches 'feature/*'")]
pub struct Init {}

impl Init {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let report = session.host.run(Command::Init {})?;
        let exit = session.conclude(&report)?;
        let is_declined =
            matches!(&report.body, ReportBody::Init(init) if !init.is_written && !report.dry_run);
        Ok(if is_declined { Exit::Aborted } else { exit })
    }
}
