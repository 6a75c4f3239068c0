//! Taking a worktree off a branch, and its saved work out of it.

use super::{Move, Progress, Scope};
use crate::git::checkout::{self, Position, Target};
use crate::git::disk::{File, Versions};
use crate::git::ids::RefName;
use crate::git::index::{self, Index};
use crate::git::snapshot::Snapshot;
use crate::model::{Error, ErrorCode, Result};
use crate::notices::text::listed;
use crate::ops::executor::changed_meanwhile;
use crate::ops::executor::checkpoint::Checkpoint;
use crate::order::Gather;

pub(crate) struct LeaveBranch<'a> {
    pub worktree: &'a str,
    pub branch: RefName,
    pub saved: Option<RefName>,
    /// If that is `branch` itself, the work is taken away and nothing else.
    pub to: Target,
}

impl Move for LeaveBranch<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let (repository, worktree) = (&scope.repository, self.worktree);
        let from = Position::of_worktree(repository, worktree).await?;
        let work = scope.snapshot(self.saved.as_ref()).await?;
        if !from.is_on(&self.branch) || work.as_ref().is_some_and(|work| work.head != from.commit) {
            return Err(changed_meanwhile(worktree));
        }
        let to = self.to.position(repository).await?;
        let changing = index::diff_trees(repository, &from.commit, &to.commit).await?;
        let versions = work.as_ref().map(Snapshot::versions).unwrap_or_default().with(&changing);
        let checkpoint = Checkpoint::new(worktree, from.clone(), &to.commit, versions);
        let checkpoint = checkpoint.save(scope, work.as_ref()).await?;
        if let Some(work) = &work {
            if let Err(error) = self.check_is_saved(scope, work).await {
                // The worktree has newer work than the checkpoint, and nothing to take back.
                return Checkpoint::discard(scope).await.and(Err(error));
            }
            work.take_away(repository, worktree).await?;
        }
        if to != from {
            checkpoint.switch(scope, &to, &changing).await?;
            scope.run_later(worktree, "post-checkout", &[&from.commit, &to.commit, "1"]).await?;
        }
        Ok(())
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        let now = Position::of_worktree(&scope.repository, self.worktree).await?;
        Ok(match now.is_on(&self.branch) {
            true if Checkpoint::load(scope).await?.is_none() => Progress::NotBegun,
            false if !scope.is_on_snapshot(self.saved.as_ref(), &now) => Progress::Done,
            _ => Progress::PartDone,
        })
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let checkpoint = match Checkpoint::load(scope).await? {
            None if scope.is_replay => self.checkpoint_of_version_1(scope).await?,
            found => found,
        };
        match checkpoint {
            Some(checkpoint) => checkpoint.revert(scope).await,
            None => Ok(()),
        }
    }
}

impl LeaveBranch<'_> {
    /// The last look before files are removed: the saved work must be what the worktree has now.
    async fn check_is_saved(&self, scope: &Scope<'_>, work: &Snapshot) -> Result<()> {
        let unsaved = Vec::from_iter(work.differences(&scope.repository, self.worktree).await?);
        if unsaved.is_empty() {
            return Ok(());
        }
        let message = format!("the {} changed after the work was saved", listed("file", &unsaved));
        Err(Error::new(ErrorCode::Held, message, "Run the command again."))
    }

    /// For a journal that an earlier planward left, which kept no checkpoint. That version put HEAD on the
    /// saved work, and checked the target out from there. This puts HEAD back on the branch, and makes the
    /// checkpoint from the saved work.
    async fn checkpoint_of_version_1(&self, scope: &Scope<'_>) -> Result<Option<Checkpoint>> {
        let (repository, worktree) = (&scope.repository, self.worktree);
        let now = Position::of_worktree(repository, worktree).await?;
        let work = scope.snapshot(self.saved.as_ref()).await?;
        let Some(work) = work.filter(|_| scope.is_on_snapshot(self.saved.as_ref(), &now)) else {
            return Ok(None);
        };
        let from = Position::of_branch(repository, &self.branch).await?;
        if from.commit != work.head {
            return Err(changed_meanwhile(worktree));
        }
        let to = self.to.position(repository).await?;
        let changing = index::diff_trees(repository, &now.commit, &to.commit).await?;
        Index::of(repository, worktree).read_tree(&work.staged).await?;
        checkout::set_head(repository, worktree, &from).await?;

        let mut checkpoint = Checkpoint::new(worktree, from, &to.commit, Versions::default().with(&changing));
        let files =
            changing.old.into_iter().filter(|(_, entry)| !entry.as_ref().is_some_and(|it| it.is_submodule()));
        checkpoint.before.files = files.map(|(path, entry)| (path, entry.map(File::checked_out))).gather();
        Ok(Some(checkpoint))
    }
}
