//! Taking planward's own uncommitted write-back out of a plan file.

use super::{Move, Progress, Scope};
use crate::formats::file_edit;
use crate::git::checkout::Position;
use crate::git::disk::{Disk, File, Versions};
use crate::git::ids::ObjectId;
use crate::git::index::{Entries, Index};
use crate::git::trees;
use crate::host::{Bytes, Path};
use crate::model::Result;
use crate::ops::executor::changed_meanwhile;
use crate::ops::executor::checkpoint::Checkpoint;
use crate::rules::undo::opposite::SET_ASIDE;

pub(crate) struct SetAside<'a> {
    pub worktree: &'a str,
    pub path: Bytes,
    /// What planward wrote.
    pub contents: &'a str,
}

impl Move for SetAside<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let repository = &scope.repository;
        let found = repository.host.read_file(Path::from(self.worktree).join(&self.path)).await?;
        if found.as_deref() != Some(self.contents.as_bytes()) {
            return Err(changed_meanwhile(self.worktree));
        }
        self.checkpoint(scope).await?.0.save(scope, None).await?;
        Disk { repository, root: self.worktree }.remove(&[&self.path], &[&self.path]).await?;
        Index::of(repository, self.worktree).check_out([&self.path]).await?;
        let checked_out = repository.host.read_file(Path::from(self.worktree).join(&self.path)).await?;
        let (old, new) = (self.contents.as_bytes(), checked_out.unwrap_or_default());
        let edit = file_edit::between(self.worktree, &self.path.text(), old, &new);
        repository.host.write(vec![scope.session.store.note_edit(SET_ASIDE, &edit)]).await
    }

    /// Always done: if a kill came before that, the checkout that follows has not begun either, and the group
    /// is rolled back.
    async fn find(&self, _: &mut Scope<'_>) -> Result<Progress> {
        Ok(Progress::Done)
    }

    /// On another branch the file is not this plan's, and the record writes it again later.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let checkpoint = match Checkpoint::load(scope).await? {
            Some(checkpoint) => checkpoint,
            None if scope.is_replay => self.checkpoint_of_version_1(scope).await?,
            None => return Ok(()),
        };
        if Position::of_worktree(&scope.repository, self.worktree).await? != checkpoint.position {
            return Ok(());
        }
        checkpoint.revert(scope).await
    }
}

impl SetAside<'_> {
    /// A checkpoint that is not saved yet, and the file's entry in the index.
    async fn checkpoint(&self, scope: &Scope<'_>) -> Result<(Checkpoint, Entries)> {
        let position = Position::of_worktree(&scope.repository, self.worktree).await?;
        let staged = Index::of(&scope.repository, self.worktree).list().await?.remove(&self.path);
        let (staged, mut versions) = (Entries::from([(self.path.clone(), staged)]), Versions::default());
        versions.add_entries(&staged);
        Ok((Checkpoint::new(self.worktree, position.clone(), &position.commit, versions), staged))
    }

    /// For a journal that an earlier planward left, which kept no checkpoint. The step has the contents.
    async fn checkpoint_of_version_1(&self, scope: &Scope<'_>) -> Result<Checkpoint> {
        let (mut checkpoint, mut staged) = self.checkpoint(scope).await?;
        if let Some(mut entry) = staged.remove(&self.path).flatten() {
            let (path, contents) = (self.path.text(), self.contents.as_bytes());
            entry.object = ObjectId::new(trees::store_file(&scope.repository, &path, contents).await?);
            checkpoint.before.files.insert(self.path.clone(), Some(File::checked_out(entry)));
        }
        Ok(checkpoint)
    }
}
