//! The executor's steps for runs: commits, pushes of a plan's branch, and the breaker's analysis.

use super::refs::interrupted;
use super::{Executor, Job};
use crate::formats::state_file::{self, PLANNING_STATE};
use crate::git::{commit, snapshot};
use crate::host::{Call, FileKind, Path};
use crate::model::{Result, Step};

impl<'a> Executor<'a> {
    /// A replay begins neither: the run's chore is still open, and looks at the worktree afresh.
    pub(super) async fn commit_and_push(&self, jobs: &mut [Job<'a>]) {
        let repository = &self.repository;
        for job in jobs.iter_mut().filter(|job| job.is_running()) {
            for step in &job.group.steps {
                let result = match step {
                    Step::Commit { .. } | Step::PushBranch { .. } if self.is_replay => {
                        Err(interrupted("git had finished"))
                    }
                    Step::Commit { worktree, message, paths, only, .. } => {
                        commit::make(repository, &self.identity, worktree, message, paths, *only).await
                    }
                    Step::PushBranch { branch, .. } => {
                        async { self.remote().await?.push_branch(branch).await }.await
                    }
                    _ => Ok(()),
                };
                result.unwrap_or_else(|error| job.fail(error));
            }
        }
    }

    /// A snapshot that has `keep` as HEAD has it, so that taking the snapshot away leaves those files alone.
    pub(super) async fn save_leftovers(
        &self,
        worktree: &str,
        head: &str,
        into: &str,
        keep: &[String],
    ) -> Result<String> {
        if self.is_replay {
            return self.save_work(worktree, head, into, &[]).await;
        }
        commit::unstage(&self.repository, worktree, keep).await?;
        let scratch = self.session.store.scratch();
        snapshot::take_some(&self.repository, &self.identity, &scratch, worktree, head, &|change| {
            !change.is_among(keep)
        })
        .await
    }

    pub(super) async fn write_analysis(&self, id: &str, worktree: &str) -> Result<()> {
        let (host, store) = (&self.repository.host, self.session.store);
        let Some(plan) = store.record(id).await? else { return Ok(()) };
        let shared = Path::from(worktree).join(PLANNING_STATE);
        let is_file = host.stat_one(shared.clone()).await?.is_some_and(|info| info.kind == FileKind::File);
        let contents = if is_file { host.read_file(shared.clone()).await? } else { None };
        let (path, contents) = match contents.filter(|contents| state_file::is_editable(contents)) {
            Some(contents) => (shared, contents),
            None => {
                let own = store.plan_folder(id).join("STATE.md");
                (own.clone(), host.read_file(own).await?.unwrap_or_default())
            }
        };
        let written =
            state_file::with_analysis(&contents, &plan.name, &plan.breaker.analysis, self.journal.now);
        host.write(vec![Call::write(path, written)]).await
    }
}
