//! The events that only a person may give. When a run undoes its agent's changes to the plan, these stay.

use super::transition::Transition;
use crate::model::EventKind;

/// Stands for the actor of an event that names none.
pub(super) const NO_ACTOR: &str = "user";

/// The actor of the commands that a run's agent gives, or its checks and hooks.
pub(crate) fn agent_of(plan: &str) -> String {
    format!("agent of {plan}")
}

pub(crate) fn is_for_a_person(event: &EventKind) -> bool {
    matches!(
        event,
        EventKind::SkipTask { .. }
            | EventKind::SkipPhase { .. }
            | EventKind::RetryTask { .. }
            | EventKind::RetryPhase { .. }
            | EventKind::RollbackTask { .. }
            | EventKind::RollbackPhase { .. }
            | EventKind::Resume {}
    )
}

/// Applies the event. While an agent is at work, what a person changes by it is noted in the plan.
pub(super) fn note(
    change: &mut Transition<'_>,
    event: &EventKind,
    apply: fn(&mut Transition<'_>, &EventKind),
) {
    // With no actor, nothing says that a tick is not the agent's.
    let is_named_person = change.actor != NO_ACTOR && !change.actor.starts_with("agent");
    let is_tick = matches!(event, EventKind::TaskCompleted { .. } | EventKind::PhasePassed { .. });
    if change.plan.decided.is_none() || !(is_for_a_person(event) || (is_tick && is_named_person)) {
        return apply(change, event);
    }
    let (tasks, checks) = (change.plan.tasks.clone(), change.plan.checks.clone());
    apply(change, event);
    let plan = &mut *change.plan;
    let Some(decided) = &mut plan.decided else { return };
    for (task, _) in plan.tasks.iter().zip(&tasks).filter(|(task, before)| task != before) {
        decided.tasks.retain(|earlier| earlier.id != task.id);
        decided.tasks.push(task.clone());
    }
    for check in plan.checks.iter().filter(|check| !checks.contains(check)) {
        decided.checks.retain(|earlier| earlier.phase != check.phase);
        decided.checks.push(check.clone());
    }
    decided.closed_breaker |= *event == EventKind::Resume {};
}
