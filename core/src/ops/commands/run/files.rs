//! A worktree's changes as the rules of a run take them.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::test_command;
use crate::git::changes::{self, FileChange};
use crate::host::{Call, Path};
use crate::model::{ChangeKind, ChangedFile, Error, ErrorCode, Plan, Result};
use crate::ops::Session;
use crate::order::Gather;
use crate::rules::run::files as whose;
use crate::table::Table;

const NAMED_FILES: usize = 5;
const PROJECT_FILE_BYTES: u32 = 256 * 1024;

/// The net effect of the `committed` changes and then the `uncommitted` ones. A repository within the
/// worktree is no part of this one, and of a submodule only its commit is.
pub(super) fn changed(
    committed: &[FileChange],
    uncommitted: &[FileChange],
    ignored: &BTreeSet<String>,
) -> Vec<ChangedFile> {
    #[derive(Default)]
    struct Presence {
        was_there: bool,
        is_there: bool,
        is_committed: bool,
    }
    let mut files: BTreeMap<String, Presence> = BTreeMap::new();
    // After `git rm --cached`, a file has two entries.
    for change in
        uncommitted.iter().filter(|change| !change.is_inner_repository() && !change.is_on_its_commit)
    {
        let file = files.entry(change.path.to_string()).or_default();
        file.was_there |= !change.is_new;
        file.is_there |= !change.is_deleted;
    }
    for change in committed {
        let as_committed = Presence { is_there: !change.is_deleted, ..Presence::default() };
        let file = files.entry(change.path.to_string()).or_insert(as_committed);
        (file.was_there, file.is_committed) = (!change.is_new, true);
    }
    let describe = |(path, Presence { was_there, is_there, is_committed }): (String, Presence)| {
        let kind = match (was_there, is_there) {
            (false, false) => return None,
            (false, true) => ChangeKind::Added,
            (true, true) => ChangeKind::Edited,
            (true, false) => ChangeKind::Deleted,
        };
        let was_ignored = whose::with_folders(&path).any(|part| ignored.contains(part));
        Some(ChangedFile { path, kind, was_ignored, is_committed, ..ChangedFile::default() })
    };
    files.into_iter().filter_map(describe).collect()
}

/// Marks or adds the files that belong in no commit and are in one of `history`, even if a later one drops them.
pub(super) fn add_leaks(files: &mut Vec<ChangedFile>, history: &[FileChange], ignored: &BTreeSet<String>) {
    let mut seen = BTreeSet::new();
    let added: Vec<FileChange> =
        history.iter().filter(|change| seen.insert(change.path.clone()) && change.is_new).cloned().collect();
    let leaks = changed(&added, &[], ignored).into_iter().filter(|file| whose::left_out(file).is_some());
    let mut leaks: BTreeMap<String, ChangedFile> = leaks.map(|file| (file.path.clone(), file)).gather();
    for file in files.iter_mut() {
        file.is_committed |= leaks.remove(&file.path).is_some();
    }
    files.extend(leaks.into_values());
}

/// The paths of the repositories within the worktree, each with a closing `/`.
pub(super) fn inner_repositories(uncommitted: &[FileChange]) -> BTreeSet<String> {
    let inner = uncommitted.iter().filter(|change| change.is_inner_repository());
    inner.map(|change| change.path.to_string()).gather()
}

/// Takes out of `changes` those that are neither committed, saved nor cleared, and returns them.
pub(super) fn take_left_out(changes: &mut Vec<FileChange>, ignored: &BTreeSet<String>) -> Vec<ChangedFile> {
    let mut files = changed(&[], changes, ignored);
    files.retain(|file| whose::left_out(file).is_some());
    let paths: BTreeSet<&str> = files.iter().map(|file| file.path.as_str()).gather();
    changes.retain(|change| !paths.contains(&*change.path.text()));
    files
}

/// Refuses uncommitted changes that are not the plan's own, since the first task's commit would take them.
pub(super) async fn check_clean(
    session: &Session<'_>,
    plan: &Plan,
    ignored: &BTreeSet<String>,
) -> Result<()> {
    let (own, mut changes) =
        (whose::own(plan), changes::read(session.repository, &session.repository.root).await?);
    take_left_out(&mut changes, ignored);
    let is_foreign = |change: &&FileChange| !change.is_among(&own) && !change.is_inner_repository();
    let mut foreign = changes.iter().filter(is_foreign).map(|change| change.path.to_string());
    let named: Vec<String> = foreign.by_ref().take(NAMED_FILES).collect();
    let more = match foreign.count() {
        _ if named.is_empty() => return Ok(()),
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Err(Error::new(
        ErrorCode::UncommittedChanges,
        format!("there are uncommitted changes that are not the plan's own: {}{more}", named.join(", ")),
        "Commit, stash or ignore them, so that they do not end up in a task's commit.",
    ))
}

pub(super) async fn test_command(session: &Session<'_>) -> Result<Option<String>> {
    let root = Path::from(&*session.repository.root);
    let calls =
        test_command::FILES.map(|name| Call::ReadFile { path: root.join(name), limit: PROJECT_FILE_BYTES });
    let outcomes = session.host().read_each(calls).await?;
    let texts: Table<&str, String> = (test_command::FILES.into_iter().zip(outcomes))
        .filter_map(|(name, outcome)| {
            Some((name, String::from_utf8_lossy(&outcome.contents().ok()??).into()))
        })
        .gather();
    Ok(test_command::suggest(|name| texts.get(name).map(String::as_str)).map(Into::into))
}
