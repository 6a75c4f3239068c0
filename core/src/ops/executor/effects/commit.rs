//! A run's commit. If it is killed, the run's chore is still open, and looks at the worktree afresh.

use super::Unlocked;
use crate::git::commit;
use crate::model::{Committed, Result};
use crate::ops::executor::Executor;
use crate::rules::{branches, decisions};

pub(crate) struct Commit<'a> {
    pub plan: &'a str,
    pub worktree: &'a str,
    pub branch: &'a str,
    pub message: &'a str,
    pub taken: Committed<'a>,
}

impl Unlocked for Commit<'_> {
    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let Self { plan, worktree, branch, message, taken } = *self;
        branches::check_unprotected(&executor.session.policy, branch)?;
        commit::make(
            &executor.repository,
            &executor.identity,
            worktree,
            branch,
            message,
            &decisions::agent_of(plan),
            taken,
        )
        .await
    }
}
