//! What both providers' errors have in common. Only a provider's own events come here.

use super::wording::{leading_seconds, words};
use crate::formats::{clip, redact};
use crate::model::{Denial, ProviderStatus, ProviderWait, Timestamp, WaitCause};

const MAX_DENIALS: usize = 10;
const DENIAL_BYTES: usize = 200;
const SEARCHED_BYTES: usize = 2000;

const RATE_LIMITS: &[&str] = &[
    "usage limit",
    "rate limit",
    "rate_limit",
    "too many requests",
    "quota exceeded",
    "you've hit your",
    "you've reached your",
];
const OUTAGES: &[&str] = &[
    "overloaded",
    "high demand",
    "at capacity",
    "service unavailable",
    "internal server error",
    "stream disconnected",
    "reconnecting",
    "connection error",
    "connection failed",
    "unable to connect",
    "request timed out",
];

/// The wait that an error calls for, if any. An HTTP status outranks the wording.
pub(super) fn wait_for(status: Option<u32>, error: &str) -> Option<ProviderWait> {
    let text = clip::head(error, SEARCHED_BYTES).to_ascii_lowercase();
    let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let cause = match status.or_else(|| status_in(&text)) {
        Some(429) => WaitCause::RateLimit,
        Some(408 | 500..=599) => WaitCause::Outage,
        Some(400..=499) => return None,
        _ if mentions(RATE_LIMITS) => WaitCause::RateLimit,
        _ if mentions(OUTAGES) => WaitCause::Outage,
        _ => return None,
    };
    // "try again at 6:04 PM" is in a zone that the text does not name, so it gives no time.
    let after = |phrase: &str| text.split_once(phrase).map(|(_, rest)| rest);
    Some(ProviderWait {
        resets_at: after("limit reached|").and_then(|rest| words(rest).next()?.parse().ok()).map(epoch),
        resets_in_seconds: after("try again in ").and_then(leading_seconds),
        ..ProviderWait::new(cause, redact::error_text(error))
    })
}

/// As in "unexpected status 503" and "API Error: 529".
fn status_in(text: &str) -> Option<u32> {
    let mut pairs = words(text).zip(words(text).skip(1));
    pairs.find_map(|(label, number)| {
        let status = number.parse().ok().filter(|status| (400..600).contains(status));
        status.filter(|_| matches!(label, "status" | "error"))
    })
}

/// Seconds since 1970, or milliseconds if it is too large for seconds.
pub(super) fn epoch(number: i64) -> Timestamp {
    Timestamp::from_unix_seconds(if number > 100_000_000_000 { number / 1000 } else { number })
}

pub(super) fn deny(provider: &mut ProviderStatus, tool: &str, input: &str) {
    let short = |text| redact::redact(clip::head(text, DENIAL_BYTES));
    let denial = Denial { tool: short(tool), input: short(input) };
    if provider.denials.len() < MAX_DENIALS && !provider.denials.contains(&denial) {
        provider.denials.push(denial);
    }
}
