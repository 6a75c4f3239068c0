use planward_core::{Command, EventKind, ReportBody, Result, RunEvent, RunStatus};

use crate::exit::Exit;
use crate::session::Session;
use crate::supervisor::Supervisor;

/// Check out a plan's branch, making it if need be
///
/// A plan that is left unfinished is never abandoned for you. At a terminal, this offers to.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward start login")]
pub struct Start {
    /// The plan to start
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Start {
    pub fn run(self, session: &Session) -> Result<Exit> {
        session.apply(self.name, EventKind::Start {})
    }
}

/// Take up an abandoned, stale or paused plan again, or go on with an interrupted run
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward resume login")]
pub struct Resume {
    /// The plan to resume [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
}

impl Resume {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let plan = session.plan(self.name.clone())?;
        match session.run(Command::Show { plan: plan.clone() }).map(|report| report.body) {
            Ok(ReportBody::Plan(shown)) if shown.standing.run == Some(RunStatus::Interrupted) => {
                Supervisor::new(session, plan)?.send(RunEvent::Message { text: "resume".into() })
            }
            _ => session.apply(self.name, EventKind::Resume {}),
        }
    }
}
