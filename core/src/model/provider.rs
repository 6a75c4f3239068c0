//! What an agent's provider says: results, waits, refusals and denied calls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Timestamp, Usage};
use crate::from_json::FromJson;

/// What the agent's provider says in its own events. Tool output has no part in this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct ProviderStatus {
    /// Absent until the agent ends, and for good if it is killed.
    pub result: Option<AgentResult>,
    /// Present while the provider is not serving. An agent that ends so has not failed.
    pub wait: Option<ProviderWait>,
    /// The first few distinct calls that were denied permission.
    pub denials: Vec<Denial>,
    /// Present when only a person can make the agent work again. That is no failure of its task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Refusal>,
    /// What the agent has used so far. Some agents report it only as they end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// The agent's own name for its session, by which it can be resumed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
}

/// How the agent ended, by its own account.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AgentResult {
    /// Decided from all of the provider's fields, and true for some agents that exit with 0.
    pub failed: bool,
    /// The last answer, or the error.
    pub message: String,
    /// The HTTP status of the provider's error, if the agent reports one.
    pub api_error_status: Option<u32>,
    /// Claude Code's own word for why it ended, such as `max_turns`. Other agents have none.
    pub terminal_reason: Option<String>,
}

/// A time in which the provider does not serve the agent, and that passes by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ProviderWait {
    /// Whether it is a limit or an outage.
    pub cause: WaitCause,
    /// When it ends. Present only if the provider names a time whose zone is known.
    pub resets_at: Option<Timestamp>,
    /// How long it lasts, counted from when the event arrived. `resetsAt` outranks it.
    pub resets_in_seconds: Option<u32>,
    /// In the provider's words. A date in them is used if no reset is given.
    pub message: String,
}

impl ProviderWait {
    pub(crate) fn new(cause: WaitCause, message: String) -> Self {
        Self { cause, resets_at: None, resets_in_seconds: None, message }
    }
}

/// Why a provider is not serving for now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WaitCause {
    /// The account has reached a limit of requests or of usage.
    RateLimit,
    /// The provider is overloaded, failing or out of reach.
    Outage,
}

/// Why an agent cannot work at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Refusal {
    /// What a person must mend.
    pub cause: RefusalCause,
    /// In the provider's words.
    pub message: String,
}

/// What keeps an agent from working until a person mends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum RefusalCause {
    /// A bad key, or no login.
    Credentials,
    /// The account has no credit left.
    Credit,
    /// A limit on spending that is set in the agent or at its provider, and not by planward.
    SpendingCap,
    /// The program is missing, or does not know one of its options or its model.
    Setup,
}

/// A call that the agent's own permission rules did not allow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Denial {
    /// As the provider names it, such as `Bash`.
    pub tool: String,
    /// The command or the file.
    pub input: String,
}
