use planward_core::{Command, ErrorCode, EventKind, ReportBody, Result, RunEvent, RunStatus};

use super::limits::Limits;
use super::supervise::supervise;
use crate::exit::Exit;
use crate::session::Session;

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

/// Take up an abandoned, stale or paused plan again, or go on with its last run
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  planward resume login\n  planward resume --max-cost 40")]
pub struct Resume {
    /// The plan to resume [default: the current one]
    #[arg(value_name = "PLAN")]
    name: Option<String>,
    #[command(flatten)]
    limits: Limits,
}

impl Resume {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let session = &self.limits.session(session);
        let (plan, event) = (session.plan(self.name.clone())?, RunEvent::Resume(self.limits.changes()));
        // A run whose process was killed has yet to be told so, which a dry run does not do.
        let is_interrupted = || {
            let shown = session.host.run(Command::Show { plan: plan.clone() }).map(|report| report.body);
            matches!(shown, Ok(ReportBody::Plan(shown)) if shown.standing.run == Some(RunStatus::Interrupted))
        };
        match session.host.try_out(Command::Run { plan: plan.clone(), event: event.clone() }) {
            Err(error) if !is_interrupted() => match error.code {
                // A plan that only the remote has is unknown to a run.
                ErrorCode::EventNotAllowed | ErrorCode::Locked | ErrorCode::PlanNotFound
                    if !self.limits.has_budget() =>
                {
                    session.apply(self.name, EventKind::Resume {})
                }
                _ => Err(error),
            },
            _ => supervise(session, plan, event),
        }
    }
}
