use planward_core::{ArchiveRequest, EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Tag a plan's branch and save its uncommitted work, then delete the branch
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward archive --reason 'something more urgent came up'
  planward archive login --retention 180days --dry-run")]
pub struct Archive {
    /// The plan to archive [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// Why, for the archive and the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    /// How long to keep the archive, such as 180days [default: by the plan's state]
    #[arg(long, value_name = "PERIOD", value_parser = super::values::days)]
    retention: Option<u32>,
}

impl Archive {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut request = ArchiveRequest::default();
        request.reason = self.reason;
        request.retention_days = self.retention;
        session.apply(self.name, EventKind::Archive(request))
    }
}
