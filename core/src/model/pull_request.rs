use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Timestamp;
use crate::from_json::FromJson;

/// What a forge says of a pull request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PullRequestFacts {
    /// The branch that it would merge, if the forge still knows.
    pub branch: Option<String>,
    pub is_open: bool,
    pub is_merged: bool,
    pub closed_at: Option<Timestamp>,
}

/// What to do with a superseded pull request, or why it is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Closing {
    CommentAndClose,
    /// The forge closed it when its branch was archived.
    Comment,
    Merged,
    OtherBranch,
    ClosedEarlier,
}
