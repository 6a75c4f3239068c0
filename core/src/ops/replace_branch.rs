//! What salvage, replan and restart share: a new branch from the base takes the place of an archived
//! one, and gets its plan file.

use super::commands::{archive, start};
use super::leave_branch::Onward;
use super::plan_change::PlanChange;
use super::survey::{self, LoadedPlan, Survey};
use super::{Session, history};
use crate::formats::paths;
use crate::formats::plan_file::{self, Source};
use crate::git::refs::{head, tracking};
use crate::git::replay::Replay;
use crate::git::{changes, log, trees};
use crate::model::{Plan, Result, Step};
use crate::notices::outcomes;
use crate::rules::sync;

/// A new line of commits at the base: the remote's, if the local one is behind it.
pub(super) async fn begin<'a>(session: &'a Session<'_>, plan: &'a Plan) -> Result<Replay<'a>> {
    let base = session.require_base()?;
    let mut tip = base.tips().next().unwrap_or_default();
    if let Some(remote) = &base.remote
        && log::is_ancestor(session.repository, tip, remote).await?
    {
        tip = remote;
    }
    Replay::onto(session.repository, tip, history::plan_file(plan)).await
}

/// Whether a branch of this name is in the way, here or on the remote.
pub(super) fn is_taken(session: &Session<'_>, branch: &str) -> bool {
    session.refs.branch_in_the_way(branch).is_some()
        || session.refs.get(&tracking(&session.policy.remote, branch)).is_some()
}

/// Stages the plan file on the new line, with the marks of `next`. An untracked one stays untracked.
pub(super) async fn carry_plan_file(
    session: &Session<'_>,
    old: &LoadedPlan,
    next: &mut LoadedPlan,
    line: &mut Replay<'_>,
) -> Result<()> {
    let repository = session.repository;
    next.file.clone_from(&old.file);
    let Some((path, tip)) = history::plan_file(&old.plan).zip(old.tip.as_deref()) else { return Ok(()) };
    let committed = trees::get(repository, tip, path).await?;
    let contents = match (&old.file, &committed) {
        (_, Some(entry)) if !entry.is_file() => return line.stage(path, committed).await,
        (Some(file), _) if committed.is_some() || is_staged(session, &file.worktree, path).await? => {
            file.contents.clone()
        }
        (_, Some(entry)) => entry.contents(repository).await?,
        _ => return Ok(()),
    };
    next.file = None;

    let mut companion = None;
    for name in plan_file::companions(path).iter().rev() {
        if let Some(entry) = line.entry(name).await?.filter(|entry| entry.is_file()) {
            companion = Some(entry.contents(repository).await?);
        }
    }
    let source = Source { path, bytes: &contents, companion: companion.as_deref() };
    // A broken file is carried as it is.
    let marked = plan_file::write_back(&source, &next.plan, session.now).ok().flatten();
    let bytes = marked.as_deref().unwrap_or(&contents);
    let key = next.plan.plan_file.as_ref().and_then(|file| file.key.clone());
    if let Ok((_, outline)) = survey::outline_of(&Source { bytes, ..source }, key.as_deref()) {
        sync::mark_committed(&mut next.plan, &outline);
    }
    let entry = trees::Entry::file(trees::store_file(repository, path, bytes).await?, committed.as_ref());
    line.stage_edit(tip, path, entry).await
}

async fn is_staged(session: &Session<'_>, worktree: &str, path: &str) -> Result<bool> {
    let changes = changes::read(session.repository, worktree).await?;
    Ok(changes.iter().any(|change| change.is_staged && change.path.0 == path.as_bytes()))
}

/// Makes the branch of `next` at `tip`, and archives `old`. A worktree on the old branch moves to the new.
pub(super) async fn hand_over(
    session: &Session<'_>,
    survey: &Survey,
    old: &mut PlanChange,
    next: &mut LoadedPlan,
    tip: String,
) -> Result<()> {
    let Some(branch) = next.plan.git_branch.clone() else { return Ok(()) };
    let plan_file = history::plan_file(&old.loaded.plan).map(String::from);
    let staying = plan_file.into_iter().chain([paths::output_folder(&old.loaded.plan.name)]).collect();
    let here =
        session.here().filter(|here| here.branch.is_some() && here.branch == old.loaded.plan.git_branch);
    old.steps.push(Step::CreateRef { name: head(&branch), object: tip.clone() });
    archive::plan_steps_towards(session, survey, old, Some(Onward { branch: &branch, staying })).await?;
    old.loaded.file = None;

    next.tip = Some(tip);
    match here {
        Some(here) => start::write_back_in(next, &here.path),
        None => {
            next.file.take_if(|file| file.worktree != session.repository.root);
            old.outcome.push(outcomes::how_to_start(&next.plan));
        }
    }
    Ok(())
}
