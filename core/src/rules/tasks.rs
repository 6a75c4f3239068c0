//! Task events, and the counter that fails a plan when one task keeps failing.

use std::collections::BTreeSet;

use super::transition::Transition;
use super::{breaker, checks};
use crate::formats::redact;
use crate::model::{
    Action, Breaker, CheckStatus, FailureInfo, FailureType, Plan, Policy, Task, TaskStatus, Timestamp,
    Verdict,
};
use crate::notices;
use crate::order::Gather;

pub(super) fn start(change: &mut Transition<'_>, id: &str) {
    let now = change.now;
    let Some(task) = subject(change, id) else { return };
    task.status = TaskStatus::InProgress;
    task.started_at = Some(now);
    task.completed_at = None;
}

pub(super) fn complete(change: &mut Transition<'_>, id: &str) {
    let now = change.now;
    let Some(task) = subject(change, id) else { return };
    task.status = TaskStatus::Completed;
    task.completed_at.get_or_insert(now);
    clear_counter(task);
    change.plan.breaker = Breaker::default();
    close(change.plan, change.policy, id, now);
}

pub(super) fn fail(change: &mut Transition<'_>, id: &str, error: &str) {
    let (now, policy) = (change.now, change.policy);
    let error = redact::error_ends(error);
    let Some(task) = subject(change, id) else { return };
    task.status = TaskStatus::Failed;
    task.completed_at = None;
    task.failure_count = task.failure_count.saturating_add(1);
    task.last_error = Some(error.clone());
    let attempt = task.failure_count.saturating_add(1);
    let failure = is_spent(task, policy).then(|| failure_of(task, now));

    // The breaker goes first, so that its notice does too.
    breaker::count_failure(change, id, &error);
    change.reason = Some(error);
    let Some(failure) = failure else {
        change.decision.verdict = Verdict::Retry { task: id.into(), attempt };
        return;
    };
    change.decision.reached_limit = true;
    let notice = notices::task_limit(change.plan, &failure, now);
    change.plan.failure_info = Some(failure);
    change.notify(notice);
}

/// Whether the task has used up its attempts.
pub(super) fn is_spent(task: &Task, policy: &Policy) -> bool {
    task.failure_count >= policy.failures.task_attempts
}

pub(super) fn skip(change: &mut Transition<'_>, id: &str, reason: Option<&str>) {
    change.reason = reason.map(redact::error_text);
    let reason = change.reason.clone();
    let Some(task) = subject(change, id) else { return };
    task.status = TaskStatus::Skipped;
    task.skip_reason = reason;
    close(change.plan, change.policy, id, change.now);
}

pub(super) fn skip_phase(change: &mut Transition<'_>, phase: &str, reason: Option<&str>) {
    change.reason = reason.map(redact::error_text);
    for task in in_phase(change.plan, phase).filter(|task| task.status.is_open()) {
        task.status = TaskStatus::Skipped;
        task.skip_reason.clone_from(&change.reason);
    }
    checks::restart(change, phase, CheckStatus::Waived);
}

/// What follows once work is undone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    Retry,
    Wait,
}

pub(super) fn undo(change: &mut Transition<'_>, id: &str, then: Then) {
    let Some(task) = subject(change, id) else { return };
    if let Some(phase) = task.phase.clone() {
        checks::outdate(change.plan, &phase);
    }
    let family = with_subtasks(change.plan, &[id.into()]);
    let undone = change.plan.tasks.iter_mut().filter(|task| family.contains(&task.id));
    let ids = undone.map(|task| {
        reset(task);
        task.id.clone()
    });
    let ids = ids.collect();
    review_failure(change.plan, change.policy, change.now);
    revert(change, ids, then);
}

/// A task's work includes that of its subtasks, at any depth.
pub(super) fn with_subtasks(plan: &Plan, ids: &[String]) -> BTreeSet<String> {
    let mut family: BTreeSet<String> = ids.iter().cloned().gather();
    loop {
        let known = family.len();
        for task in &plan.tasks {
            if task.parent.as_ref().is_some_and(|parent| family.contains(parent)) {
                family.insert(task.id.clone());
            }
        }
        if family.len() == known {
            return family;
        }
    }
}

pub(super) fn undo_phase(change: &mut Transition<'_>, phase: &str, then: Then) {
    in_phase(change.plan, phase).for_each(reset);
    let ids = in_phase(change.plan, phase).map(|task| task.id.clone()).collect();
    checks::restart(change, phase, CheckStatus::Pending);
    revert(change, ids, then);
}

fn revert(change: &mut Transition<'_>, tasks: Vec<String>, then: Then) {
    if let (Then::Retry, Some(first)) = (then, tasks.first()) {
        change.plan.next_task = Some(first.clone());
        change.decision.verdict = Verdict::Retry { task: first.clone(), attempt: 1 };
    }
    if let Some(branch) = change.plan.git_branch.clone() {
        change.act(Action::RevertTasks { branch, tasks });
    }
}

/// Keeps a failed plan's cause true: when it is dealt with, the next spent counter takes its place.
pub(super) fn review_failure(plan: &mut Plan, policy: &Policy, now: Timestamp) {
    let Some(failure) = &plan.failure_info else { return };
    let stands = match failure.failure_type {
        FailureType::Task => (failure.failed_task_id.as_deref().and_then(|id| plan.task(id)))
            .is_some_and(|task| task.status.is_open() && task.failure_count > 0),
        FailureType::Verification => {
            checks::failed(plan).any(|check| Some(&check.phase) == failure.failed_phase.as_ref())
        }
    };
    if !stands {
        let of_task = plan.tasks.iter().find(|task| task.status.is_open() && is_spent(task, policy));
        let of_task = of_task.map(|task| failure_of(task, now));
        plan.failure_info =
            of_task.or_else(|| checks::failed(plan).next().map(|check| checks::failure_of(check, now)));
    }
}

fn close(plan: &mut Plan, policy: &Policy, id: &str, now: Timestamp) {
    plan.next_task.take_if(|next| next == id);
    review_failure(plan, policy, now);
}

pub(super) fn reset(task: &mut Task) {
    task.status = TaskStatus::Pending;
    task.started_at = None;
    task.completed_at = None;
    clear_counter(task);
}

pub(super) fn clear_counter(task: &mut Task) {
    task.failure_count = 0;
    task.last_error = None;
    task.skip_reason = None;
}

fn failure_of(task: &Task, now: Timestamp) -> FailureInfo {
    FailureInfo {
        failure_type: FailureType::Task,
        failed_task_id: Some(task.id.clone()),
        failed_phase: task.phase.clone(),
        failure_count: task.failure_count,
        last_failure_at: now,
        last_error: task.last_error.clone().unwrap_or_default(),
    }
}

/// The task that the event is about.
fn subject<'a>(change: &'a mut Transition<'_>, id: &str) -> Option<&'a mut Task> {
    change.subject = Some(id.into());
    change.plan.tasks.iter_mut().find(|task| task.id == id)
}

fn in_phase<'a>(plan: &'a mut Plan, phase: &str) -> impl Iterator<Item = &'a mut Task> {
    plan.tasks.iter_mut().filter(move |task| task.phase.as_deref() == Some(phase))
}
