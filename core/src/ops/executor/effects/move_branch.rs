//! Moving a branch to another commit, with the index and the files if it is checked out here.
//!
//! A branch that no worktree has moves in the last ref transaction. Otherwise git fast-forwards it or,
//! for a move back, checks the commit out and the branch follows. Neither overwrites what is uncommitted
//! or ignored, so a replay may begin the move again.

use super::{Move, Progress, Scope};
use crate::git::checkout::{self, Position};
use crate::git::disk::Versions;
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::git::worktrees::{self, Worktree};
use crate::git::{index, log, transaction};
use crate::model::{Error, ErrorCode, Result};
use crate::ops::executor::checkpoint::Checkpoint;
use crate::ops::holds;

pub(crate) struct MoveBranch<'a> {
    pub name: &'a str,
    pub from: ObjectId,
    pub to: ObjectId,
}

impl Move for MoveBranch<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let Some(here) = self.user(scope).await? else { return Ok(()) };
        holds::check_idle(&here)?;
        if here.head != *self.from {
            let message = format!("the branch {} moved meanwhile", self.name);
            return Err(Error::new(ErrorCode::Held, message, "Run the command again."));
        }
        let changing = index::diff_trees(&scope.repository, &self.from, &self.to).await?;
        let versions = Versions::default().with(&changing);
        let checkpoint = Checkpoint::new(&here.path, self.at(&self.from), &self.to, versions);
        let checkpoint = checkpoint.save(scope, None).await?;
        if log::is_ancestor(&scope.repository, &self.from, &self.to).await? {
            self.fast_forward(scope, &here.path).await?;
            return checkpoint.read_back(scope, &changing).await;
        }
        checkpoint.switch(scope, &Position::detached(self.to.clone()), &changing).await?;
        self.follow(scope, &here.path).await?;
        scope.run_later(&here.path, "post-checkout", &[&self.from, &self.to, "1"]).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        if self.waiting_worktree(scope).await?.is_some() {
            return Ok(Progress::PartDone);
        }
        if self.has_moved(scope).await? {
            scope.set_done(&self.branch(), true);
            return Ok(Progress::Done);
        }
        Ok(if Checkpoint::load(scope).await?.is_some() || self.user(scope).await?.is_some() {
            Progress::PartDone
        } else {
            Progress::Done
        })
    }

    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        if let Some(worktree) = self.waiting_worktree(scope).await? {
            return self.follow(scope, &worktree).await;
        }
        self.revert(scope).await?;
        self.apply(scope).await
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let Some(checkpoint) = Checkpoint::load(scope).await? else { return Ok(()) };
        if !scope.is_replay && self.tip(scope).await? == self.to {
            transaction::commit(&scope.repository, "roll back", &[&self.update().reversed()]).await?;
            scope.set_done(&self.branch(), false);
        }
        checkpoint.revert(scope).await
    }
}

impl MoveBranch<'_> {
    pub(crate) fn update(&self) -> RefUpdate {
        RefUpdate { name: self.branch(), before: Some(self.from.clone()), after: Some(self.to.clone()) }
    }

    fn branch(&self) -> RefName {
        RefName::of_branch(self.name)
    }

    fn at(&self, commit: &ObjectId) -> Position {
        Position { branch: Some(self.branch()), commit: commit.clone() }
    }

    async fn tip(&self, scope: &Scope<'_>) -> Result<ObjectId> {
        Ok(Position::of_branch(&scope.repository, &self.branch()).await?.commit)
    }

    async fn fast_forward(&self, scope: &mut Scope<'_>, worktree: &str) -> Result<()> {
        // A hook that guards refs must see this move, and git turns hooks off only all together.
        let guard = checkout::git_file(&scope.repository, worktree, "hooks/reference-transaction").await?;
        let command = &scope.journal.command;
        checkout::fast_forward(&scope.repository, worktree, &self.to, command, guard.is_some()).await?;
        scope.set_done(&self.branch(), true);
        match guard {
            Some(_) => Ok(()),
            None => scope.run_later(worktree, "post-merge", &["0"]).await,
        }
    }

    /// Brings the branch to the worktree, which is detached at `to`.
    async fn follow(&self, scope: &mut Scope<'_>, worktree: &str) -> Result<()> {
        if self.tip(scope).await? != self.to {
            transaction::commit(&scope.repository, &scope.journal.command, &[&self.update()]).await?;
        }
        scope.set_done(&self.branch(), true);
        checkout::set_head(&scope.repository, worktree, &self.at(&self.to)).await
    }

    /// The worktree that has the files of `to`, and is not on the branch again yet.
    async fn waiting_worktree(&self, scope: &Scope<'_>) -> Result<Option<String>> {
        let Some(Checkpoint { worktree, .. }) = Checkpoint::load(scope).await? else { return Ok(None) };
        let now = Position::of_worktree(&scope.repository, &worktree).await?;
        Ok((now == Position::detached(self.to.clone())).then_some(worktree))
    }

    /// After a kill, a person may have committed on top of the move.
    async fn has_moved(&self, scope: &Scope<'_>) -> Result<bool> {
        let Some(tip) = scope.session.refs.branch(self.name) else { return Ok(false) };
        let is_ancestor =
            async |commit: &str, of: &str| log::is_ancestor(&scope.repository, commit, of).await;
        Ok(is_ancestor(&self.to, &tip.object).await?
            && (is_ancestor(&self.from, &self.to).await? || !is_ancestor(&self.from, &tip.object).await?))
    }

    /// The current worktree, if it has the branch. Any other that has it is an error.
    async fn user(&self, scope: &Scope<'_>) -> Result<Option<Worktree>> {
        let mut users = worktrees::read(&scope.repository).await?;
        users.retain(|worktree| worktree.uses(self.name));
        match users.iter().find(|worktree| !worktree.is_current) {
            Some(other) => Err(holds::checked_out(self.name, other)),
            None => Ok(users.pop()),
        }
    }
}
