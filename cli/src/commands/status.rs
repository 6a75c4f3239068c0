use planward_core::{Command, Result};

use crate::exit::Exit;
use crate::session::Session;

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
        session.execute(match session.plan(self.name)? {
            None => Command::Status {},
            plan => Command::Show { plan },
        })
    }
}
