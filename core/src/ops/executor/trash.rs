//! The executor's moves into the trash, and back out of it.

use super::Executor;
use super::refs::interrupted;
use crate::host::{Call, Path};
use crate::model::Result;

impl Executor<'_> {
    /// What is missing needs no move. A replay begins none: by then a person may be at work there.
    pub(super) async fn move_to_trash(&self, from: &str, to: &str) -> Result<()> {
        let (from, to) = (Path::from(from), self.session.store.trash_path(to));
        match self.exist(&from, &to).await? {
            (false, _) => Ok(()),
            (true, true) if self.is_replay => Ok(()),
            (true, false) if self.is_replay => Err(interrupted("the files were moved to the trash")),
            (true, _) => self.repository.host.write(vec![Call::Move { from, to }]).await,
        }
    }

    pub(super) async fn take_out_of_trash(&self, from: &str, to: &str) -> Result<()> {
        let (place, trashed) = (Path::from(from), self.session.store.trash_path(to));
        match self.exist(&place, &trashed).await? {
            (false, true) => self.repository.host.write(vec![Call::Move { from: trashed, to: place }]).await,
            _ => Ok(()),
        }
    }

    pub(super) async fn empty_trash(&self, entry: &str) -> Result<()> {
        let path = self.session.store.trash_path(entry);
        self.repository.host.write(vec![Call::Remove { path, recursive: true }]).await
    }

    async fn exist(&self, one: &Path, other: &Path) -> Result<(bool, bool)> {
        let found = self.repository.host.stat(vec![one.clone(), other.clone()]).await?;
        let exists = |index| found.get(index).is_some_and(Option::is_some);
        Ok((exists(0), exists(1)))
    }
}
