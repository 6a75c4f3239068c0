//! The counter that pauses work when failures follow each other across tasks.

use super::transition::Transition;
use crate::formats::redact;
use crate::formats::stream::wording::error_line;
use crate::model::FailedAttempt;
use crate::notices::{self, text};

/// How many failures are kept for the analysis.
const RECENT_FAILURES: usize = 10;
const GIST_CHARS: usize = 160;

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
        let errors: Vec<String> = breaker.recent.iter().map(|attempt| gist(&attempt.error)).collect();
        breaker.analysis = notices::analysis::of(breaker, &errors);
        change.decision.reached_limit = true;
        change.notify(notices::breaker_open(change.plan, change.now));
    }
}

/// The one line of an error that says most.
pub(super) fn gist(error: &str) -> String {
    let error = redact::error_text(error);
    // A closing `(exit status 1)` names no cause, and is passed over. One that names a signal has a colon.
    let is_status = |line: &str| line.strip_prefix("(exit status ").is_some_and(|rest| !rest.contains(':'));
    let said = error.rsplit_once('\n').filter(|(_, last)| is_status(last)).map_or(&*error, |(said, _)| said);
    let line = match error_line(said).unwrap_or(said) {
        status if is_status(status) => format!("It printed nothing {status}."),
        said => text::last_lines(said, 1).concat(),
    };
    text::shorten(line.trim(), GIST_CHARS)
}
