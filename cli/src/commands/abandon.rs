use planward_core::{Disposition, EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

const OTHER_WAYS: [&str; 3] = ["archive", "keep", "delete"];

/// Give a plan up, and archive, keep, delete or salvage its branch
///
/// With no choice given, this asks at a terminal, and elsewhere archives.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  planward abandon --archive --reason 'requirements changed'
  planward abandon login --keep
  planward abandon login --salvage --tasks 1.1,1.2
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
    /// Copy its good work to a new branch, <branch>-v2, then archive it
    #[arg(long, group = "disposition")]
    salvage: bool,
    /// The tasks to salvage [default: all that are completed]
    #[arg(long, value_name = "IDS", value_delimiter = ',', requires = "salvage", conflicts_with_all = OTHER_WAYS)]
    tasks: Option<Vec<String>>,
    /// Leave out the commits of no task, such as a spec or a repair
    #[arg(long, requires = "salvage", conflicts_with_all = OTHER_WAYS)]
    tasks_only: bool,
    /// Why, for the archive and the log
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    /// How long to keep the archive, such as 180days [default: by the work done]
    #[arg(long, value_name = "PERIOD", value_parser = super::values::days, conflicts_with_all = ["keep", "delete"])]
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
            (self.salvage, Disposition::Salvage),
        ];
        let mut abandon = planward_core::Abandon::default();
        abandon.disposition =
            flags.into_iter().find_map(|(is_set, disposition)| is_set.then_some(disposition));
        abandon.reason = self.reason;
        abandon.retention_days = self.retention;
        abandon.confirm_name = self.confirm_name;
        abandon.tasks = self.tasks.map(|ids| ids.iter().map(|id| id.trim().to_owned()).collect());
        abandon.tasks_only = self.tasks_only;
        session.apply(self.name, EventKind::Abandon(abandon))
    }
}
