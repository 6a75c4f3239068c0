//! Turning one exact version of a plan file into another.

use super::{Move, Progress, Scope};
use crate::formats::{file_edit, paths};
use crate::host::{Call, Path};
use crate::model::{FileEdit, Result};
use crate::ops::executor::changed_meanwhile;

pub(crate) struct EditFile<'a>(pub &'a FileEdit);

impl Move for EditFile<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        match make(scope, self.0).await? {
            true => Ok(()),
            false => Err(changed_meanwhile(&self.0.worktree)),
        }
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(if edited(scope, self.0).await?.is_some() { Progress::PartDone } else { Progress::Done })
    }

    /// It changes only the exact version, so a replay may begin it. A rollback would be worse: the group's
    /// earlier moves may have no way back by then.
    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        self.apply(scope).await
    }

    /// Any other version is someone's newer work, and stays.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        make(scope, &self.0.reversed()).await.map(drop)
    }
}

/// Returns whether the file was the version that the edit is for.
async fn make(scope: &Scope<'_>, edit: &FileEdit) -> Result<bool> {
    let host = &scope.repository.host;
    let has_lock = ["status.json", "tasks.json"].iter().any(|name| edit.path.ends_with(name));
    let lock = has_lock.then(|| path(edit).with_suffix(".lock"));
    if edited(scope, edit).await?.is_none() {
        return Ok(false);
    }
    if let Some(lock) = &lock {
        scope.take_file_lock(lock).await?;
    }
    let written = async {
        let Some(contents) = edited(scope, edit).await? else { return Ok(false) };
        host.write(vec![Call::write(path(edit), contents)]).await.map(|()| true)
    };
    let written = written.await;
    host.write(lock.into_iter().map(Call::remove).collect()).await.and(written)
}

async fn edited(scope: &Scope<'_>, edit: &FileEdit) -> Result<Option<Vec<u8>>> {
    Ok(scope.repository.host.read_file(path(edit)).await?.and_then(|found| file_edit::apply(edit, &found)))
}

fn path(edit: &FileEdit) -> Path {
    Path::from(paths::resolve(&edit.worktree, &edit.path))
}
