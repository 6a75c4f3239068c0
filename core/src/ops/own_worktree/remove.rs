//! Removing a plan's worktree when the plan is done with it, and never with work in it.

use crate::git::worktrees::Worktree;
use crate::git::{changes, log};
use crate::model::{AuditEntry, Group, Plan, PlanState, Result, Step};
use crate::ops::{Session, executor, holds};
use crate::rules::{branches, lifecycle};
use crate::store::Store;

/// Says what became of the worktree at `path`, if the plan is completed or archived. The caller holds the lock.
pub(in crate::ops) async fn remove_if_done(session: &Session<'_>, plan: &Plan, path: &str) -> Vec<String> {
    let is_done = matches!(plan.working_state(), PlanState::Completed | PlanState::Archived);
    let has_run = session.lease(&plan.id).is_some_and(|lease| lease.is_alive);
    let worktree = session.worktrees.iter().find(|worktree| worktree.path == path);
    let Some(worktree) = worktree.filter(|_| is_done && !has_run) else { return Vec::new() };
    let attempt = async {
        match why_it_stays(session, plan, worktree).await? {
            Some(reason) => Ok(vec![format!("The worktree {path} stays, because {reason}.")]),
            None => remove(session, plan, worktree).await,
        }
    };
    let said: Result<_> = attempt.await;
    said.unwrap_or_else(|error| vec![format!("The worktree {path} stays: {error}.")])
}

/// Git gives a branch no second worktree while it remembers one whose folder was deleted.
pub(in crate::ops) async fn forget_missing(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &Worktree,
) -> Result<()> {
    if worktree.branch.is_some() || log::is_held(session.repository, &worktree.head).await? {
        execute(session, plan, worktree, Vec::new()).await?;
    }
    Ok(())
}

async fn why_it_stays(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &Worktree,
) -> Result<Option<&'static str>> {
    holds::check_idle(worktree)?;
    let is_elsewhere = |branch: &String| {
        plan.git_branch.as_ref() != Some(branch) && !branches::is_protected(&session.policy, branch)
    };
    Ok(Some(if worktree.is_current {
        "this command runs in it"
    } else if worktree.lock_reason.is_some() {
        "it is locked"
    } else if worktree.branch.as_ref().is_some_and(is_elsewhere) {
        "it has another branch checked out"
    } else if !changes::read(session.repository, &worktree.path).await?.is_empty() {
        "it has uncommitted changes"
    } else if worktree.branch.is_none() && !log::is_held(session.repository, &worktree.head).await? {
        "it has commits that no branch holds"
    } else if plan.state != PlanState::Archived && has_ignored_plan_file(session, plan, worktree).await? {
        "git ignores the plan's file, and only the copy there is up to date"
    } else {
        return Ok(None);
    }))
}

async fn has_ignored_plan_file(session: &Session<'_>, plan: &Plan, worktree: &Worktree) -> Result<bool> {
    let Some(file) = &plan.plan_file else { return Ok(false) };
    let ignored = changes::ignored_entries(session.repository, &worktree.path).await?;
    Ok(ignored.iter().any(|entry| *entry == file.path || file.path.starts_with(&format!("{entry}/"))))
}

/// Git would delete ignored files, and one of them may be a person's only copy.
async fn remove(session: &Session<'_>, plan: &Plan, worktree: &Worktree) -> Result<Vec<String>> {
    let path = &worktree.path;
    let entry = Store::trash_entry(&format!("{}-worktree-{}", plan.name, plan.revision), session.now);
    let ignored = changes::ignored_entries(session.repository, path).await?;
    let trash = ignored
        .iter()
        .map(|name| Step::Trash { from: format!("{path}/{name}"), to: format!("{entry}/{name}") });
    let mut said = execute(session, plan, worktree, trash.collect()).await?;
    if said.is_empty() {
        said.push(format!("Removed the worktree {path}."));
    }
    said.extend(
        (!ignored.is_empty())
            .then(|| format!("Its ignored files are in {}.", session.store.trash_path(&entry))),
    );
    Ok(said)
}

async fn execute(
    session: &Session<'_>,
    plan: &Plan,
    worktree: &Worktree,
    mut steps: Vec<Step>,
) -> Result<Vec<String>> {
    steps.push(Step::RemoveWorktree { path: worktree.path.clone() });
    let entry = lifecycle::audit(plan, "remove_worktree", &session.context.actor, session.now);
    let audit = vec![AuditEntry { subject: Some(worktree.path.clone()), ..entry }];
    executor::execute(session, "run", vec![Group { plan: plan.name.clone(), steps, audit }])
        .await?
        .into_result()
}
