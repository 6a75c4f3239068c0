//! Beginning a plan again, and the pull request that this supersedes.

use planward_core::{EventKind, Result};

use crate::exit::Exit;
use crate::session::Session;

/// Begin a plan again on a new branch, and plan it afresh
///
/// The old branch is archived, its pull request is closed as superseded, every task is pending again, and
/// the cached plan moves to the trash.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  planward replan\n  planward replan login --dry-run")]
pub struct Replan {
    /// The plan to replan [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Replan {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.apply(self.name, EventKind::Replan {})
    }
}

/// Begin a plan again on a new branch, and keep its cached plan
///
/// The old branch is archived, its pull request is closed as superseded, and every task is pending again.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward restart login")]
pub struct Restart {
    /// The plan to restart [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Restart {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.apply(self.name, EventKind::Restart {})
    }
}

/// Tie a pull request to a plan
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward pr link 42 --plan login")]
pub struct Pr {
    #[command(subcommand)]
    action: PrAction,
}

#[derive(clap::Subcommand)]
enum PrAction {
    /// Record the plan's pull request, for a replan or a restart to close
    Link {
        #[arg(value_parser = |text: &str| text.trim_start_matches('#').parse::<u32>())]
        number: u32,
    },
}

impl Pr {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let PrAction::Link { number } = self.action;
        session.apply(None, EventKind::LinkPullRequest { number })
    }
}
