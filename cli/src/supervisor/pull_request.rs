//! The pull request of a completed plan, whose branch the run has pushed.

use planward_core::{Command, EventKind, Plan, Policy, Result, RunReport, plain_text};

use crate::forge::{Forge, NewPullRequest};
use crate::render::words;
use crate::session::Session;

/// Forges limit a description's length.
const LISTED_TASKS: usize = 100;

/// Opens it and links it to the plan. Returns a sentence that says so.
pub fn open(session: &Session, policy: &Policy, plan: &mut Plan, report: &RunReport) -> Result<String> {
    let tasks = plan.tasks.iter().take(LISTED_TASKS);
    let tasks = tasks.map(|task| plain_text(&format!("{}: {} {}", task.status, task.id, task.title)));
    // Indented, the titles stay text, and can neither mention people nor close issues.
    let tasks: String = tasks.map(|task| format!("    {task}\n")).collect();
    let pull = Forge::required(session)?.open_pull_request(&NewPullRequest {
        branch: plan.git_branch.clone().unwrap_or_default(),
        base: policy.base.clone().unwrap_or_default(),
        title: plain_text(plan.title.as_ref().unwrap_or(&plan.name)),
        body: format!("Tasks: {}.\n\n{tasks}", words::breakdown(report.summary)),
    })?;
    let event = EventKind::LinkPullRequest { number: pull.number }.into();
    session.run(Command::Apply { plan: Some(plan.id.clone()), event })?;
    plan.pr_number = Some(pull.number);
    plan.pr_branch = Some(pull.branch);
    Ok(format!("Pull request #{} is open: {}", pull.number, pull.url))
}
