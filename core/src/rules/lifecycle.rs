//! The seven states, and the one function that takes a plan through them.

use super::transition::{Transition, enter};
use super::{admission, archive_record, branches, checks, decisions, idle, next, replan, tasks, waits};
use crate::formats::names;
use crate::model::{
    Action, AuditEntry, Breaker, Decision, Event, EventKind, FailureType, Pin, Plan, PlanState, Policy,
    Result, Summary, Timestamp, Verdict,
};
use crate::notices;

pub(crate) use super::admission::allowed;

/// How many event ids a plan remembers.
const RECENT_EVENT_IDS: usize = 64;

pub(crate) fn apply(plan: &mut Plan, policy: &Policy, event: &Event, now: Timestamp) -> Result<Decision> {
    // Stored text cannot hold a NUL, so the id is compared in the form in which it is stored.
    let id = event.id.as_ref().map(|id| id.replace('\0', "\u{fffd}"));
    if id.as_ref().is_some_and(|id| plan.recent_event_ids.contains(id)) {
        let verdict = next::after_repeat(plan, &event.kind);
        return Ok(conclude(plan, policy, now, Decision { verdict, duplicate: true, ..Decision::default() }));
    }
    admission::check(plan, policy, event, now)?;
    if let EventKind::CheckIdle { active_at } = event.kind
        && !idle::is_due(plan, policy, active_at, now)
    {
        return Ok(conclude(plan, policy, now, Decision::default()));
    }

    let from = plan.state;
    // Work that was finished before the plan was put away is no news when it comes back.
    let was_completed = is_done(plan);
    plan.revise();
    remember(plan, id);
    let actor = event.actor.as_deref().unwrap_or(decisions::NO_ACTOR);
    let mut change =
        Transition { plan, policy, now, actor, decision: Decision::default(), subject: None, reason: None };
    decisions::note(&mut change, &event.kind, dispatch);
    settle(change.plan, now);
    if change.plan.state == PlanState::Completed && !was_completed {
        change.notify(notices::completed(change.plan, now));
    }

    let Transition { plan, mut decision, subject, reason, .. } = change;
    decision.audit.insert(
        0,
        AuditEntry {
            subject,
            from: Some(from),
            reason,
            ..audit(plan, &names::snake_case(event.kind.name()), actor, now)
        },
    );
    Ok(conclude(plan, policy, now, decision))
}

/// An entry for something that left `plan` as it now is.
pub(crate) fn audit(plan: &Plan, event: &str, actor: &str, now: Timestamp) -> AuditEntry {
    AuditEntry {
        time: now,
        actor: actor.into(),
        plan: plan.name.clone(),
        plan_id: plan.id.clone(),
        event: event.into(),
        to: Some(plan.state),
        ..AuditEntry::default()
    }
}

