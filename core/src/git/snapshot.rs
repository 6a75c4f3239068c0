//! Uncommitted work as a commit, made without touching the worktree.
//!
//! A snapshot has the shape of a stash entry, so `git stash apply` reads it: its tree is the files, its
//! first parent is HEAD, and its second holds what was staged. Unlike a stash, it has untracked files too.

use super::changes::{self, FileChange};
use super::objects::{self, Identity};
use super::{Repository, line};
use crate::host::{Call, Path};
use crate::model::Result;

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
) -> Result<String> {
    take_some(repository, identity, scratch, worktree, head, &|change| takes(change, except)).await
}

/// Has all that is staged, and those of the other changes that it `takes`.
pub(crate) async fn take_some(
    repository: &Repository,
    identity: &Identity,
    scratch: &Path,
    worktree: &str,
    head: &str,
    takes: &(dyn Fn(&FileChange) -> bool + Sync),
) -> Result<String> {
    let changes = changes::read(repository, worktree).await?;
    let edited = changes.iter().filter(|change| change.is_edited && !change.is_nested && takes(change));
    let edited: Vec<u8> = edited.flat_map(|change| change.path.0.iter().copied().chain([0])).collect();
    let staged = line(repository.run(repository.git(["write-tree"]).in_worktree(worktree)).await?);

    let index = scratch.join("index");
    // Writing the file makes its folder; git wants the file itself to be missing.
    repository.host.write(vec![Call::write_scratch(index.clone(), ""), Call::remove(index.clone())]).await?;
    let with_index = |args: &[&str]| {
        let call = repository.git(["-c", "core.splitIndex=false"]).args(args.iter().copied());
        call.in_worktree(worktree).env("GIT_INDEX_FILE", &index.text())
    };
    repository.run(with_index(&["read-tree", &staged])).await?;
    repository
        .run(with_index(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]).input(edited))
        .await?;
    let files = line(repository.run(with_index(&["write-tree"])).await?);

    let staged =
        objects::commit(repository, identity, &staged, &[head], "Staged changes, saved by planward\n")
            .await?;
    objects::commit(repository, identity, &files, &[head, &staged], "Uncommitted work, saved by planward\n")
        .await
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
