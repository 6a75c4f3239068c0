//! A run's commit. If it is killed, the run's chore is still open, and looks at the worktree afresh.

use super::Unlocked;
use crate::git::commit;
use crate::model::Result;
use crate::ops::executor::Executor;
use crate::rules::branches;

pub(crate) struct Commit<'a> {
    pub worktree: &'a str,
    pub branch: &'a str,
    pub message: &'a str,
    pub paths: &'a [String],
    /// Whether `paths` are all that is committed, or all that is not.
    pub only: bool,
}

impl Unlocked for Commit<'_> {
    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let Self { worktree, branch, message, paths, only } = *self;
        branches::check_unprotected(&executor.session.policy, branch)?;
        commit::make(&executor.repository, &executor.identity, worktree, message, paths, only).await
    }
}
