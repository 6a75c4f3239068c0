//! A cleanup's linked worktrees: what holds each, and the group that puts it in the trash.

use std::collections::BTreeSet;

use super::item::{Item, ItemGroup, Key};
use crate::git::worktrees::Worktree;
use crate::model::{AuditEntry, CleanupRequest, Error, ErrorCode, Group, PlanFacts, Result, shell_quote};
use crate::ops::survey::LoadedPlan;
use crate::ops::survey::worktrees::{LoadedWorktree, linked, plan_on};
use crate::ops::{Session, holds, trashed_worktrees};
use crate::order::Gather;
use crate::rules::branches;
use crate::rules::sweep::worktrees::{WorktreeFacts, agent_process, judge};
use crate::rules::sweep::{self, Hold, Obstacles};
use crate::table::Table;

/// The worktrees that the cleanup looks at. With a named plan or `--branches`, only those on such a branch.
pub(super) fn covered<'a>(
    session: &'a Session<'_>,
    request: &CleanupRequest,
    plans: &[LoadedPlan],
) -> Vec<&'a Worktree> {
    let is_covered = |worktree: &&Worktree| match &worktree.branch {
        _ if !request.worktrees => false,
        _ if request.plan.is_some() => plan_on(worktree, plans).is_some(),
        _ if session.context.branches.is_empty() => true,
        branch => branch.as_ref().is_some_and(|branch| branches::is_plan(&session.policy, branch)),
    };
    linked(session).into_iter().filter(is_covered).collect()
}

pub(super) async fn items(
    session: &Session<'_>,
    request: &CleanupRequest,
    worktrees: &[LoadedWorktree],
    plans: &[LoadedPlan],
) -> Vec<Item> {
    let in_use =
        if worktrees.is_empty() { Table::default() } else { session.host().git_files_in_use().await };
    let mut items = Vec::new();
    for loaded in worktrees {
        let worktree = &loaded.worktree;
        let of_plan = plan_on(worktree, plans).map(|loaded| sweep::facts(&loaded.plan)).unwrap_or_default();
        let pull = request.pull_requests.iter().find(|(branch, _)| worktree.is_on(branch));
        let work = PlanFacts {
            branch: worktree.branch.clone(),
            commit: Some(worktree.head.clone()),
            last_activity_at: loaded.active_at,
            merge_state: loaded.merge,
            pull_request: pull.map(|(_, number)| *number),
            ..of_plan
        };
        let (has_changes, is_missing) = (!loaded.changes.is_empty(), worktree.is_missing);
        let facts = WorktreeFacts { path: &worktree.path, work, has_changes, is_missing };
        let obstacles = Obstacles {
            problem: loaded.problem.clone().map(Hold::from),
            in_use: check_free(session, loaded, &in_use).await.err().map(Hold::from),
        };
        let (shown, hold) = judge(&session.policy, request.options, &facts, &obstacles, session.now);
        items.push(Item { key: Key::Worktree(worktree.path.clone()), shown, hold });
    }
    items
}

async fn check_free(
    session: &Session<'_>,
    loaded: &LoadedWorktree,
    in_use: &Table<Vec<u8>, u32>,
) -> Result<()> {
    let (host, worktree, path) = (session.host(), &loaded.worktree, &loaded.worktree.path);
    let held = |cause: String, way_on: &str| Err(Error::new(ErrorCode::Held, cause, way_on));
    if worktree.is_current {
        return held("It is in use by this command".into(), "Run the cleanup from another worktree.");
    }
    worktree.branch.as_deref().map_or(Ok(()), |branch| holds::check_no_run(session, branch))?;
    holds::check_idle(worktree)?;
    holds::check_resolved(&loaded.changes)?;
    if let Some(reason) = &worktree.lock_reason {
        let unlock = format!("If its work is over, run `git worktree unlock {}`.", shell_quote(path));
        match agent_process(reason) {
            Some(pid) if host.is_alive(pid).await? => {
                return held(format!("It is locked by an agent, whose process {pid} is running"), &unlock);
            }
            Some(_) => {}
            None if reason.is_empty() => return held("It is locked".into(), &unlock),
            None => return held(format!("It is locked: {reason}"), &unlock),
        }
    }
    if worktree.is_missing {
        return Ok(());
    }
    holds::check_folder_is_free(session, worktree, in_use).await
}

/// The paths of the worktrees that go to the trash.
pub(super) fn leaving(items: &[Item]) -> BTreeSet<String> {
    let due = items.iter().filter(|item| item.is_due());
    due.filter_map(|item| if let Key::Worktree(path) = &item.key { Some(path.clone()) } else { None })
        .gather()
}

/// `taken` has the names in the trash.
pub(super) fn groups(
    session: &Session<'_>,
    worktrees: &[LoadedWorktree],
    items: &[Item],
    taken: &mut BTreeSet<String>,
) -> Vec<ItemGroup> {
    let groups = items.iter().filter(|item| item.is_due()).filter_map(|item| {
        let Key::Worktree(path) = &item.key else { return None };
        let loaded = worktrees.iter().find(|loaded| loaded.worktree.path == *path)?;
        let steps = trashed_worktrees::put_away(session, loaded, taken);
        let entry = trashed_worktrees::audit_entry(session, "trash_worktree", &item.shown.plan, path);
        let audit = vec![AuditEntry { reason: Some(item.shown.reason.clone()), ..entry }];
        Some(item.carried_out_by(Group { plan: item.shown.plan.clone(), steps, audit }))
    });
    groups.collect()
}
