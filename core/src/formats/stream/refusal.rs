//! Errors that neither time nor another attempt will mend.

use super::provider::{searched, status_in};
use crate::formats::redact;
use crate::model::{Refusal, RefusalCause};

const SPENDING_CAPS: &[&str] = &[
    "maximum budget",
    "specified api usage limit",
    "spend cap",
    "spend limit",
    "spending cap",
    "spending limit",
];
const CREDIT: &[&str] = &[
    "billing_error",
    "credit balance",
    "credits are depleted",
    "insufficient balance",
    "insufficient credit",
    "insufficient_quota",
    "out of credit",
    "payment required",
    "plan and billing",
];
const CREDENTIALS: &[&str] = &[
    "api key expired",
    "api key is missing",
    "api key not valid",
    "authentication_error",
    "authentication_failed",
    "could not be refreshed",
    "incorrect api key",
    "invalid api key",
    "invalid x-api-key",
    "missing api key",
    "missing environment variable",
    "must specify the gemini_api_key",
    "not logged in",
    "oauth_org_not_allowed",
    "organization has been disabled",
    "please run /login",
    "set an auth method",
    "sign in again",
    "token has expired",
];
const SETUP: &[&str] = &["issue with the selected model", "model not found", "model_not_found"];
/// Words of a limit that passes by itself. Such an error may offer more credit too, and is still only a wait.
const PASSING: &[&str] = &["try again at", "try again in", "retry in", "resets ", "reset after"];

/// The refusal that an error of the provider's own is, if any.
pub(crate) fn refusal_for(status: Option<u32>, error: &str) -> Option<Refusal> {
    let text = searched(error);
    let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let cause = match status.or_else(|| status_in(&text)) {
        Some(408 | 500..=599) => return None,
        _ if mentions(SPENDING_CAPS) => RefusalCause::SpendingCap,
        _ if mentions(PASSING) => return None,
        _ if mentions(CREDIT) => RefusalCause::Credit,
        Some(402) => RefusalCause::Credit,
        Some(401 | 403) => RefusalCause::Credentials,
        _ if mentions(CREDENTIALS) => RefusalCause::Credentials,
        Some(404) => RefusalCause::Setup,
        _ if mentions(SETUP) => RefusalCause::Setup,
        _ => return None,
    };
    Some(Refusal { cause, message: redact::error_text(error) })
}
