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
    /// False once it is closed or merged.
    pub is_open: bool,
    /// Whether the forge merged it. Such a one is left alone.
    pub is_merged: bool,
    /// Tells a pull request that was closed with its archived branch from one that a person closed earlier.
    pub closed_at: Option<Timestamp>,
}

/// What to do with a superseded pull request, or why it is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Closing {
    /// It is still open: post the comment, then close it.
    CommentAndClose,
    /// The forge closed it when its branch was archived: only post the comment.
    Comment,
    /// Leave it alone, since it was merged.
    Merged,
    /// Leave it alone, since it is for another branch than the one it was linked with.
    OtherBranch,
    /// Leave it alone, since it was closed before the plan was begun again.
    ClosedEarlier,
}
