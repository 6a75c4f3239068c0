//! Files that moving a worktree would overwrite.
//!
//! Git refuses too, but only once the command is under way: not in a dry run, and in words of its own.

use std::collections::BTreeSet;

use super::{Session, holds};
use crate::git::changes::{self, FileChange};
use crate::git::objects;
use crate::git::worktrees::Worktree;
use crate::host::{FileKind, Path};
use crate::model::{Error, ErrorCode, Result, Step};
use crate::notices::text::listed;
use crate::order::Gather;

/// Refuses to take `here` to the commit `to`, after the `earlier` steps. `purpose` names the move.
pub(super) async fn check(
    session: &Session<'_>,
    here: &Worktree,
    earlier: &[Step],
    to: &str,
    purpose: &str,
) -> Result<()> {
    let repository = session.repository;
    let mut changes = changes::read(repository, &here.path).await?;
    holds::check_resolved(&changes)?;
    changes.retain(|change| !change.is_nested);
    let ignored = changes::ignored_files(repository, &here.path).await?;
    let files = changes.iter().map(|change| &change.path).chain(&ignored).map(ToString::to_string);
    let files: Vec<String> = files.filter(|file| !is_put_back(earlier, file)).collect();

    let names = files.iter().flat_map(|file| [&*here.head, to].map(|commit| format!("{commit}:{file}")));
    let versions = objects::read(repository, &names.collect::<Vec<_>>()).await?;
    let ids: Vec<_> = versions.into_iter().map(|version| Some(version?.id)).collect();
    let (pairs, _) = ids.as_chunks();
    let overwritten = files.iter().zip(pairs).filter(|(_, [before, after])| before != after);
    let overwritten: Vec<&String> = overwritten.map(|(file, _)| file).collect();
    if overwritten.is_empty() {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::UncommittedChanges,
        format!("{purpose} would overwrite what is not committed, in {}", listed("file", &overwritten)),
        "Commit it, move it away or, unless git ignores it, put it aside with `git stash --include-untracked`. Then run this command again.",
    ))
}

/// A file that is ignored since `git rm --cached` is not saved. If `to` tracks it, nothing would hold its contents.
pub(super) async fn check_newly_ignored(
    session: &Session<'_>,
    here: &Worktree,
    changes: &[FileChange],
    to: &str,
) -> Result<()> {
    let untracked: BTreeSet<_> = changes.iter().filter(|it| it.is_untracked).map(|it| &it.path).gather();
    let removed = changes.iter().filter(|it| it.is_deleted && !it.is_edited && !untracked.contains(&it.path));
    let removed: Vec<_> = removed.map(|change| &change.path).collect();
    let infos =
        session.host().stat(removed.iter().map(|path| Path::from(&*here.path).join(*path)).collect()).await?;
    let ignored =
        removed.into_iter().zip(infos).filter(|(_, info)| info.is_some_and(|it| it.kind != FileKind::Folder));
    let ignored: Vec<String> = ignored.map(|(path, _)| path.to_string()).collect();
    let names: Vec<String> = ignored.iter().map(|file| format!("{to}:{file}")).collect();
    let tracked = ignored.iter().zip(objects::read(session.repository, &names).await?);
    let tracked: Vec<&String> = tracked.filter_map(|(file, version)| version.map(|_| file)).collect();
    if tracked.is_empty() {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::UncommittedChanges,
        format!(
            "the base still tracks what is ignored here, and so is not saved: {}",
            listed("file", &tracked)
        ),
        "Move it away, then run this command again.",
    ))
}

/// Whether one of the steps takes planward's own marks out of the file.
pub(super) fn is_put_back(steps: &[Step], file: &str) -> bool {
    steps.iter().any(|step| match step {
        Step::SetAsideFile { path, .. } => path == file,
        Step::EditFile(edit) => edit.path == file,
        _ => false,
    })
}
