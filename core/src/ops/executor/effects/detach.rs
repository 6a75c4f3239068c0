//! Freeing a branch from a worktree and giving it back, while the files stay as they are.

use super::{Move, Progress, Scope};
use crate::git::checkout::{self, Position};
use crate::git::ids::{ObjectId, RefName};
use crate::git::worktrees::Worktree;
use crate::model::Result;
use crate::ops::executor::changed_meanwhile;

pub(crate) struct Detach<'a> {
    pub worktree: &'a str,
    pub branch: &'a str,
    pub head: ObjectId,
}

impl Move for Detach<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let Some(worktree) = self.on_the_branch(scope) else { return Ok(()) };
        checkout::set_head_of(&scope.repository, worktree, &Position::detached(self.head.clone())).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(if self.on_the_branch(scope).is_some() { Progress::NotBegun } else { Progress::Done })
    }

    /// It stays detached after a kill, and if the branch has moved: the files would undo the new commits.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let Some(worktree) = self.on_the_branch(scope).filter(|_| !scope.is_replay) else { return Ok(()) };
        let tip = Position::of_branch(&scope.repository, &RefName::of_branch(self.branch)).await?;
        if tip.commit != self.head {
            return Ok(());
        }
        checkout::set_head_of(&scope.repository, worktree, &tip).await
    }
}

impl Detach<'_> {
    /// The worktree, if it was on the branch when this command looked.
    fn on_the_branch<'s>(&self, scope: &'s Scope<'_>) -> Option<&'s Worktree> {
        scope.session.worktrees.iter().find(|found| found.path == self.worktree && found.is_on(self.branch))
    }
}

/// The way back from a [`Detach`].
pub(crate) struct Attach<'a>(pub Detach<'a>);

impl Move for Attach<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let tip = Position::of_branch(&scope.repository, &RefName::of_branch(self.0.branch)).await?;
        match self.worktree(scope).filter(|found| found.branch.is_none() && found.head == *tip.commit) {
            Some(worktree) => checkout::set_head_of(&scope.repository, worktree, &tip).await,
            None => Err(changed_meanwhile(self.0.worktree)),
        }
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(if self.0.on_the_branch(scope).is_some() { Progress::Done } else { Progress::NotBegun })
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let is_ours = |found: &&Worktree| {
            found.head == *self.0.head && (found.branch.is_none() || found.is_on(self.0.branch))
        };
        let Some(worktree) = self.worktree(scope).filter(is_ours) else { return Ok(()) };
        checkout::set_head_of(&scope.repository, worktree, &Position::detached(self.0.head.clone())).await
    }
}

impl Attach<'_> {
    fn worktree<'s>(&self, scope: &'s Scope<'_>) -> Option<&'s Worktree> {
        scope.session.worktrees.iter().find(|found| found.path == self.0.worktree)
    }
}
