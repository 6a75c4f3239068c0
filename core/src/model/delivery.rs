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
    /// Whether the host has a webhook to post every notice to. Its address stays with the host.
    pub webhook: bool,
    /// Whether the host has a Slack webhook to post every notice to.
    pub slack: bool,
    /// Whether the host has a command to give every notice to.
    pub command: bool,
    /// Print every notice. One that goes nowhere else is printed anyway.
    pub terminal: bool,
}

/// All that one destination has yet to hear, ready to send.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Digest {
    /// The channel, and the message in that channel's form.
    #[serde(flatten)]
    pub payload: Payload,
    /// What to acknowledge once it is sent. A notice leaves the outbox with its last receipt.
    pub receipts: Vec<String>,
    /// Whether to acknowledge it even if the address is refused. That is so for a phone number, which may
    /// have opted out, and for an author, who may have left, while others get the same notices.
    pub may_bounce: bool,
}

/// A digest in its channel's form. It is exhaustive, so that a new channel breaks every sender.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "channel", rename_all = "camelCase")]
pub enum Payload {
    /// For the host to show in its own way.
    Terminal {
        /// In the order of the outbox.
        notices: Vec<Notice>,
    },
    /// One e-mail, in plain text.
    Email {
        /// One address.
        to: String,
        /// One line: the project, and the notice's headline or the number of notices.
        subject: String,
        /// Every notice in full, the most urgent first.
        text: String,
    },
    /// One text message, of at most two segments.
    Sms {
        /// One phone number, such as `+15555550100`.
        to: String,
        /// The most urgent notice, cut to fit. It ends with the words to reply, if there are any.
        text: String,
    },
    /// One request to the user's webhook.
    Webhook {
        /// JSON to post, with `project` and `notices`.
        body: String,
    },
    /// One message in Slack.
    Slack {
        /// JSON to post to an incoming webhook.
        body: String,
    },
    /// One run of the user's command.
    Command {
        /// The webhook's JSON, for its standard input.
        input: String,
    },
}
