use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a branch's work relates to the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum MergeState {
    /// Also when unsure.
    #[default]
    Unmerged,
    /// The branch has no work of its own.
    Empty,
    Merged,
    Squashed,
    Rebased,
}

impl MergeState {
    pub fn is_merged(self) -> bool {
        matches!(self, Self::Merged | Self::Squashed | Self::Rebased)
    }
}
