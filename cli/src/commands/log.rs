use planward_core::{Command, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Show the audit log: every transition and every destructive step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward log
  planward log login --json | tail -1")]
pub struct Log {
    /// The plan whose entries to show [default: all]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Log {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.execute(Command::Log { plan: session.plan(self.name)? })
    }
}
