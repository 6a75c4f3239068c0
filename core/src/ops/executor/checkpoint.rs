//! A worktree as it was before git changed its files: the way back from wherever git stops.
//!
//! A checkpoint has HEAD, and the bytes, permissions and index entries of each path that may change. It is
//! on the disk before the first of them does, and goes with the journal. So a rollback needs no filter to
//! work, and is the same after a failure and after a kill.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::effects::Scope;
use super::{Executor, changed_meanwhile};
use crate::formats::{json, names};
use crate::from_json::FromJson;
use crate::git::checkout::{self, Position};
use crate::git::disk::{Disk, File, Keep, State, Versions};
use crate::git::ids::ObjectId;
use crate::git::index::{Difference, Index};
use crate::git::snapshot::Snapshot;
use crate::git::{changes, objects, stale_locks};
use crate::host::{Bytes, Call, Path};
use crate::model::{Error, ErrorCode, Result, shell_quote};
use crate::notices::text::listed;
use crate::order::Gather;

/// A larger committed file would take long to copy, and comes back by a checkout.
const MOST_BYTES_COPIED: u64 = 16 << 20;

#[derive(Serialize, Deserialize, FromJson)]
pub(super) struct Checkpoint {
    pub worktree: String,
    pub position: Position,
    /// The commit that HEAD is about to move to.
    pub target: ObjectId,
    pub before: State,
    /// What the move may leave at each path.
    pub versions: Versions,
}

impl Checkpoint {
    /// For a move from `position` to `target`, in which only the paths of `versions` change.
    pub(super) fn new(worktree: &str, position: Position, target: &ObjectId, versions: Versions) -> Self {
        Self {
            worktree: worktree.into(),
            position,
            target: target.clone(),
            before: State::default(),
            versions,
        }
    }

    /// Reads the worktree, and stores the checkpoint. `work` is what was just saved from there.
    pub(super) async fn save(mut self, scope: &Scope<'_>, work: Option<&Snapshot>) -> Result<Self> {
        let paths: Vec<&Bytes> = self.versions.paths().collect();
        if !paths.is_empty() {
            let index = Index::of(&scope.repository, &self.worktree).list().await?;
            let keep = Keep::UpTo { bytes: MOST_BYTES_COPIED, index: &index };
            let mut before = self.disk(scope).read(&paths, keep).await?;
            before.index = paths.iter().map(|path| ((*path).clone(), index.get(*path).cloned())).gather();
            let saved = work.iter().flat_map(|snapshot| snapshot.work.files.clone());
            before.files.extend(saved.filter(|(_, file)| file.as_ref().is_some_and(|file| file.is_exact)));
            self.before = before;
        }
        scope.repository.host.write(vec![Call::write(file(scope), json::compact(&self))]).await?;
        Ok(self)
    }

    /// `None` if the move has changed nothing.
    pub(super) async fn load(scope: &Scope<'_>) -> Result<Option<Self>> {
        Self::read(scope, file(scope)).await
    }

    /// For a move that stops before it has changed anything.
    pub(super) async fn discard(scope: &Scope<'_>) -> Result<()> {
        scope.repository.host.write(vec![Call::remove(file(scope))]).await
    }

    async fn read(executor: &Executor<'_>, file: Path) -> Result<Option<Self>> {
        let Some(bytes) = executor.repository.host.read_file(file.clone()).await? else { return Ok(None) };
        json::parse(&String::from_utf8_lossy(&bytes)).map(Some).map_err(|cause| {
            let message = format!("{file} cannot be read: {cause}");
            Error::new(ErrorCode::DamagedRecord, message, "`git status` shows what is in the worktree.")
        })
    }

    pub(super) async fn switch(&self, scope: &Scope<'_>, to: &Position, changing: &Difference) -> Result<()> {
        checkout::switch(&scope.repository, &self.worktree, to).await?;
        self.read_back(scope, changing).await
    }

