//! Removing a plan's worktree when the plan is done with it, and never with work in it.

use crate::git::refs::LEFTOVERS;
use crate::git::worktrees::Worktree;
use crate::git::{changes, log};
use crate::host::Path;
use crate::model::{AuditEntry, Error, ErrorCode, Group, Plan, PlanState, Result, Step};
use crate::notices::text::listed;
use crate::ops::survey::worktrees::hidden_work_of;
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
) -> Result<Vec<String>> {
    let is_held = worktree.branch.is_some() || log::is_held(session.repository, &worktree.head).await?;
    if !is_held || worktree.lock_reason.is_some() {
        return Ok(Vec::new());
    }
    let about_it = |error: Error| Error {
        message: format!("the worktree {} is gone. {}", worktree.path, error.message),
        ..error
    };
    remove(session, plan, worktree).await.map_err(about_it)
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

/// Git would delete all that `git status` does not show, which may be a person's only copy. So each such
/// thing is put in a safe place, or else is an error.
async fn remove(session: &Session<'_>, plan: &Plan, worktree: &Worktree) -> Result<Vec<String>> {
    let (host, path) = (session.host(), &worktree.path);
    let hidden = hidden_work_of(session, worktree).await?;
    if !hidden.changes.is_empty() {
        let paths: Vec<String> = hidden.changes.iter().map(|change| change.path.to_string()).collect();
        let message = format!("`git status` does not show the changes in the {}", listed("path", &paths));
        return Err(Error::new(ErrorCode::Held, message, "Move them out."));
    }
    let (what, folder, names) = if worktree.is_missing {
        // The commits of its submodules outlast its folder.
        let modules = host.stat_one(Path::from(&*worktree.git_dir).join("modules")).await?;
        ("submodules", &worktree.git_dir, Vec::from_iter(modules.map(|_| "modules".into())))
    } else {
        holds::check_folder_is_free(session, worktree, &host.git_files_in_use().await).await?;
        ("ignored files", path, changes::ignored_entries(session.repository, path).await?)
    };
    let entry = Store::trash_entry(&format!("{}-worktree-{}", plan.name, plan.revision), session.now);
    let trash = |name| Step::Trash { from: format!("{folder}/{name}"), to: format!("{entry}/{name}") };
    let (mut steps, mut kept): (Vec<Step>, _) = (names.iter().map(trash).collect(), Vec::new());
    if !names.is_empty() {
        kept.push(format!("Its {what} are in {}.", session.store.trash_path(&entry)));
    }
    for object in hidden.loose_commits {
        if !log::is_held(session.repository, &object).await? {
            let name = format!("{LEFTOVERS}{}/worktree-{object:.12}", plan.id);
            kept.push(format!("A commit that only it held is kept in {name}."));
            steps.push(Step::CreateRef { name, object });
        }
    }

    steps.push(Step::RemoveWorktree { path: path.clone() });
    let entry = lifecycle::audit(plan, "remove_worktree", &session.context.actor, session.now);
    let audit = vec![AuditEntry { subject: Some(path.clone()), ..entry }];
    let group = Group { plan: plan.name.clone(), steps, audit };
    let mut said = executor::execute(session, "run", vec![group]).await?.into_result()?;
    if said.is_empty() {
        said.push(format!("Removed the worktree {path}."));
    }
    said.extend(kept);
    Ok(said)
}
