//! The counter that pauses work when failures follow each other across tasks.

use super::transition::Transition;
use crate::model::FailedAttempt;
use crate::notices;

/// How many failures are kept for the analysis.
const RECENT_FAILURES: usize = 10;

pub(super) fn count_failure(change: &mut Transition<'_>, task: &str, error: &str) {
    let breaker = &mut change.plan.breaker;
    breaker.failure_count = breaker.failure_count.saturating_add(1);
    breaker.spans_tasks |= breaker.recent.last().is_some_and(|last| last.task != task);
    if breaker.recent.len() >= RECENT_FAILURES {
        breaker.recent.remove(0);
    }
    breaker.recent.push(FailedAttempt { task: task.into(), error: error.into(), at: change.now });

    if breaker.spans_tasks && breaker.failure_count >= change.policy.failures.breaker_failures {
        breaker.open = true;
        breaker.analysis = notices::analysis::of(breaker);
        change.decision.reached_limit = true;
        change.notify(notices::breaker_open(change.plan, change.now));
    }
}
