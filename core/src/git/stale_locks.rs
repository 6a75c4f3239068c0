//! The `.lock` files that git leaves behind when it is killed.

use super::ids::RefUpdate;
use super::refs::encode_name;
use super::{Repository, checkout};
use crate::host::{Call, GitCall, Outcome, Path};
use crate::model::{Error, ErrorCode, Result, Timestamp};

/// Git may outlive the command that started it. This long without progress, it is taken for dead.
const PATIENCE_MILLIS: u32 = 1000;
/// A checkout that outlived its command is waited for this many times `PATIENCE_MILLIS`.
const CHECKOUT_WAITS: u32 = 5;
/// Git's own statuses end here. A shell around it gives a higher one for a signal.
const LAST_OWN_STATUS: i32 = 129;

/// Runs a git that locks the index. If a signal ends it, the lock is its own: had another git held
/// the lock, this one would have given up at once.
pub(crate) async fn run_locking_the_index(repository: &Repository, call: GitCall) -> Result<Vec<u8>> {
    let worktree = call.dir.clone();
    let outcome = repository.host.try_write(vec![call.into()]).await?;
    if matches!(outcome, Outcome::Exited { status, .. } if status.is_none_or(|code| code > LAST_OWN_STATUS))
        && let Some(lock) = checkout::git_file(repository, &worktree, "index.lock").await?
    {
        repository.host.write(vec![Call::remove(lock)]).await?;
    }
    outcome.stdout()
}

/// The git of a killed command may still be writing files, and nothing shows whose an index's lock is.
pub(crate) async fn wait_for_the_index(repository: &Repository, worktree: &str) -> Result<()> {
    // A worktree that is gone has no git at work.
    let Ok(Some(lock)) = checkout::git_file(repository, worktree, "index.lock").await else { return Ok(()) };
    for _ in 0..CHECKOUT_WAITS {
        repository.host.sleep(PATIENCE_MILLIS).await?;
        if repository.host.stat_one(lock.clone()).await?.is_none() {
            return Ok(());
        }
    }
    Err(Error::new(
        ErrorCode::Locked,
        format!("an interrupted command was changing the files of {worktree}, where git holds {lock}"),
        "Nothing is lost. If no git is running there, remove that file. Then run this command again: \
         it puts the files back first.",
    ))
}

/// Removes only locks that are provably those of `changes`, which a command began at `since`: on one of
/// its refs, no older than the command, holding nothing but the intended value, and no longer changing.
pub(crate) async fn clear(repository: &Repository, changes: &[&RefUpdate], since: Timestamp) -> Result<()> {
    let mut locks = find(repository, changes, since).await?;
    while !locks.is_empty() {
        repository.host.sleep(PATIENCE_MILLIS).await?;
        let still_there = find(repository, changes, since).await?;
        if still_there == locks {
            break;
        }
        locks = still_there;
    }
    repository.host.write(locks.into_iter().map(Call::remove).collect()).await
}

async fn find(repository: &Repository, changes: &[&RefUpdate], since: Timestamp) -> Result<Vec<Path>> {
    let host = &repository.host;
    let mut candidates: Vec<(Path, &str)> = changes
        .iter()
        .map(|change| {
            (
                repository.common(encode_name(&change.name)).with_suffix(".lock"),
                change.after.as_deref().unwrap_or(""),
            )
        })
        .collect();
    candidates.push((repository.common("packed-refs.lock"), ""));
    let paths = || candidates.iter().map(|(path, _)| path.clone());
    let infos = host.stat(paths().collect()).await?;
    let contents = host.read(paths().map(Call::read).collect()).await?;

    let mut ours = Vec::new();
    for (((path, value), info), contents) in candidates.iter().zip(infos).zip(contents) {
        let holds_our_value =
            contents.contents()?.is_some_and(|held| value.as_bytes().starts_with(held.trim_ascii()));
        // Git takes the lock on packed-refs while it holds those of the refs that it deletes.
        let is_explained = *path != repository.common("packed-refs.lock") || !ours.is_empty();
        if holds_our_value && is_explained && info.is_some_and(|info| info.modified_at >= since) {
            ours.push(path.clone());
        }
    }
    if ours.last() == Some(&repository.common("packed-refs.lock")) {
        ours.push(repository.common("packed-refs.new"));
    }
    // The refs' locks are the evidence for the others, so they go last.
    ours.reverse();
    Ok(ours)
}
