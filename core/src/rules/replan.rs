//! Beginning a plan again: a new attempt, on a new branch, with every counter cleared.

use super::transition::Transition;
use super::{branches, checks, lifecycle, outbox, tasks};
use crate::formats::names;
use crate::model::{
    Abandon, Action, AuditEntry, Breaker, ClosePullRequest, Disposition, EventKind, NoticeKind, Plan,
    PlanState,
};

/// What planning leaves in a plan's output folder.
pub(crate) const ARTEFACTS: [&str; 5] =
    ["plan/plan.md", "plan/context.json", "plan/prd.json", "context.json", "prd.json"];
const BRANCH_MARK: &str = "-attempt-";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Planning {
    Afresh,
    Kept,
}

pub(super) fn begin_again(change: &mut Transition<'_>, planning: Planning) {
    let (policy, now) = (change.policy, change.now);
    let mut superseded = change.plan.clone();
    let archiving = EventKind::Abandon(supersede(change.plan)).into();
    let archiving = lifecycle::apply(&mut superseded, policy, &archiving, now);
    change.decision.actions.extend(archiving.into_iter().flat_map(|decision| decision.actions));

    reset(change.plan);
    change.plan.attempt = change.plan.attempt.saturating_add(1);
    change.plan.git_branch = next_branch(change.plan, |_| false);
    // `settle` goes on to make it active if it has a branch.
    change.enter(PlanState::Created, None);
    if let Some(branch) = change.plan.git_branch.clone() {
        change.act(Action::StartBranch { branch });
    }
    if planning == Planning::Afresh {
        let plan = &mut *change.plan;
        plan.replan_attempt = plan.replan_attempt.saturating_add(1);
        plan.needs_planning = true;
        let entry = lifecycle::audit(plan, "replan_attempt", change.actor, now);
        let subject = Some(plan.replan_attempt.to_string());
        change.decision.audit.push(AuditEntry { subject, to: None, ..entry });
        change.act(Action::TrashArtefacts { paths: ARTEFACTS.map(String::from).into() });
    }
    close_pull_request(change, planning);
}

/// What becomes of the attempt that the next one replaces.
pub(crate) fn supersede(plan: &Plan) -> Abandon {
    let reason = Some(format!("Superseded by attempt {}", plan.attempt.saturating_add(1)));
    Abandon { disposition: Some(Disposition::Archive), reason, ..Abandon::default() }
}

/// The branch for the plan's attempt, named after the one before.
pub(crate) fn next_branch(plan: &Plan, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    let branch = plan.git_branch.as_deref()?;
    let is_numbers = |text: &str| text.split('-').all(|part| part.parse::<u32>().is_ok());
    let stem = branch.rsplit_once(BRANCH_MARK).filter(|(_, number)| is_numbers(number));
    let wanted = branches::with_suffix(
        stem.map_or(branch, |(stem, _)| stem),
        &format!("{BRANCH_MARK}{}", plan.attempt),
    );
    Some(names::first_free(&wanted, is_taken))
}

fn reset(plan: &mut Plan) {
    plan.tasks.iter_mut().for_each(tasks::reset);
    checks::reset_all(plan);
    (plan.next_task, plan.failure_info, plan.abandonment) = (None, None, None);
    plan.breaker = Breaker::default();
    let outdated =
        [NoticeKind::TaskLimit, NoticeKind::RepairLimit, NoticeKind::BreakerOpen, NoticeKind::Completed];
    outbox::withdraw(plan, &outdated);
}

/// The comment holds no text of the user's, which a forge would read as Markdown and mentions.
fn close_pull_request(change: &mut Transition<'_>, planning: Planning) {
    let branch = change.plan.pr_branch.take();
    let Some(number) = change.plan.pr_number.take() else { return };
    let cause = if planning == Planning::Afresh { "replanned" } else { "restarted" };
    let comment = format!(
        "This pull request is superseded: its plan was {cause}, and attempt {} takes its place.",
        change.plan.attempt
    );
    let superseded_at = change.now;
    let close =
        |id| Action::ClosePullRequest(ClosePullRequest { id, number, branch, comment, superseded_at });
    let action = outbox::post_action(change.plan, close);
    change.act(action);
}

pub(super) fn link(change: &mut Transition<'_>, number: u32) {
    change.subject = Some(number.to_string());
    change.plan.pr_number = Some(number);
    change.plan.pr_branch.clone_from(&change.plan.git_branch);
}
