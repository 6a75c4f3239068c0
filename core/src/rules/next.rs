//! What a person is asked, or would do next.

use crate::model::{Choice, FailureType, Limit, MergeState, Plan, PlanState, Verdict};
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

/// Likeliest first. Empty for a plan that is simply being worked on.
pub(crate) fn suggestions(plan: &Plan, merge: MergeState) -> Vec<Choice> {
    if merge.is_merged() && plan.summary.open() == 0 && plan.state != PlanState::Archived {
        return vec![choices::archive(plan)];
    }
    choices::for_state(plan)
}
