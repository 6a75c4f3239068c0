//! The tools that look at plans, and those that do what a person decides.

use planward_core::{
    ArchiveRequest, ChangeReport, CleanupReport, CleanupRequest, Command, Error, ErrorCode, EventKind,
    PlanReport, Report, ReportBody, Result, RunStatus, StatusReport, UndoReport, UndoRequest, WorkReport,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Server;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// The plan to show in full. Without it, all are listed.
    plan: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Plans {
    All(Box<StatusReport>),
    One(Box<PlanReport>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhichPlan {
    /// The plan's name. Without it, the current branch's plan, or the only one.
    plan: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Retry {
    /// The plan's name. Without it, the current branch's plan.
    plan: Option<String>,
    /// A task's id, such as `1.2`. Give this or `phase`.
    task: Option<String>,
    /// A phase's number or name.
    phase: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Skip {
    /// The plan's name. Without it, the current branch's plan.
    plan: Option<String>,
    /// A task's id, such as `1.2`. Give this or `phase`.
    task: Option<String>,
    /// A phase's number or name. Its check is waived too.
    phase: Option<String>,
    /// Why, for the record and the log.
    reason: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    /// The plan's name.
    plan: String,
    /// Why, for the archive and the log.
    reason: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Recover {
    /// A plan's name, for its newest archive, or an archive's tag.
    plan: String,
    /// Another name to recover it under.
    as_name: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    /// Look at this plan alone.
    plan: Option<String>,
    /// Include linked worktrees.
    #[serde(default)]
    worktrees: bool,
}

impl Server {
    pub fn status(&mut self, Status { plan }: Status) -> Result<Plans> {
        let command = if plan.is_some() { Command::Show { plan } } else { Command::Status {} };
        Ok(match self.read(self.host.run(command)?) {
            ReportBody::Status(all) => Plans::All(Box::new(all)),
            ReportBody::Plan(one) => Plans::One(one),
            _ => unreachable!("a status is of all plans or of one"),
        })
    }

    pub fn report(&mut self, WhichPlan { plan }: WhichPlan) -> Result<WorkReport> {
        match self.read(self.host.run(Command::Report { plan: self.plan(plan), format: None })?) {
            ReportBody::Work(work) => Ok(*work),
            _ => unreachable!("`report` has a report of work"),
        }
    }

    pub fn cleanup_preview(&mut self, Preview { plan, worktrees }: Preview) -> Result<CleanupReport> {
        let mut request = CleanupRequest::default();
        (request.plan, request.worktrees) = (plan, worktrees);
        self.host.add_pull_requests(&mut request)?;
        match self.read(self.host.cleanup(request)?) {
            ReportBody::Cleanup(found) => Ok(found),
            _ => unreachable!("a cleanup has its own report"),
        }
    }

    pub fn retry(&mut self, Retry { plan, task, phase }: Retry) -> Result<ChangeReport> {
        let event = match (task, phase) {
            (Some(task), None) => EventKind::RetryTask { task },
            (None, Some(phase)) => EventKind::RetryPhase { phase },
            _ => return Err(no_target()),
        };
        self.decide("retry", plan, event)
    }

    pub fn skip(&mut self, Skip { plan, task, phase, reason }: Skip) -> Result<ChangeReport> {
        let event = match (task, phase) {
            (Some(task), None) => EventKind::SkipTask { task, reason },
            (None, Some(phase)) => EventKind::SkipPhase { phase, reason },
            _ => return Err(no_target()),
        };
        self.decide("skip", plan, event)
    }

    pub fn archive(&mut self, Archive { plan, reason }: Archive) -> Result<ChangeReport> {
        let mut request = ArchiveRequest::default();
        request.reason = reason;
        self.decide("archive", Some(plan), EventKind::Archive(request))
    }

    pub fn recover(&mut self, Recover { plan, as_name }: Recover) -> Result<ChangeReport> {
        self.check_no_work("recover")?;
        self.run(Command::Recover { plan, as_name }).map(change)
    }

    pub fn undo(&mut self, request: UndoRequest) -> Result<UndoReport> {
        self.check_no_work("undo")?;
        match self.run(Command::Undo(request))?.body {
            ReportBody::Undo(undone) => Ok(undone),
            _ => unreachable!("`undo` has its own report"),
        }
    }

    /// A tool that only reads sends no notices either.
    fn read(&mut self, report: Report) -> ReportBody {
        self.warnings.extend(report.warnings);
        report.body
    }

    fn decide(&mut self, tool: &str, plan: Option<String>, event: EventKind) -> Result<ChangeReport> {
        self.check_no_work(tool)?;
        let plan = self.plan(plan);
        // The caller may be the agent of that run: Codex does not pass its environment on to a server.
        if let Ok(ReportBody::Plan(shown)) =
            self.host.run(Command::Show { plan: plan.clone() }).map(|shown| shown.body)
            && shown.standing.run == Some(RunStatus::Running)
        {
            return Err(for_a_person(tool, &shown.plan.name));
        }
        self.run(Command::Apply { plan, event: event.into() }).map(change)
    }

    /// An agent that could lift its own limits would have none.
    fn check_no_work(&self, tool: &str) -> Result<()> {
        self.work.unfinished_plan().map_or(Ok(()), |plan| Err(for_a_person(tool, plan)))
    }
}

fn for_a_person(tool: &str, plan: &str) -> Error {
    Error::new(
        ErrorCode::EventNotAllowed,
        format!("plan {plan} is an agent's work, and an agent settles only its own task"),
        format!("Leave that to a person, who can run `planward {tool}` at a terminal."),
    )
}

fn change(report: Report) -> ChangeReport {
    let ReportBody::Change(change) = report.body else { unreachable!("the command changes a plan") };
    *change
}

fn no_target() -> Error {
    Error::new(ErrorCode::InvalidInput, "neither one task nor one phase is named", "Give `task` or `phase`.")
}