    /// After a checkout that git calls a success: it only warns of a file that it cannot remove.
    pub(super) async fn read_back(&self, scope: &Scope<'_>, changing: &Difference) -> Result<()> {
        if changing.new.is_empty() {
            return Ok(());
        }
        // Git carries along a path that was staged already.
        let was_committed = |path: &Bytes| {
            let [committed, staged] = [&changing.old, &self.before.index].map(|entries| entries.get(path));
            committed.is_some() && committed == staged
        };
        let changes = changes::read(&scope.repository, &self.worktree).await?;
        let edited = changes.iter().filter(|change| change.is_edited && !change.is_nested);
        let edited: Vec<&Bytes> = edited.map(|change| &change.path).filter(|it| was_committed(it)).collect();
        // A filter that does not give back what it took makes a whole file look edited.
        let mut whole = self.disk(scope).present(&edited).await?;
        whole.retain(|path| changing.new.get(*path).is_some_and(Option::is_some));
        let cut_short = self.disk(scope).cut_short(&whole, &self.versions).await?;
        let whole: BTreeSet<&Bytes> = whole.into_iter().filter(|path| !cut_short.contains(*path)).gather();
        let wrong: Vec<&Bytes> = edited.into_iter().filter(|path| !whole.contains(path)).collect();
        if wrong.is_empty() {
            return Ok(());
        }
        Err(Error::new(
            ErrorCode::Io,
            format!("git could not change the {} in {}", listed("file", &wrong), self.worktree),
            "Check the permissions and the free space there, then run the command again.",
        ))
    }

    /// Puts the worktree back. A file that someone has written since is left, and named in the error.
    pub(super) async fn revert(mut self, scope: &Scope<'_>) -> Result<()> {
        let back = self.position.switch_arguments().map(shell_quote).join(" ");
        let hint = format!(
            "To mend it, run `git stash --include-untracked` there, which puts aside what is left, and then \
             `git switch {}`.",
            back.trim_start_matches("-- ")
        );
        let left = async {
            self.revert_head(scope).await?;
            self.do_without_pruned_objects(scope).await?;
            self.disk(scope).restore(&scope.session.store.scratch(), &self.before, &self.versions).await
        };
        let left = left.await.map_err(|error| Error { hint: hint.clone(), ..error })?;
        if left.is_empty() {
            return Ok(());
        }
        let files = listed("file", &left.into_iter().collect::<Vec<_>>());
        let message = format!("someone else has changed the {files} in {}", self.worktree);
        Err(Error::new(ErrorCode::Held, message, "That is left as it is, and all else is back."))
    }

    /// HEAD is put back before the files, so that a kill from here on is found as a checkout that did not
    /// finish.
    async fn revert_head(&self, scope: &Scope<'_>) -> Result<()> {
        let (repository, worktree) = (&scope.repository, &*self.worktree);
        let now = Position::of_worktree(repository, worktree).await?;
        if now == self.position {
            return Ok(());
        }
        // On top of a branch's new commits, the old files would undo them.
        let is_branch_unmoved = match &self.position.branch {
            Some(branch) => Position::of_branch(repository, branch).await? == self.position,
            None => true,
        };
        if scope.is_replay || now.commit != self.target || !is_branch_unmoved {
            return Err(changed_meanwhile(worktree));
        }
        checkout::set_head(repository, worktree, &self.position).await
    }

    /// No ref holds the copy of a committed file, so `git gc` may have taken it. Then a checkout makes it.
    async fn do_without_pruned_objects(&mut self, scope: &Scope<'_>) -> Result<()> {
        let copies = self.before.files.values().flatten().map(|file| &file.entry.object);
        let pruned = objects::missing(&scope.repository, copies.collect()).await?;
        for (path, file) in &mut self.before.files {
            if let Some(file) = file.as_mut().filter(|file| pruned.contains(&file.entry.object))
                && let Some(Some(entry)) = self.before.index.get(path)
            {
                *file = File { permissions: file.permissions, ..File::checked_out(entry.clone()) };
            }
        }
        Ok(())
    }

    fn disk<'d>(&'d self, executor: &'d Executor<'_>) -> Disk<'d> {
        Disk { repository: &executor.repository, root: &self.worktree }
    }
}

/// Fails while a killed command's git may still be at work in a worktree that has a checkpoint.
pub(super) async fn wait_for_git(executor: &Executor<'_>) -> Result<()> {
    for name in executor.repository.host.list(folder(executor)).await? {
        if let Ok(Some(checkpoint)) = Checkpoint::read(executor, folder(executor).join(name)).await {
            stale_locks::wait_for_the_index(&executor.repository, &checkpoint.worktree).await?;
        }
    }
    Ok(())
}

fn folder(executor: &Executor<'_>) -> Path {
    executor
        .session
        .store
        .scratch()
        .join(format!("checkpoints-{:.64}", names::slug(&executor.journal.operation)))
}

fn file(scope: &Scope<'_>) -> Path {
    let (group, number) = scope.place;
    folder(scope).join(format!("{group}-{number}.json"))
}
