use clap::ValueHint;
use planward_core::{Command, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Show the tasks that planward reads in a plan file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward inspect docs/plans/login.md
  planward inspect docs/plan-outputs/login/status.json --json")]
pub struct Inspect {
    /// A plan file; it need not be in a repository
    #[arg(value_hint = ValueHint::FilePath)]
    file: String,
}

impl Inspect {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.execute(Command::Inspect { file: self.file })
    }
}
