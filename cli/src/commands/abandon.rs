use planward_core::{Disposition, EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Give a plan up, and archive, keep or delete its branch
///
/// With no choice given, this asks at a terminal, and elsewhere archives.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward abandon --archive --reason 'requirements changed'
  planward abandon login --keep
  planward abandon login --delete --confirm-name login")]
pub struct Abandon {
    /// The plan to abandon [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// Tag the branch and save its uncommitted work, then delete it
    #[arg(long, group = "disposition")]
    archive: bool,
    /// Leave the branch where it is
    #[arg(long, group = "disposition")]
    keep: bool,
    /// Delete the branch, with only a short-lived backup
    #[arg(long, group = "disposition")]
    delete: bool,
    /// Why, for the archive and the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    /// How long to keep the archive, such as 180days [default: by the work done]
    #[arg(long, value_name = "PERIOD", value_parser = crate::args::days, conflicts_with_all = ["keep", "delete"])]
    retention: Option<u32>,
    /// The plan's name, which deleting substantial work needs
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    confirm_name: Option<String>,
}

impl Abandon {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let flags = [
            (self.archive, Disposition::Archive),
            (self.keep, Disposition::Keep),
            (self.delete, Disposition::Delete),
        ];
        let mut abandon = planward_core::Abandon::default();
        abandon.disposition =
            flags.into_iter().find_map(|(is_set, disposition)| is_set.then_some(disposition));
        abandon.reason = self.reason;
        abandon.retention_days = self.retention;
        abandon.confirm_name = self.confirm_name;
        session.apply(self.name, EventKind::Abandon(abandon))
    }
}
