//! Uncommitted work as commits, made without touching the worktree.
//!
//! ```text
//! S       the files, untracked ones too    a stash entry, which `git stash apply` reads
//! S^1     HEAD
//! S^2     what was staged
//! S^2^2   the changed files' own bytes     its message has their permissions
//! ```
//!
//! planward gives work back from `S^2^2`. An earlier planward made no such commit, and work that it saved
//! comes from `S`.

mod manifest;
mod take;

use std::collections::BTreeSet;

use super::changes::FileChange;
use super::disk::{Disk, File, State, Versions};
use super::identity::Identity;
use super::ids::ObjectId;
use super::index::{self, Entries, Entry, Flag, Index};
use super::{Repository, objects, unexpected};
use crate::host::{Bytes, Path};
use crate::model::{Result, WorkSize};
use crate::order::Gather;
use manifest::Manifest;

pub(crate) use take::take_some;

/// Whether a snapshot takes the change. Untracked files at or under `except` are left out.
pub(crate) fn takes(change: &FileChange, except: &[String]) -> bool {
    change.is_staged || !(change.is_nested || (change.is_untracked && change.is_among(except)))
}

pub(crate) async fn take(
    repository: &Repository,
    identity: &Identity,
    scratch: &Path,
    worktree: &str,
    head: &str,
    except: &[String],
) -> Result<ObjectId> {
    take_some(repository, identity, scratch, worktree, head, &|change| takes(change, except)).await
}

/// How much a snapshot of these changes holds. A deleted file counts, with no bytes.
pub(crate) async fn size(repository: &Repository, worktree: &str, taken: &[&FileChange]) -> Result<WorkSize> {
    let paths: BTreeSet<&Bytes> = taken.iter().map(|change| &change.path).gather();
    let present = taken.iter().filter(|change| !change.is_deleted).map(|change| &change.path);
    let present = Vec::from_iter(present.gather::<BTreeSet<_>>());
    let bytes = Disk { repository, root: worktree }.total_bytes(&present).await?;
    Ok(WorkSize { files: u32::try_from(paths.len()).unwrap_or(u32::MAX), bytes })
}

/// Puts a snapshot on top of the stash. Doing so twice in a row makes one entry.
pub(crate) async fn stash(
    repository: &Repository,
    identity: &Identity,
    saved: &str,
    message: &str,
) -> Result<()> {
    let store = repository.git(["stash", "store", "--quiet", "--message", message, saved]);
    repository.run(identity.sign(store)).await.map(drop)
}

/// Saved work, read from its commits.
pub(crate) struct Snapshot {
    pub id: ObjectId,
    /// The commit that it was saved on.
    pub head: ObjectId,
    /// The commit of what was staged.
    pub staged: ObjectId,
    pub work: State,
    /// What `head` has, where the work differs from it.
    committed: Entries,
}

impl Snapshot {
    pub(crate) async fn read(repository: &Repository, id: &str) -> Result<Self> {
        let names = ["^1", "^2", "^2^2"].map(|parent| format!("{id}{parent}"));
        let mut parents = objects::read(repository, &names).await?.into_iter();
        let (Some(head), Some(staged)) = (parents.next().flatten(), parents.next().flatten()) else {
            return Err(unexpected("cat-file", &format!("{id} is not saved work")));
        };
        let in_index = index::diff_trees(repository, &head.id, &staged.id).await?;
        let on_disk = index::diff_trees(repository, &head.id, id).await?;

        // A staged change that the files do not have leaves the file as it is in HEAD.
        let files = in_index.old.clone().into_iter().chain(on_disk.new);
        let files = files.filter(|(_, entry)| !entry.as_ref().is_some_and(Entry::is_submodule));
        let files = files.map(|(path, entry)| (path, entry.map(File::checked_out))).gather();
        let mut work = State { files, index: in_index.new, ..State::default() };
        if let Some(exact) = parents.next().flatten() {
            let entries = index::list_tree(repository, &exact.id).await?;
            Manifest::parse(&String::from_utf8_lossy(&exact.contents)).add_to(&mut work, entries);
        }
        let committed = in_index.old.into_iter().chain(on_disk.old).gather();
        Ok(Self {
            id: ObjectId::new(id),
            head: ObjectId::new(head.id),
            staged: ObjectId::new(staged.id),
            work,
            committed,
        })
    }

    /// All that its paths hold, with the work or without it.
    pub(crate) fn versions(&self) -> Versions {
        let mut versions = Versions::default();
        versions.add_state(&self.work);
        versions.add_entries(&self.committed);
        versions
    }

    /// The paths in which a worktree lacks this work, on the disk or in the index. It changes nothing.
    pub(crate) async fn differences(
        &self,
        repository: &Repository,
        worktree: &str,
    ) -> Result<BTreeSet<Bytes>> {
        let mut paths = Disk { repository, root: worktree }.differences(&self.work).await?;
        let found = Index::of(repository, worktree).list().await?;
        // A sparse checkout has no file for these.
        paths.retain(|path| found.get(path).is_none_or(|entry| entry.flag != Some(Flag::SkipWorktree)));
        let staged = |entry: &Entry| {
            (entry.flag != Some(Flag::IntentToAdd)).then(|| (entry.mode, entry.object.clone()))
        };
        let wrong = (self.work.index.iter())
            .filter(|(path, entry)| found.get(*path).and_then(staged) != entry.as_ref().and_then(staged));
        paths.extend(wrong.map(|(path, _)| path.clone()));
        Ok(paths)
    }

    /// Takes the work out of a worktree that has no `differences`. Other changes there stay.
    pub(crate) async fn take_away(&self, repository: &Repository, worktree: &str) -> Result<()> {
        let (disk, index) = (Disk { repository, root: worktree }, Index::of(repository, worktree));
        let before = self.committed_entries(&index).await?;
        let tracked = before.iter().filter(|(_, entry)| entry.as_ref().is_some_and(|it| !it.is_submodule()));
        let mut tracked: Vec<&Bytes> = tracked.map(|(path, _)| path).collect();
        index.set(&before, &self.head).await?;
        disk.remove(&self.work.files.keys().collect::<Vec<_>>(), &tracked).await?;
        // What is still there was not saved, such as a file that is ignored by now.
        let unsaved = disk.present(&tracked).await?;
        tracked.retain(|path| !unsaved.contains(path));
        index.check_out(tracked).await
    }

    /// What `head` has at each of the work's paths, in a worktree that is on `head`.
    pub(crate) async fn committed_entries(&self, index: &Index<'_>) -> Result<Entries> {
        let mut entries = self.committed.clone();
        // Such a file differs from HEAD's only in what git converts, so the index has its entry.
        let converted: Vec<&Bytes> =
            self.work.files.keys().filter(|path| !entries.contains_key(*path)).collect();
        if !converted.is_empty() {
            let found = index.list().await?;
            entries.extend(converted.into_iter().map(|path| {
                (path.clone(), found.get(path).cloned().map(|entry| Entry { flag: None, ..entry }))
            }));
        }
        Ok(entries)
    }
}
