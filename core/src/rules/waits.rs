//! How long to leave a provider alone that is not serving.

use super::transition::Transition;
use crate::formats::{redact, reset_date};
use crate::model::{ProviderWait, RunPolicy, Timestamp, Verdict};

/// The longest pause, as a multiple of `retry_seconds`.
const MAX_BACK_OFF: u32 = 15;

pub(super) fn begin(change: &mut Transition<'_>, wait: &ProviderWait) {
    change.reason = Some(redact::error_text(&wait.message));
    change.decision.verdict = Verdict::Wait { until: until(&change.policy.run, wait, 0, change.now) };
}

/// When the provider says that it is back; from a date without a zone, the earliest that this can be.
pub(super) fn reset(wait: &ProviderWait, heard_at: Timestamp) -> Option<Timestamp> {
    (wait.resets_at)
        .or_else(|| Some(heard_at.plus_seconds(wait.resets_in_seconds?.into())))
        .or_else(|| reset_date::earliest(&wait.message, heard_at).filter(|earliest| *earliest > heard_at))
}

/// When to try again: at the reset. If that is unknown or has passed, each pause is as long as all before it.
pub(super) fn until(
    policy: &RunPolicy,
    wait: &ProviderWait,
    waited_seconds: u32,
    now: Timestamp,
) -> Timestamp {
    let shortest = match reset(wait, now) {
        Some(reset) if reset > now => return reset,
        Some(_) => 1,
        None => policy.retry_seconds,
    };
    let longest = policy.retry_seconds.saturating_mul(MAX_BACK_OFF);
    now.plus_seconds(waited_seconds.min(longest).max(shortest).into())
}
