use planward_core::{EventKind, Result, Timestamp};

use crate::exit::Exit;
use crate::session::Session;

/// Exempt a plan from cleanup
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  planward pin login\n  planward pin login --until 2027-06-01")]
pub struct Pin {
    /// The plan to pin [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    /// When the pin ends [default: never]
    #[arg(long, value_name = "DATE", value_parser = crate::global::time)]
    until: Option<Timestamp>,
}

impl Pin {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.apply(self.name, EventKind::Pin { until: self.until })
    }
}

/// Let cleanup handle a pinned plan again
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward unpin login")]
pub struct Unpin {
    /// The plan to unpin [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Unpin {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.apply(self.name, EventKind::Unpin {})
    }
}
