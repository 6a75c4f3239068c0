//! Publishing a plan's branch, never by force.

use super::Unlocked;
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) struct PushBranch<'a> {
    pub remote: &'a str,
    pub branch: &'a str,
}

impl Unlocked for PushBranch<'_> {
    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        executor.remote(self.remote).await?.push_branch(self.branch).await
    }
}