fn dispatch(change: &mut Transition<'_>, event: &EventKind) {
    let was_stale = change.plan.state == PlanState::Stale;
    // Archiving must still see that the plan was stale.
    if !matches!(event, EventKind::CheckIdle { .. } | EventKind::Archive(_)) {
        idle::wake(change.plan, change.now);
    }
    match event {
        EventKind::Start {} => start(change),
        EventKind::TaskStarted { task } => tasks::start(change, task),
        EventKind::TaskCompleted { task } => tasks::complete(change, task),
        EventKind::TaskFailed { task, error } => tasks::fail(change, task, error),
        EventKind::RequireChecks { phases } => checks::require(change, phases),
        EventKind::PhasePassed { phase } => checks::pass(change, phase),
        EventKind::PhaseFailed { phase, error, command } => {
            checks::fail(change, phase, error, command.as_deref())
        }
        EventKind::ProviderUnavailable { wait } => waits::begin(change, wait),
        EventKind::SkipTask { task, reason } => tasks::skip(change, task, reason.as_deref()),
        EventKind::SkipPhase { phase, reason } => tasks::skip_phase(change, phase, reason.as_deref()),
        EventKind::RetryTask { task } => tasks::undo(change, task, tasks::Then::Retry),
        EventKind::RetryPhase { phase } => tasks::undo_phase(change, phase, tasks::Then::Retry),
        EventKind::RollbackTask { task } => tasks::undo(change, task, tasks::Then::Wait),
        EventKind::RollbackPhase { phase } => tasks::undo_phase(change, phase, tasks::Then::Wait),
        EventKind::Resume {} => resume(change, was_stale),
        EventKind::Replan {} => replan::begin_again(change, replan::Planning::Afresh),
        EventKind::Restart {} => replan::begin_again(change, replan::Planning::Kept),
        EventKind::Planned {} => change.plan.needs_planning = false,
        EventKind::LinkPullRequest { number } => replan::link(change, *number),
        EventKind::Abandon(request) => archive_record::abandon(change, request),
        EventKind::Archive(request) => archive_record::archive(change, request),
        EventKind::Recover {} => archive_record::recover(change),
        EventKind::Pin { until } => change.plan.pin = Some(Pin { pinned_at: change.now, until: *until }),
        EventKind::Unpin {} => change.plan.pin = None,
        EventKind::CheckIdle { active_at } => idle::check(change, *active_at),
    }
}

fn start(change: &mut Transition<'_>) {
    let Transition { plan, policy, .. } = change;
    let branch = plan.git_branch.get_or_insert_with(|| branches::for_plan(policy, &plan.name)).clone();
    change.act(Action::StartBranch { branch });
}

fn resume(change: &mut Transition<'_>, was_stale: bool) {
    change.plan.breaker = Breaker::default();
    if change.plan.state == PlanState::Abandoned && !was_stale {
        reopen(change);
    }
}

/// Back to work after being abandoned or archived. The counters stay, so that this earns no further attempts.
pub(super) fn reopen(change: &mut Transition<'_>) {
    change.plan.abandonment = None;
    change.plan.failure_info = None;
    change.enter(PlanState::Active, None);
}

/// Brings the summary and the state of a plan at work in line with its tasks and checks.
pub(crate) fn settle(plan: &mut Plan, now: Timestamp) {
    plan.summary = Summary::of(&plan.tasks);
    let Summary { total, pending, .. } = plan.summary;
    let is_done = is_done(plan);
    let state = match plan.state {
        PlanState::Abandoned | PlanState::Stale | PlanState::Archived => return,
        _ if is_done => PlanState::Completed,
        _ if plan.failure_info.is_some() => PlanState::Failed,
        PlanState::Created if pending == total && plan.git_branch.is_none() => PlanState::Created,
        _ => PlanState::Active,
    };
    if is_done {
        plan.failure_info = None;
    }
    let reason = plan.failure_info.as_ref().map(|failure| match failure.failure_type {
        FailureType::Task => notices::task_failure(failure),
        FailureType::Verification => notices::check_failure(failure),
    });
    if state != plan.state {
        enter(plan, state, reason, now);
    } else if reason.is_some() {
        plan.state_reason = reason;
    }
}

fn is_done(plan: &Plan) -> bool {
    plan.summary.total > 0 && plan.summary.open() == 0 && checks::all_cleared(plan)
}

fn remember(plan: &mut Plan, id: Option<String>) {
    plan.recent_event_ids.extend(id);
    let excess = plan.recent_event_ids.len().saturating_sub(RECENT_EVENT_IDS);
    plan.recent_event_ids.drain(..excess);
}

/// A plan that is stuck or over outranks what the event itself suggested.
fn conclude(plan: &Plan, policy: &Policy, now: Timestamp, decision: Decision) -> Decision {
    let verdict = match plan.working_state() {
        PlanState::Completed | PlanState::Abandoned | PlanState::Archived => Verdict::Stop,
        _ => next::question(plan).unwrap_or(decision.verdict),
    };
    let ask_again_at = idle::next_change(plan, policy, now);
    Decision { verdict, state: plan.state, revision: plan.revision, ask_again_at, ..decision }
}
