//! The pull request of a completed plan, whose branch the run has pushed.

use planward_core::{Command, EventKind, Plan, Policy, ReportBody, ReportFormat, Result, plain_text};

use crate::host::Host;
use crate::host::forge::{Forge, NewPullRequest};

/// Opens it and links it to the plan. Returns a sentence that says so.
pub fn open(host: &Host, policy: &Policy, plan: &mut Plan) -> Result<String> {
    let report =
        host.run(Command::Report { plan: Some(plan.id.clone()), format: Some(ReportFormat::Markdown) })?;
    let ReportBody::Work(work) = report.body else { unreachable!("`report` has a report of work") };
    let pull = Forge::required(host)?.open_pull_request(&NewPullRequest {
        branch: plan.git_branch.clone().unwrap_or_default(),
        base: policy.base.clone().unwrap_or_default(),
        title: plain_text(plan.title.as_ref().unwrap_or(&plan.name)),
        body: work.document.unwrap_or_default(),
    })?;
    let event = EventKind::LinkPullRequest { number: pull.number }.into();
    host.run(Command::Apply { plan: Some(plan.id.clone()), event })?;
    plan.pr_number = Some(pull.number);
    plan.pr_branch = Some(pull.branch);
    Ok(format!("Pull request #{} is open: {}", pull.number, pull.url))
}
