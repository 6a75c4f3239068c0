//! The executor's step that moves a branch forward.
//!
//! A branch that no worktree has moves in the last ref transaction. One that is checked out moves here,
//! with its index and files, by a fast-forward that overwrites nothing uncommitted or ignored.

use super::{Executor, Job};
use crate::git::refs::head;
use crate::git::{log, worktrees};
use crate::model::{Error, ErrorCode, Result, Step};
use crate::ops::holds;

impl<'a> Executor<'a> {
    pub(super) async fn advance_branches(&self, jobs: &mut [Job<'a>]) {
        for job in jobs.iter_mut().filter(|job| job.is_running()) {
            for step in &job.group.steps {
                let Step::MoveBranch { branch, from, to } = step else { continue };
                match self.advance(branch, from, to).await {
                    Ok(has_moved) => (job.refs.iter_mut())
                        .filter(|update| update.change.name == head(branch))
                        .for_each(|update| update.is_done = has_moved),
                    Err(error) => job.fail(error),
                }
            }
        }
    }

    /// Whether the branch has `to` afterwards.
    async fn advance(&self, branch: &str, from: &str, to: &str) -> Result<bool> {
        let (repository, name) = (&self.repository, head(branch));
        // After a crash, a person may have committed on top of the move.
        let has_moved = || log::is_ancestor(repository, to, &name);
        if self.is_replay && self.session.refs.branch(branch).is_some() && has_moved().await? {
            return Ok(true);
        }
        let worktrees = worktrees::read(repository).await?;
        let users: Vec<_> = worktrees.iter().filter(|worktree| worktree.uses(branch)).collect();
        let here = match users[..] {
            [] => return Ok(false),
            [only] if only.is_current => only,
            [first, .., last] if last.is_current => return Err(holds::checked_out(branch, first)),
            [.., last] => return Err(holds::checked_out(branch, last)),
        };
        holds::check_idle(here)?;
        if here.head != from {
            let message = format!("the branch {branch} moved meanwhile");
            return Err(Error::new(ErrorCode::Held, message, "Run the command again."));
        }
        let options = ["--ff-only", "--no-overwrite-ignore", "--no-squash", "--no-autostash"];
        let merge = repository.git(["merge", "--quiet", "--no-verify-signatures"]).args(options).args([to]);
        let merge = merge.env("GIT_REFLOG_ACTION", &format!("planward: {}", self.journal.command));
        match repository.run(merge.in_worktree(&here.path)).await {
            Err(error) if !has_moved().await? => Err(error),
            _ => Ok(true),
        }
    }
}
