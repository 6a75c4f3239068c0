//! The user's hooks may take minutes, or call planward. So the lock is let go while they run.

use super::{Executor, Job, finish_pending};
use crate::git::checkout;
use crate::model::Result;
use crate::ops::Session;

/// A hook that git would have run after a checkout. It runs when the journal is closed.
pub(super) struct Hook {
    worktree: String,
    name: &'static str,
    args: Vec<String>,
}

impl Hook {
    /// `None` if the user has no such hook.
    pub(super) async fn find(
        executor: &Executor<'_>,
        worktree: &str,
        name: &'static str,
        args: &[&str],
    ) -> Result<Option<Self>> {
        let file = checkout::git_file(&executor.repository, worktree, &format!("hooks/{name}")).await?;
        let args = args.iter().map(|arg| (*arg).into()).collect();
        Ok(file.map(|_| Self { worktree: worktree.into(), name, args }))
    }
}

impl<'a> Executor<'a> {
    pub(super) async fn run_unlocked_effects(
        &self,
        jobs: &mut [Job<'a>],
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        if jobs.iter().all(|job| job.effects.unlocked.is_empty()) {
            return Ok(());
        }
        self.session.store.unlock(self.session.context).await?;
        for job in jobs {
            for effect in &job.effects.unlocked {
                if job.failure.is_none() {
                    job.failure = effect.apply(self).await.err();
                }
            }
        }
        self.lock_again(warnings).await
    }

    /// The command is done by now, so whatever goes wrong is a warning.
    pub(super) async fn run_hooks(&self, jobs: &[Job<'a>], warnings: &mut Vec<String>) {
        let hooks: Vec<&Hook> =
            jobs.iter().filter(|job| job.is_running()).flat_map(|job| &job.later.hooks).collect();
        if hooks.is_empty() {
            return;
        }
        let is_unlocked = self.session.store.unlock(self.session.context).await.is_ok();
        for Hook { worktree, name, args } in hooks {
            let run = self.repository.git(["hook", "run", "--ignore-missing", name, "--"]).args(args);
            if let Err(error) = self.repository.run(run.in_worktree(worktree)).await {
                warnings.push(format!(
                    "The {name} hook failed: {}.",
                    error.message.trim_start_matches("git failed: ")
                ));
            }
        }
        if is_unlocked && let Err(error) = self.lock_again(warnings).await {
            warnings.push(format!("This is done, but then {error}."));
        }
    }

    /// Another command may have been killed meanwhile, and its journal must not be overwritten.
    async fn lock_again(&self, warnings: &mut Vec<String>) -> Result<()> {
        let Session { repository, store, context, policy, .. } = self.session;
        store.lock(context).await?;
        if store.journal_time().await?.is_some() {
            let session = Session::open_with(repository, store, context, false, Some(policy.clone())).await?;
            warnings.extend(Box::pin(finish_pending(&session)).await?);
        }
        Ok(())
    }
}
