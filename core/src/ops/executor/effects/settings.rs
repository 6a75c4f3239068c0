//! A branch's `branch.*` settings, which go with it and come back with it.

use super::Finish;
use crate::git::config;
use crate::model::Result;
use crate::ops::executor::Executor;

/// Removes the settings of all deleted branches at once. Returns a warning if that fails, except in a replay,
/// where they may be gone already.
pub(in crate::ops::executor) async fn forget(executor: &Executor<'_>, branches: &[&str]) -> Option<String> {
    let error = config::forget(&executor.repository, branches).await.err().filter(|_| !executor.is_replay)?;
    Some(format!("A branch's settings were not removed: {error}."))
}

pub(crate) struct RestoreSettings<'a> {
    pub branch: &'a str,
    pub settings: &'a [(String, String)],
}

impl Finish for RestoreSettings<'_> {
    const FAILURE: &'static str = "The branch's settings were not restored";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        config::restore(&executor.repository, self.branch, self.settings).await
    }
}
