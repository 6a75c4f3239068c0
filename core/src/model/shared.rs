use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{IdleSpell, Pin, Timestamp, is_default};
use crate::from_json::FromJson;

/// What every clone should know of a published branch. It is kept on the remote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct SharedFacts {
    /// The latest activity that any clone has shared.
    pub last_activity_at: Timestamp,
    /// The notices that were delivered since then.
    #[serde(skip_serializing_if = "is_default")]
    pub idle_spell: Option<IdleSpell>,
    /// A pin made in any clone, which holds the branch in all of them.
    #[serde(skip_serializing_if = "is_default")]
    pub pin: Option<Pin>,
    /// Ends the pins that were made until then.
    #[serde(skip_serializing_if = "is_default")]
    pub unpinned_at: Option<Timestamp>,
}

/// Where a cleanup of the remote found a plan's branch. The plan's delivered notices are shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Whereabouts {
    HereAndRemote,
    /// It is someone else's plan, which only such a cleanup lists.
    RemoteOnly,
}
