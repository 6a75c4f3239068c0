use planward_core::{Command, Error, ErrorCode, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Bring an archived plan back: its branch, its tasks and its uncommitted work
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward recover --list
  planward recover login
  planward recover archive/abandoned-login-2 --as login-old")]
pub struct Recover {
    /// A plan, for its newest archive, or an archive's tag
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// List what can be recovered
    #[arg(long, conflicts_with_all = ["name", "as_name"])]
    list: bool,
    /// Recover it under another name
    #[arg(long = "as", value_name = "NAME")]
    as_name: Option<String>,
}

impl Recover {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if self.list {
            return session.execute(Command::Archives {});
        }
        let plan = session.plan(self.name)?.ok_or_else(|| {
            let hint = "Name a plan or a tag. `planward recover --list` shows them.";
            Error::new(ErrorCode::Usage, "no archive is named", hint)
        })?;
        session.execute(Command::Recover { plan, as_name: self.as_name })
    }
}
