//! Making and removing a worktree of planward's own. It is locked until all its files are there.

use super::{Finish, Move, Progress, Scope};
use crate::git::changes;
use crate::git::worktrees::{self, Worktree};
use crate::host::{Call, FileKind, Path};
use crate::model::{Error, ErrorCode, Result};
use crate::ops::executor::Executor;
use crate::store::Store;

pub(crate) struct AddWorktree<'a> {
    pub path: &'a str,
    pub branch: &'a str,
    /// The worktree that `files` are copied from.
    pub from: &'a str,
    pub files: &'a [String],
    /// Whether they replace those of the branch.
    pub overwrite: bool,
}

impl Move for AddWorktree<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let repository = &scope.repository;
        let add = repository.git(["worktree", "add", "--quiet", "--no-checkout", "--lock", "--reason"]);
        repository.run(add.args(["planward is making it", "--", self.path, self.branch])).await?;
        // A checkout would run the user's hook, which must wait until the lock is let go.
        let fill = repository.git(["reset", "--quiet", "--hard", "--no-recurse-submodules"]);
        repository.run(fill.in_worktree(self.path)).await?;
        self.copy_files(scope).await?;
        repository.run(repository.git(["worktree", "unlock", "--", self.path])).await?;

        let head = self.listed(scope).await?.map(|made| made.head).unwrap_or_default();
        scope.run_later(self.path, "post-checkout", &[&"0".repeat(head.len()), &head, "1"]).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        Ok(match self.listed(scope).await? {
            None => Progress::NotBegun,
            Some(worktree) if worktree.lock_reason.is_some() => Progress::PartDone,
            Some(_) => Progress::Done,
        })
    }

    /// After a kill its files go to the trash, since a person may have added some.
    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        let Some(worktree) = self.listed(scope).await?.filter(|worktree| worktree.lock_reason.is_some())
        else {
            return Ok(());
        };
        let (repository, from) = (&scope.repository, Path::from(self.path));
        if scope.is_replay && repository.host.stat_one(from.clone()).await?.is_some() {
            let entry = Store::trash_entry(&format!("{}-worktree", self.branch), scope.journal.now);
            repository
                .host
                .write(vec![Call::Move { from, to: scope.session.store.trash_path(&entry) }])
                .await?;
        }
        repository
            .run(repository.git(["worktree", "remove", "--force", "--force", "--", &worktree.path]))
            .await?;
        remove_empty_parent(scope, self.path).await
    }
}

impl AddWorktree<'_> {
    async fn listed(&self, scope: &Scope<'_>) -> Result<Option<Worktree>> {
        Ok(worktrees::read(&scope.repository).await?.into_iter().find(|worktree| worktree.path == self.path))
    }

    /// Regular files only.
    async fn copy_files(&self, scope: &Scope<'_>) -> Result<()> {
        let host = &scope.repository.host;
        for file in self.files {
            let [from, to] = [self.from, self.path].map(|root| Path::from(root).join(file));
            let is_file = host.stat_one(from.clone()).await?.is_some_and(|info| info.kind == FileKind::File);
            if is_file
                && (self.overwrite || host.stat_one(to.clone()).await?.is_none())
                && let Some(contents) = host.read_file(from).await?
            {
                host.write(vec![Call::write(to, contents)]).await?;
            }
        }
        Ok(())
    }
}

/// Git refuses to remove a worktree that has changes, but it would delete ignored files, so those are looked
/// for here.
pub(crate) struct RemoveWorktree<'a> {
    pub path: &'a str,
}

impl Finish for RemoveWorktree<'_> {
    const FAILURE: &'static str = "The plan's worktree stays";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        let repository = &executor.repository;
        let Some(worktree) = executor.session.worktrees.iter().find(|worktree| worktree.path == self.path)
        else {
            return Ok(());
        };
        if !worktree.is_missing {
            // By the time of a replay, a person may be at work there.
            let is_in_use = executor.is_replay
                || !changes::read(repository, self.path).await?.is_empty()
                || !changes::ignored_entries(repository, self.path).await?.is_empty();
            if is_in_use {
                let message = format!("{} may have files that exist nowhere else", self.path);
                return Err(Error::new(ErrorCode::Held, message, "Remove it with `git worktree remove`."));
            }
        }
        repository.run(repository.git(["worktree", "remove", "--", self.path])).await?;
        remove_empty_parent(executor, self.path).await
    }
}

/// The folder stays while another plan has its worktree there.
async fn remove_empty_parent(executor: &Executor<'_>, path: &str) -> Result<()> {
    let parent = path.rsplit_once('/').map(|(parent, _)| Call::remove(parent.into()));
    executor.repository.host.try_write(parent.into_iter().collect()).await.map(drop)
}
