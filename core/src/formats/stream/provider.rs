//! What the providers' errors have in common. Only a provider's own events come here.

use super::refusal::refusal_for;
use super::wording::{leading_seconds, words};
use crate::formats::{clip, redact};
use crate::model::{AgentResult, Denial, ProviderStatus, ProviderWait, Timestamp, WaitCause};

/// How much of an answer's end a reader keeps until the turn is over.
pub(super) const ANSWER_BYTES: usize = 32 * 1024;
const LAST_LINE_BYTES: usize = 3000;
const MAX_DENIALS: usize = 10;
const DENIAL_BYTES: usize = 200;
const SEARCHED_BYTES: usize = 2000;

const RATE_LIMITS: &[&str] = &[
    "usage limit",
    "rate limit",
    "rate_limit",
    "too many requests",
    "resource exhausted",
    "resource_exhausted",
    "resource has been exhausted",
    "exceeded your current quota",
    "exhausted your",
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
    "cannot connect",
    "fetch failed",
    "unable to connect",
    "request timed out",
];

/// What comes before the time until a limit passes.
const COUNTDOWNS: &[&str] = &["try again in ", "retry in ", "reset after ", "resets in "];

/// The model is being served, and its turn is not over.
pub(super) fn go_on(provider: &mut ProviderStatus) {
    (provider.result, provider.wait, provider.refusal) = (None, None, None);
}

pub(super) fn succeed(provider: &mut ProviderStatus, answer: &str) {
    go_on(provider);
    provider.result = Some(AgentResult { message: answer_text(answer), ..AgentResult::default() });
}

/// The end of an answer, without secrets. A long last line keeps its start, which may be a `PLANWARD:` report.
pub(super) fn answer_text(answer: &str) -> String {
    let answer = redact::redact(clip::tail(answer.trim(), ANSWER_BYTES));
    let last_line = answer.rfind('\n').map_or(0, |end| end + 1);
    redact::error_text(clip::head(&answer, last_line + LAST_LINE_BYTES))
}

/// The turn ends on an error of the provider's own.
pub(super) fn fail(provider: &mut ProviderStatus, status: Option<u32>, error: &str) {
    let message = redact::error_text(error);
    provider.result =
        Some(AgentResult { failed: true, message, api_error_status: status, terminal_reason: None });
    note_error(provider, status, error);
}

pub(crate) fn note_error(provider: &mut ProviderStatus, status: Option<u32>, error: &str) {
    provider.refusal = refusal_for(status, error);
    provider.wait = wait_for(status, error).filter(|_| provider.refusal.is_none());
}

pub(super) fn cut_short(reason: &str) -> String {
    format!("The turn was cut off before its answer ({reason}).")
}

/// The start of an error, in the form in which its wording is compared.
pub(super) fn searched(error: &str) -> String {
    clip::head(error, SEARCHED_BYTES).to_ascii_lowercase().replace('’', "'")
}

/// The wait that an error calls for, if any. An HTTP status outranks the wording.
pub(crate) fn wait_for(status: Option<u32>, error: &str) -> Option<ProviderWait> {
    let text = searched(error);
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
        resets_in_seconds: COUNTDOWNS.iter().find_map(|phrase| leading_seconds(after(phrase)?)),
        ..ProviderWait::new(cause, redact::error_text(error))
    })
}

/// As in "unexpected status 503" and "API Error: 529".
pub(super) fn status_in(text: &str) -> Option<u32> {
    let mut pairs = words(text).zip(words(text).skip(1));
    pairs.find_map(|(label, number)| {
        let status = number.parse().ok().filter(|status| (400..600).contains(status));
        status.filter(|_| matches!(label, "status" | "error" | "code"))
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
