//! The `.lock` files that git leaves behind when it is killed in a transaction.

use super::Repository;
use super::refs::encode_name;
use crate::host::{Call, Path};
use crate::model::{RefChange, Result, Timestamp};

/// Git may outlive the command that started it. This long without progress, it is taken for dead.
const PATIENCE_MILLIS: u32 = 1000;

/// Removes only locks that are provably those of `changes`, which a command began at `since`: on one of
/// its refs, no older than the command, holding nothing but the intended value, and no longer changing.
pub(crate) async fn clear(repository: &Repository, changes: &[&RefChange], since: Timestamp) -> Result<()> {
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

async fn find(repository: &Repository, changes: &[&RefChange], since: Timestamp) -> Result<Vec<Path>> {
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
