//! The steps of a way back that touch a worktree, checked against what is there now.

use super::changed;
use super::part::Part;
use crate::formats::{file_edit, paths};
use crate::git::changes;
use crate::git::refs::HEADS;
use crate::git::snapshot::Snapshot;
use crate::git::worktrees::Worktree;
use crate::host::Path;
use crate::model::{CheckedOut, Error, ErrorCode, Result, Reversal, Step};
use crate::notices::text::listed;
use crate::ops::{Session, holds, obstacles, trashed_worktrees};

/// Adds those steps to `part`, which has its refs already.
pub(super) async fn plan(session: &Session<'_>, way: &Reversal, part: &mut Part) -> Result<()> {
    let mut moved_on = Vec::new();
    for (path, position) in &way.positions {
        let found = session.worktrees.iter().find(|worktree| worktree.path == *path);
        if found.is_some_and(|worktree| worktree.position() == *position) {
            continue;
        }
        if way.steps.iter().any(|step| changes_files_of(step, path)) {
            return Err(changed(format!("the worktree {path} is no longer {position}")));
        }
        part.left.push(format!("The worktree {path} is no longer {position}, and stays where it is."));
        moved_on.push(path);
    }

    // What a checkout will bring cannot be looked at yet. The executor checks it then.
    let mut is_checked_out = false;
    for step in &way.steps {
        match step {
            Step::EnterBranch { worktree, .. }
            | Step::LeaveBranch { worktree, .. }
            | Step::Attach { worktree, .. }
            | Step::Detach { worktree, .. }
                if moved_on.contains(&worktree) =>
            {
                continue;
            }
            Step::EnterBranch { worktree, branch, saved } => {
                let here = worktree_to_move(session, worktree, Some(branch)).await?;
                check_entering(session, here, part, branch, saved.as_deref()).await?;
                let work = if saved.is_some() { ", with its uncommitted work" } else { "" };
                part.outcome.push(format!("This worktree is on {branch} again{work}."));
                is_checked_out = true;
            }
            Step::LeaveBranch { worktree, saved, to, detached, .. } => {
                let here = worktree_to_move(session, worktree, (!detached).then_some(to)).await?;
                let tip =
                    if *detached { to.clone() } else { object(session, part, &format!("{HEADS}{to}"))? };
                check_leaving(session, here, part, &tip, saved.as_deref()).await?;
                let position =
                    if *detached { CheckedOut::Detached(tip) } else { CheckedOut::Branch(to.clone()) };
                part.outcome.push(format!("This worktree is {position} again."));
                is_checked_out = true;
            }
            Step::Attach { worktree, branch, .. } => {
                part.outcome.push(format!("The worktree {worktree} is on {branch} again."))
            }
            Step::Detach { worktree, .. } => {
                part.outcome.push(format!("The worktree {worktree} is detached again."))
            }
            Step::EditFile(edit) if !is_checked_out => {
                let found = read(session, &edit.worktree, &edit.path).await?;
                if found.is_none_or(|found| file_edit::apply(edit, &found).is_none()) {
                    return Err(changed(format!("{} has changed since", edit.path)));
                }
            }
            Step::TakeFromTrash { from, to } => {
                match session.host().stat(vec![session.store.trash_path(from), Path::from(&**to)]).await?[..]
                {
                    [Some(_), Some(_)] if !is_checked_out => {
                        return Err(changed(format!("{to} was made anew since")));
                    }
                    [Some(_), _] => part.outcome.push(format!("{to} is back from the trash.")),
                    [None, Some(_)] => continue,
                    _ => {
                        part.left.push(format!("The trash no longer has {to}."));
                        continue;
                    }
                }
            }
            Step::RestoreWorktree(worktree) => {
                if session.store.trashed_worktree(&worktree.entry).await.is_none() {
                    part.left.push(format!("The trash no longer has the worktree {}.", worktree.path));
                    continue;
                }
                trashed_worktrees::check_place_is_free(session, worktree).await?;
                part.outcome.push(format!("The worktree {} is back from the trash.", worktree.path));
            }
            Step::Trash { from, .. } => {
                if !is_checked_out && session.host().stat_one(Path::from(&**from)).await?.is_none() {
                    continue;
                }
                part.outcome.push(format!("{from} is in the trash again."));
            }
            Step::EditFile(_) => {}
            _ => continue,
        }
        part.group.steps.push(step.clone());
    }
    check_branches_are_free(session, &part.group.steps).await
}

