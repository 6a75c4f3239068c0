use planward_core::{Command, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Show the policy in force, and where each value comes from
///
/// To change a value, set it in planward.toml at the root of the repository.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward config --json")]
pub struct Config {}

impl Config {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.execute(Command::Config {})
    }
}
