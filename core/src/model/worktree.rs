use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;

/// A linked worktree as it was when it went to the trash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TrashedWorktree {
    /// Its name in the trash.
    pub entry: String,
    /// Its folder, as an absolute path.
    pub path: String,
    /// The name of its own git folder, under `worktrees/`.
    pub git_name: String,
    /// Absent if it was detached.
    pub branch: Option<String>,
    /// The id of the commit that it had checked out.
    pub head: String,
}

impl TrashedWorktree {
    /// Its folder's name.
    pub(crate) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }
}