/// Whether the step needs the worktree to be where the command left it.
fn changes_files_of(step: &Step, path: &str) -> bool {
    match step {
        Step::EnterBranch { worktree, saved: Some(_), .. }
        | Step::LeaveBranch { worktree, saved: Some(_), .. } => worktree == path,
        Step::EditFile(edit) => edit.worktree == path,
        _ => false,
    }
}

/// Someone may be at work in any other worktree than the current one.
async fn worktree_to_move<'a>(
    session: &'a Session<'_>,
    path: &str,
    onto: Option<&String>,
) -> Result<&'a Worktree> {
    let Some(here) = session.here().filter(|here| here.path == path) else {
        return Err(Error::new(
            ErrorCode::Held,
            format!("it moved the worktree {path}"),
            "Run the undo there.",
        ));
    };
    match onto {
        Some(branch) => holds::worktree_to_enter(session, branch).await,
        None => holds::check_idle(here).map(|()| here),
    }
}

/// Where a ref will be once the part's new refs are made.
fn object(session: &Session<'_>, part: &Part, name: &str) -> Result<String> {
    let made = part.group.steps.iter().find_map(|step| match step {
        Step::CreateRef { name: made, object } if made == name => Some(object),
        _ => None,
    });
    let found = made.or_else(|| Some(&session.refs.get(name)?.object));
    found.cloned().ok_or_else(|| changed(format!("{} was deleted since", name.trim_start_matches(HEADS))))
}

async fn check_entering(
    session: &Session<'_>,
    here: &Worktree,
    part: &Part,
    branch: &str,
    saved: Option<&str>,
) -> Result<()> {
    let to = object(session, part, saved.unwrap_or(&format!("{HEADS}{branch}")))?;
    if saved.is_some() {
        let changes = changes::read(session.repository, &here.path).await?;
        if let Some(staged) = changes.iter().find(|change| change.is_staged) {
            let message =
                format!("there is uncommitted work to give back, but {} has staged changes", staged.path);
            return Err(Error::new(ErrorCode::UncommittedChanges, message, "Commit or stash them first."));
        }
    }
    obstacles::check(session, here, &part.group.steps, &to, &format!("checking out {branch}")).await
}

async fn check_leaving(
    session: &Session<'_>,
    here: &Worktree,
    part: &Part,
    to: &str,
    saved: Option<&str>,
) -> Result<()> {
    let Some(saved) = saved else {
        return obstacles::check(session, here, &part.group.steps, to, "leaving the branch").await;
    };
    let snapshot = Snapshot::read(session.repository, &object(session, part, saved)?).await?;
    let mut edited = Vec::from_iter(snapshot.differences(session.repository, &here.path).await?);
    edited.retain(|path| !obstacles::is_put_back(&part.group.steps, &path.to_string()));
    if edited.is_empty() {
        return Ok(());
    }
    Err(changed(format!("the uncommitted work has changed since, in {}", listed("file", &edited))))
}

/// No branch goes or moves under a worktree, unless the steps see to that worktree.
async fn check_branches_are_free(session: &Session<'_>, steps: &[Step]) -> Result<()> {
    let is_moved = |path: &str| {
        steps.iter().any(|step| {
            matches!(step, Step::EnterBranch { worktree, .. } | Step::LeaveBranch { worktree, .. }
                | Step::Detach { worktree, .. } if worktree == path)
        })
    };
    for step in steps {
        let (branch, to) = match step {
            Step::DeleteRef { name, .. } => (name.strip_prefix(HEADS), None),
            Step::MoveBranch { branch, to, .. } => (Some(branch.as_str()), Some(to)),
            _ => continue,
        };
        let Some(branch) = branch else { continue };
        for user in holds::users(session, branch)?.into_iter().filter(|user| !is_moved(&user.path)) {
            match to.filter(|_| user.is_current) {
                Some(to) => obstacles::check(session, user, steps, to, "moving the branch back").await?,
                None => {
                    let hint = "Switch that worktree to another branch first.".into();
                    return Err(Error { hint, ..holds::checked_out(branch, user) });
                }
            }
        }
    }
    Ok(())
}

async fn read(session: &Session<'_>, worktree: &str, path: &str) -> Result<Option<Vec<u8>>> {
    session.host().read_file(Path::from(paths::resolve(worktree, path))).await
}
