use clap::ValueHint;
use planward_core::{Command, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Make a plan from a plan file, or from the current branch
///
/// On a branch other than the base, the plan adopts that branch. On the base, it waits for `start`.
/// A spec adopts the branch of its name, if there is one.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward add docs/plans/login.md
  planward add specs/001-search/tasks.md --name search")]
pub struct Add {
    /// The file that holds the plan's tasks
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<String>,
    /// The plan's name [default: its branch's, file's or folder's]
    #[arg(long)]
    name: Option<String>,
}

impl Add {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.execute(Command::Add {
            file: self.file,
            name: self.name.or_else(|| session.global.plan.clone()),
        })
    }
}
