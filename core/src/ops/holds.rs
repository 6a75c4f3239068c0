//! Why a branch or a worktree must be left alone for now. Every hold gives the way on.

use std::collections::BTreeSet;

use super::Session;
use crate::formats::paths;
use crate::git::changes::FileChange;
use crate::git::log;
use crate::git::worktrees::{self, Worktree};
use crate::host::Path;
use crate::model::{Error, ErrorCode, Result, shell_quote};
use crate::store::Lease;
use crate::table::Table;

/// The worktrees that have `branch`. It fails if another process's run has the branch, or if one of them is
/// locked or in the middle of a rebase or the like.
pub(super) fn users<'a>(session: &'a Session<'_>, branch: &str) -> Result<Vec<&'a Worktree>> {
    users_but(session, branch, &BTreeSet::new())
}

/// Like [`users`], without the worktrees at the paths `leaving`, which go to the trash first.
pub(super) fn users_but<'a>(
    session: &'a Session<'_>,
    branch: &str,
    leaving: &BTreeSet<String>,
) -> Result<Vec<&'a Worktree>> {
    check_no_run(session, branch)?;
    let staying = session.worktrees.iter().filter(|worktree| !leaving.contains(&worktree.path));
    let users: Vec<&Worktree> = staying.filter(|worktree| worktree.uses(branch)).collect();
    for worktree in &users {
        check_idle(worktree)?;
        if worktree.lock_reason.is_some() {
            let message = format!("{branch} is checked out in the locked worktree {}", worktree.path);
            return Err(held(message, "Unlock it with `git worktree unlock`, if its work is over."));
        }
    }
    Ok(users)
}

/// Fails if another process's run has the branch. A run may do as it likes with its own.
pub(super) fn check_no_run(session: &Session<'_>, branch: &str) -> Result<()> {
    check_no_rival(session, session.leases.iter().filter(|lease| lease.branch.as_deref() == Some(branch)))
}

pub(super) fn check_plan_is_not_run(session: &Session<'_>, plan_id: &str) -> Result<()> {
    check_no_rival(session, session.lease(plan_id).into_iter())
}

fn check_no_rival<'a>(session: &Session<'_>, mut leases: impl Iterator<Item = &'a Lease>) -> Result<()> {
    let Some((plan, pid)) = leases.find_map(|lease| Some((&lease.plan, lease.rival(session.context)?)))
    else {
        return Ok(());
    };
    let hint = format!("Let it finish, or end it with `planward send stop --plan={}`.", shell_quote(plan));
    Err(held(format!("a run of plan {plan} is in progress (process {pid})"), &hint))
}

pub(super) fn check_idle(worktree: &Worktree) -> Result<()> {
    let Some(unfinished) = worktree.unfinished else { return Ok(()) };
    Err(held(format!("a {unfinished} is in progress in {}", worktree.path), "Finish or abort it first."))
}

/// Fails if the worktree's folder holds another worktree, is not this repository's, or has a process in it.
pub(super) async fn check_folder_is_free(
    session: &Session<'_>,
    worktree: &Worktree,
    in_use: &Table<Vec<u8>, u32>,
) -> Result<()> {
    let (host, path) = (session.host(), &worktree.path);
    let others = session.worktrees.iter().filter(|other| !other.is_missing).map(|other| &other.path);
    if let Some(inner) =
        others.chain([&session.repository.common_dir]).find(|other| paths::inside(path, other).is_some())
    {
        return Err(held(format!("{inner} is inside it"), "Move that out, or put it away first."));
    }
    let git_dir = worktrees::git_dir_of(host, path).await;
    if git_dir.as_ref() != Some(&worktree.git_dir) {
        return Err(held(
            "Its folder does not lead back to this repository".into(),
            "Run `git worktree repair`, if it should.",
        ));
    }
    match host.read_file(Path::from(&**path).join(".git")).await?.and_then(|pointer| in_use.get(&pointer)) {
        Some(pid) => {
            Err(held(format!("It is in use by process {pid}"), "End that, or let it leave the folder."))
        }
        None => Ok(()),
    }
}

pub(super) fn check_resolved(changes: &[FileChange]) -> Result<()> {
    let Some(FileChange { path, .. }) = changes.iter().find(|change| change.is_conflicted) else {
        return Ok(());
    };
    Err(held(format!("{path} has an unresolved conflict"), "Resolve it and `git add` it first."))
}

pub(super) fn checked_out(branch: &str, worktree: &Worktree) -> Error {
    let message = format!("{branch} is checked out in {}", worktree.path);
    held(
        message,
        "Switch that worktree to another branch, or add --detach, which leaves its files as they are.",
    )
}

/// The current worktree, if it may be switched to `branch`.
pub(super) async fn worktree_to_enter<'a>(session: &'a Session<'_>, branch: &str) -> Result<&'a Worktree> {
    session.repository.require_worktree()?;
    let unknown = || {
        held(
            format!("git does not list {} as a worktree", session.repository.root),
            "Run `git worktree repair` there.",
        )
    };
    let here = session.here().ok_or_else(unknown)?;
    check_idle(here)?;
    here.branch.as_deref().map_or(Ok(()), |current| check_no_run(session, current))?;
    if let Some(other) =
        session.worktrees.iter().find(|worktree| !worktree.is_current && worktree.uses(branch))
    {
        let (gone, hint) = match other.is_missing {
            true => (", whose folder is gone", "Run `git worktree prune`."),
            false => ("", "Work on the plan there."),
        };
        return Err(held(format!("{branch} is checked out in {}{gone}", other.path), hint));
    }
    if here.branch.is_none() && !log::is_held(session.repository, &here.head).await? {
        let message = format!("HEAD is detached at {:.12}, which no branch holds", here.head);
        return Err(held(message, "Keep it with `git branch NAME`, or switch away from it."));
    }
    Ok(here)
}

pub(super) fn check_branch_is_free(session: &Session<'_>, branch: &str, hint: &str) -> Result<()> {
    let message = match session.refs.branch_in_the_way(branch) {
        None => return Ok(()),
        Some(other) if other == branch => format!("the branch {branch} exists"),
        Some(other) => format!("the branch {branch} cannot be made beside the branch {other}"),
    };
    Err(Error::new(ErrorCode::NameTaken, message, hint))
}

fn held(message: String, hint: &str) -> Error {
    Error::new(ErrorCode::Held, message, hint)
}
