use planward_core::{Command, Result, UndoRequest};

use crate::exit::Exit;
use crate::session::Session;

/// Take back the last command that wrote, or the one with this id in the log
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward undo --dry-run
  planward undo
  planward undo 3f9c02ab --plan login")]
pub struct Undo {
    /// The command's id, as `planward log` shows it [default: the last command]
    #[arg(value_name = "ID")]
    id: Option<String>,
    /// Leave the plans that have changed since, and take back the others
    #[arg(long)]
    partial: bool,
}

impl Undo {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut request = UndoRequest::default();
        request.operation = self.id;
        // Not PLANWARD_PLAN: the last command is the repository's, whoever asks.
        request.plan.clone_from(&session.global.plan);
        request.partial = self.partial;
        session.execute(Command::Undo(request))
    }
}
