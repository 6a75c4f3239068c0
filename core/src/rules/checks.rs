//! Phase checks, and the counter of the repair agents that a failed one gets.

use super::tasks;
use super::transition::Transition;
use crate::formats::redact;
use crate::model::{
    Action, Breaker, CheckStatus, FailureInfo, FailureType, PhaseCheck, Plan, Timestamp, Verdict,
};
use crate::notices;

pub(super) fn require(change: &mut Transition<'_>, phases: &[String]) {
    for phase in phases {
        if !change.plan.checks.iter().any(|check| check.phase == *phase) {
            store(change.plan, PhaseCheck { phase: phase.clone(), ..PhaseCheck::default() });
        }
    }
}

pub(super) fn pass(change: &mut Transition<'_>, phase: &str) {
    change.plan.breaker = Breaker::default();
    restart(change, phase, CheckStatus::Passed);
}

pub(super) fn fail(change: &mut Transition<'_>, phase: &str, error: &str, command: Option<&str>) {
    let (now, limit) = (change.now, change.policy.failures.repair_attempts);
    let mut check = find(change.plan, phase).cloned().unwrap_or_default();
    check.phase = phase.into();
    check.last_error = Some(redact::error_ends(error));
    change.subject = Some(phase.into());
    change.reason.clone_from(&check.last_error);

    if check.repairs < limit {
        check.status = CheckStatus::Repairing;
        check.repairs += 1;
        let prompt = notices::repair_prompt(change.plan, &check, limit, command, error);
        change.act(Action::StartRepair { phase: phase.into(), prompt: redact::redact(&prompt) });
        change.decision.verdict = Verdict::Repair { phase: phase.into(), attempt: check.repairs };
    } else {
        check.status = CheckStatus::Failed;
        let failure = failure_of(&check, now);
        change.notify(notices::repair_limit(change.plan, &failure, now));
        change.plan.failure_info = Some(failure);
        change.decision.reached_limit = true;
    }
    store(change.plan, check);
}

/// Gives a check a new status and all its repairs. A phase that has no check gets no pending one.
pub(super) fn restart(change: &mut Transition<'_>, phase: &str, status: CheckStatus) {
    change.subject = Some(phase.into());
    if status != CheckStatus::Pending || find(change.plan, phase).is_some() {
        store(change.plan, PhaseCheck { phase: phase.into(), status, ..PhaseCheck::default() });
    }
    tasks::review_failure(change.plan, change.policy, change.now);
}

/// Some of the phase's work was undone, so its check must run again.
pub(super) fn outdate(plan: &mut Plan, phase: &str) {
    if let Some(check) = find(plan, phase).filter(|check| check.status != CheckStatus::Waived) {
        check.status = CheckStatus::Pending;
    }
}

/// The phase has new work, which a check that passed has not seen.
pub(super) fn require_again(plan: &mut Plan, phase: &str) {
    if let Some(check) = find(plan, phase).filter(|check| check.status == CheckStatus::Passed) {
        check.status = CheckStatus::Pending;
    }
}

/// On a new branch, every check must run again.
pub(super) fn reset_all(plan: &mut Plan) {
    for check in &mut plan.checks {
        *check = PhaseCheck { phase: std::mem::take(&mut check.phase), ..PhaseCheck::default() };
    }
}

pub(super) fn all_cleared(plan: &Plan) -> bool {
    plan.checks.iter().all(|check| matches!(check.status, CheckStatus::Passed | CheckStatus::Waived))
}

pub(super) fn failed(plan: &Plan) -> impl Iterator<Item = &PhaseCheck> {
    plan.checks.iter().filter(|check| check.status == CheckStatus::Failed)
}

pub(super) fn failure_of(check: &PhaseCheck, now: Timestamp) -> FailureInfo {
    FailureInfo {
        failure_type: FailureType::Verification,
        failed_task_id: None,
        failed_phase: Some(check.phase.clone()),
        failure_count: check.repairs.saturating_add(1),
        last_failure_at: now,
        last_error: check.last_error.clone().unwrap_or_default(),
    }
}

fn find<'a>(plan: &'a mut Plan, phase: &str) -> Option<&'a mut PhaseCheck> {
    plan.checks.iter_mut().find(|check| check.phase == phase)
}

fn store(plan: &mut Plan, check: PhaseCheck) {
    match find(plan, &check.phase) {
        Some(stored) => *stored = check,
        None => plan.checks.push(check),
    }
}
