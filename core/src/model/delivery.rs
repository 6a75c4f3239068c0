use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Notice;
use crate::from_json::FromJson;

/// Who hears of notices. It comes from the user, never from the repository.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Audience {
    /// Tells recipients which repository a message is about.
    pub project: Option<String>,
    /// Addresses that get every notice.
    pub email: Vec<String>,
    /// A branch's last human author gets its notices too, if their address is in one of these.
    pub author_domains: Vec<String>,
    /// Phone numbers that get every notice, such as `+15555550100`.
    pub sms: Vec<String>,
    pub webhook: bool,
    pub slack: bool,
    pub command: bool,
    /// Print every notice. One that goes nowhere else is printed anyway.
    pub terminal: bool,
}

/// All that one destination has yet to hear, ready to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Digest {
    #[serde(flatten)]
    pub payload: Payload,
    /// What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    pub receipts: Vec<String>,
    /// Whether a refusal of the address counts as delivery: it is a phone number that has opted out, or an
    /// author's, who may have left, while others get the same notices.
    pub may_bounce: bool,
}

/// A digest in its channel's form. It is exhaustive, so that a new channel breaks every sender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "channel", rename_all = "camelCase")]
pub enum Payload {
    Terminal {
        notices: Vec<Notice>,
    },
    /// Plain text.
    Email {
        to: String,
        subject: String,
        text: String,
    },
    /// At most two segments.
    Sms {
        to: String,
        text: String,
    },
    /// JSON to post.
    Webhook {
        body: String,
    },
    /// JSON to post to an incoming webhook.
    Slack {
        body: String,
    },
    /// The webhook's JSON, for a command's standard input.
    Command {
        input: String,
    },
}
