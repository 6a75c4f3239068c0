//! What a person is asked, or would do next.

use super::retention;
use crate::model::{
    CheckStatus, Choice, EventKind, FailureType, Limit, MergeState, Plan, PlanState, TaskStatus, Verdict,
};
use crate::notices::choices;

/// The question that a stuck plan asks. The breaker's comes first.
pub(crate) fn question(plan: &Plan) -> Option<Verdict> {
    let (limit, choices) = match &plan.failure_info {
        _ if plan.breaker.open => (Limit::Breaker, choices::at_breaker(plan)),
        Some(failure) if failure.failure_type == FailureType::Task => {
            (Limit::Task, choices::at_failure(plan, failure))
        }
        Some(failure) => (Limit::Repair, choices::at_failure(plan, failure)),
        None => return None,
    };
    Some(Verdict::AskPerson { limit, choices })
}

/// A host that sends a failure again has lost the first answer, and must not take it for a success.
pub(super) fn after_repeat(plan: &Plan, event: &EventKind) -> Verdict {
    let verdict = match event {
        EventKind::TaskFailed { task, .. } => {
            (plan.task(task)).filter(|task| task.status == TaskStatus::Failed).map(|task| Verdict::Retry {
                task: task.id.clone(),
                attempt: task.failure_count.saturating_add(1),
            })
        }
        EventKind::PhaseFailed { phase, .. } => (plan.checks.iter())
            .find(|check| check.phase == *phase && check.status == CheckStatus::Repairing)
            .map(|check| Verdict::Repair { phase: phase.clone(), attempt: check.repairs }),
        _ => None,
    };
    verdict.unwrap_or_default()
}

/// Likeliest first. Empty for a plan that is simply being worked on.
pub(crate) fn suggestions(plan: &Plan, merge: MergeState) -> Vec<Choice> {
    if retention::has_landed(merge, plan.summary.open()) && plan.state != PlanState::Archived {
        return vec![choices::archive(plan)];
    }
    choices::for_state(plan)
}
