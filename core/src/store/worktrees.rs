//! A worktree's entry in the trash.

use super::Store;
use crate::formats::{json, paths};
use crate::host::Path;
use crate::model::{Result, Timestamp, TrashedWorktree};

pub(crate) struct WorktreeEntry {
    pub folder: Path,
    /// The worktree's whole folder, unless that was gone.
    pub files: Path,
    /// Its own git folder, with its HEAD and its index.
    pub git: Path,
    /// A [`TrashedWorktree`].
    pub record: Path,
}

impl WorktreeEntry {
    /// Where the files go, in place of `files`, if the worktree is on another disk, which no rename can
    /// leave.
    pub(crate) fn beside(worktree: &TrashedWorktree) -> Path {
        Self::trash_beside(worktree).join(&worktree.entry)
    }

    pub(crate) fn trash_beside(worktree: &TrashedWorktree) -> Path {
        Path::from(paths::resolve(&worktree.path, "../.planward-trash"))
    }
}

impl Store {
    pub(crate) fn worktree_entry(&self, entry: &str) -> WorktreeEntry {
        let folder = self.trash_path(entry);
        let [files, git, record] = ["files", "git", "worktree.json"].map(|name| folder.join(name));
        WorktreeEntry { folder, files, git, record }
    }

    /// `None` for an entry that is no worktree.
    pub(crate) async fn trashed_worktree(&self, entry: &str) -> Option<TrashedWorktree> {
        let record =
            String::from_utf8(self.host.read_file(self.worktree_entry(entry).record).await.ok()??).ok()?;
        json::parse::<TrashedWorktree>(&record).ok().filter(|worktree| worktree.entry == entry)
    }

    /// Each with the time that it went there, oldest first.
    pub(crate) async fn trashed_worktrees(&self) -> Result<Vec<(TrashedWorktree, Timestamp)>> {
        let mut found = Vec::new();
        for (entry, time) in self.trash().await? {
            found.extend(self.trashed_worktree(&entry).await.map(|worktree| (worktree, time)));
        }
        Ok(found)
    }
}
