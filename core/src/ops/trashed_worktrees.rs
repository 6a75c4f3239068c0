//! The steps that put a linked worktree in the trash, and those that bring it back.
//!
//! Git no longer sees what the worktree's HEAD, reflog and index name, so refs hold that for as long as the trash does.

use std::collections::BTreeSet;

use super::Session;
use super::survey::worktrees::LoadedWorktree;
use crate::formats::names;
use crate::git::worktrees::Worktree;
use crate::host::Path;
use crate::model::{
    Archive, AuditEntry, Error, ErrorCode, Group, MergeState, Result, Step, TrashFacts, TrashedWorktree,
};
use crate::rules::sweep::leftovers;
use crate::store::Store;

const REFS: &str = "refs/planward/worktrees/";

/// `taken` has the names in the trash, and gets the new one.
pub(super) fn put_away(
    session: &Session<'_>,
    loaded: &LoadedWorktree,
    taken: &mut BTreeSet<String>,
) -> Vec<Step> {
    let LoadedWorktree { worktree, changes, merge, loose_commits, .. } = loaded;
    let is_only_holder = worktree.branch.is_none() && *merge == MergeState::Unmerged;
    let Worktree { path, git_dir, branch, head, .. } = worktree.clone();
    let [name, git_name] =
        [&path, &git_dir].map(|path| path.rsplit('/').next().unwrap_or_default().to_owned());
    let is_taken = |entry: &str| taken.contains(entry) || refs_of(session, entry).next().is_some();
    let entry = names::first_free(&Store::trash_entry(&name, session.now), is_taken);
    taken.insert(entry.clone());

    let mut steps = vec![Step::CreateRef { name: format!("{REFS}{entry}/head"), object: head.clone() }];
    for (number, object) in (1..).zip(loose_commits.iter().cloned()) {
        steps.push(Step::CreateRef { name: format!("{REFS}{entry}/earlier-{number}"), object });
    }
    if changes.iter().any(|change| change.is_staged) {
        let (worktree, head, into) = (path.clone(), head.clone(), work_ref(&entry));
        steps.push(Step::SaveWork { worktree, head, into, except: Vec::new() });
    } else if is_only_holder || !changes.is_empty() {
        steps.push(Step::CreateRef { name: work_ref(&entry), object: head.clone() });
    }
    steps.push(Step::TrashWorktree(TrashedWorktree { entry, path, git_name, branch, head }));
    steps
}

pub(super) async fn check_place_is_free(session: &Session<'_>, worktree: &TrashedWorktree) -> Result<()> {
    let is_listed = session.worktrees.iter().any(|other| other.path == worktree.path);
    let has_entries = !session.host().list(Path::from(&*worktree.path)).await?.is_empty();
    if is_listed || has_entries {
        let message = format!("something else is at {} now", worktree.path);
        return Err(Error::new(
            ErrorCode::NameTaken,
            message,
            "Move that away, with `git worktree move` if it is a worktree.",
        ));
    }
    Ok(())
}

pub(super) async fn bring_back(session: &Session<'_>, worktree: &TrashedWorktree) -> Result<Group> {
    check_place_is_free(session, worktree).await?;
    let steps =
        [Step::RestoreWorktree(worktree.clone())].into_iter().chain(release(session, &worktree.entry));
    let audit = vec![audit_entry(session, "recover_worktree", worktree.name(), &worktree.path)];
    Ok(Group { plan: worktree.name().into(), steps: steps.collect(), audit })
}

/// Deletes the refs of an entry of the trash, if it has any.
pub(super) fn release(session: &Session<'_>, entry: &str) -> impl Iterator<Item = Step> + use<> {
    refs_of(session, entry).map(|(name, expected)| Step::DeleteRef { name, expected })
}

/// Whether an entry of the trash is a worktree with work that is nowhere else.
pub(super) fn holds_work(session: &Session<'_>, entry: &str) -> bool {
    session.refs.get(&work_ref(entry)).is_some()
}

/// For the list of what can be recovered.
pub(super) async fn describe(session: &Session<'_>) -> Result<Vec<Archive>> {
    let archives = session.store.trashed_worktrees().await?.into_iter().map(|(worktree, trashed_at)| {
        let facts =
            TrashFacts { path: String::new(), trashed_at, holds_work: holds_work(session, &worktree.entry) };
        Archive {
            plan: worktree.name().into(),
            branch: worktree.branch,
            commit: Some(worktree.head),
            archived_at: trashed_at,
            expires_at: Some(leftovers::trash_ends_at(&session.policy, &facts)),
            worktree: Some(worktree.path),
            ..Archive::default()
        }
    });
    Ok(archives.collect())
}

pub(super) fn audit_entry(session: &Session<'_>, event: &str, name: &str, path: &str) -> AuditEntry {
    let (time, actor) = (session.now, session.context.actor.clone());
    AuditEntry {
        time,
        actor,
        plan: name.into(),
        event: event.into(),
        subject: Some(path.into()),
        ..AuditEntry::default()
    }
}

fn work_ref(entry: &str) -> String {
    format!("{REFS}{entry}/work")
}

fn refs_of(session: &Session<'_>, entry: &str) -> impl Iterator<Item = (String, String)> + use<> {
    let prefix = format!("{REFS}{entry}/");
    let refs =
        session.refs.under(&prefix).map(|(rest, found)| (format!("{prefix}{rest}"), found.object.clone()));
    refs.collect::<Vec<_>>().into_iter()
}
