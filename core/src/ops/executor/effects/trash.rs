//! Moving a file or a folder into the trash, and emptying that.

use super::{Move, Progress, Scope};
use crate::host::{Call, Path};
use crate::model::Result;

pub(crate) struct Trash<'a> {
    /// An absolute path.
    pub place: &'a str,
    /// A path within the trash.
    pub entry: &'a str,
}

impl Move for Trash<'_> {
    /// What is missing needs no move.
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let [from, to] = self.paths(scope);
        match self.exist(scope).await? {
            [true, _] => scope.repository.host.write(vec![Call::Move { from, to }]).await,
            [false, _] => Ok(()),
        }
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(if self.exist(scope).await? == [true, false] { Progress::NotBegun } else { Progress::Done })
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let [to, from] = self.paths(scope);
        match self.exist(scope).await? {
            [false, true] => scope.repository.host.write(vec![Call::Move { from, to }]).await,
            _ => Ok(()),
        }
    }
}

impl Trash<'_> {
    fn paths(&self, scope: &Scope<'_>) -> [Path; 2] {
        [Path::from(self.place), scope.session.store.trash_path(self.entry)]
    }

    /// Whether anything is in its place, and in the trash.
    async fn exist(&self, scope: &Scope<'_>) -> Result<[bool; 2]> {
        let found = scope.repository.host.stat(self.paths(scope).into()).await?;
        Ok([0, 1].map(|index| found.get(index).is_some_and(Option::is_some)))
    }
}

/// The way back from a [`Trash`]. Whatever is in the place by then stays, and so does the entry.
pub(crate) struct TakeFromTrash<'a>(pub Trash<'a>);

impl Move for TakeFromTrash<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        self.0.revert(scope).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(if self.0.exist(scope).await? == [false, true] { Progress::PartDone } else { Progress::Done })
    }

    /// It overwrites nothing, so a replay may begin it. A rollback would be worse: the group's earlier moves
    /// may have no way back by then.
    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        self.apply(scope).await
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        match self.0.find(scope).await? {
            Progress::NotBegun => self.0.apply(scope).await,
            Progress::PartDone | Progress::Done => Ok(()),
        }
    }
}

/// Removes an entry whose time is up. That has no way back, so a replay finishes it.
pub(crate) struct EmptyTrash<'a> {
    pub entry: &'a str,
}

impl Move for EmptyTrash<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        super::whole_worktree::remove_files_beside(scope, self.entry).await?;
        let path = scope.session.store.trash_path(self.entry);
        scope.repository.host.write(vec![Call::Remove { path, recursive: true }]).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        let found = scope.repository.host.stat_one(scope.session.store.trash_path(self.entry)).await?;
        Ok(if found.is_some() { Progress::PartDone } else { Progress::Done })
    }

    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        self.apply(scope).await
    }

    async fn revert(&self, _: &mut Scope<'_>) -> Result<()> {
        Ok(())
    }
}
