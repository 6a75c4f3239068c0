//! Putting the breaker's analysis into STATE.md.

use super::Finish;
use crate::formats::state_file::{self, PLANNING_STATE};
use crate::host::{Call, FileKind, Path};
use crate::model::Result;
use crate::ops::executor::Executor;

pub(crate) struct WriteAnalysis<'a> {
    pub id: &'a str,
    pub worktree: &'a str,
}

impl Finish for WriteAnalysis<'_> {
    const FAILURE: &'static str = "The analysis was not written into STATE.md";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let (host, store) = (&executor.repository.host, executor.session.store);
        let Some(plan) = store.record(self.id).await? else { return Ok(()) };
        let shared = Path::from(self.worktree).join(PLANNING_STATE);
        let is_file = host.stat_one(shared.clone()).await?.is_some_and(|info| info.kind == FileKind::File);
        let contents = if is_file { host.read_file(shared.clone()).await? } else { None };
        let (path, contents) = match contents.filter(|contents| state_file::is_editable(contents)) {
            Some(contents) => (shared, contents),
            None => {
                let own = store.plan_folder(self.id).join("STATE.md");
                (own.clone(), host.read_file(own).await?.unwrap_or_default())
            }
        };
        let written =
            state_file::with_analysis(&contents, &plan.name, &plan.breaker.analysis, executor.journal.now);
        host.write(vec![Call::write(path, written)]).await
    }
}
