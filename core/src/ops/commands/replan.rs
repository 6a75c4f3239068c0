//! Replan and restart in a repository: the old attempt is archived, and the plan moves to a new branch.

use super::apply;
use crate::formats::{paths, plan_file};
use crate::git::replay::Replay;
use crate::git::trees;
use crate::host::Path;
use crate::model::{Action, EventKind, Plan, Result, Step};
use crate::notices::outcomes;
use crate::notices::text::listed;
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{LoadedPlan, Survey};
use crate::ops::{Session, history, replace_branch};
use crate::rules::replan;
use crate::store::Store;

/// `old` is the plan as it was before the event.
pub(super) async fn plan_steps(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    old: LoadedPlan,
) -> Result<()> {
    let is_afresh =
        change.decision.actions.iter().any(|action| matches!(action, Action::TrashArtefacts { .. }));
    if is_afresh {
        trash_artefacts(session, change, &old).await?;
    }
    let Some(tip) = old.tip.clone() else { return Ok(()) };
    let plan = &mut change.loaded.plan;
    plan.git_branch = replan::next_branch(plan, |branch| replace_branch::is_taken(session, branch));
    change.outcome.extend(plan.git_branch.as_ref().map(|branch| format!("Its new branch is {branch}.")));

    let mut line = replace_branch::begin(session, &old.plan).await?;
    carry_documents(session, &old.plan, &tip, &mut line).await?;
    for path in artefacts(&old.plan) {
        let kept = if is_afresh { None } else { trees::get(session.repository, &tip, &path).await? };
        if is_afresh || kept.is_some() {
            line.stage(&path, kept).await?;
        }
    }
    replace_branch::carry_plan_file(session, &old, &mut change.loaded, &mut line).await?;
    line.commit_staged(&format!("Begin attempt {} of {}\n", change.loaded.plan.attempt, old.plan.name))
        .await?;

    let mut archiving = EventKind::Abandon(replan::supersede(&old.plan));
    apply::add_facts(session, &old, &mut archiving).await?;
    let mut superseded = PlanChange::new(session, LoadedPlan { warnings: Vec::new(), ..old.clone() });
    superseded.apply(session, &archiving.into())?;
    replace_branch::hand_over(session, survey, &mut superseded, &mut change.loaded, line.tip).await?;

    // The old attempt's record lives on in its tag alone.
    let PlanChange { loaded, decision, steps, outcome, saved_work, .. } = superseded;
    change.saved_work = saved_work;
    change.outcome.extend(outcomes::superseded(&loaded.plan).into_iter().chain(outcome));
    change.loaded.warnings.extend(loaded.warnings);
    change.steps.extend(steps);
    let start = change.loaded.plan.git_branch.clone().map(|branch| Action::StartBranch { branch });
    let actions = &mut change.decision.actions;
    actions.retain(|action| !matches!(action, Action::ArchiveBranch { .. } | Action::StartBranch { .. }));
    actions.splice(0..0, decision.actions.into_iter().chain(start));
    Ok(())
}

/// The paths of what planning left in the plan's output folder. The plan file is never one of them, whatever
/// it is called.
fn artefacts(plan: &Plan) -> Vec<String> {
    let paths = replan::ARTEFACTS.iter().map(|name| format!("{}/{name}", paths::output_folder(&plan.name)));
    paths
        .filter(|path| paths::stays_inside(path) && Some(path.as_str()) != history::plan_file(plan))
        .collect()
}

/// Another branch's tracked copies stay where they are.
async fn trash_artefacts(session: &Session<'_>, change: &mut PlanChange, old: &LoadedPlan) -> Result<()> {
    let (root, paths) = (&session.repository.root, artefacts(&old.plan));
    let found =
        session.host().stat(paths.iter().map(|path| Path::from(&**root).join(path)).collect()).await?;
    let is_here = old.tip.is_none() || old.plan.git_branch.as_deref() == session.current_branch();
    let entry = Store::trash_entry(&format!("{} attempt {}", old.plan.id, old.plan.attempt), session.now);
    let mut trashed = Vec::new();
    for (path, info) in paths.into_iter().zip(found) {
        if info.is_some() && (is_here || trees::get(session.repository, "HEAD", &path).await?.is_none()) {
            let name =
                paths::inside(&paths::output_folder(&old.plan.name), &path).unwrap_or(&path).to_owned();
            change.steps.push(Step::Trash { from: format!("{root}/{path}"), to: format!("{entry}/{name}") });
            trashed.push(name);
        }
    }
    if !trashed.is_empty() {
        let place = session.store.trash_path(&entry);
        change.outcome.push(format!("Moved the cached {} to {place}.", listed("file", &trashed)));
    }
    Ok(())
}

/// A task list is of little use without the specification beside it, or a status.json without its plan.
async fn carry_documents(session: &Session<'_>, plan: &Plan, tip: &str, line: &mut Replay<'_>) -> Result<()> {
    let Some((file, path)) = plan.plan_file.as_ref().zip(history::plan_file(plan)) else { return Ok(()) };
    let Some(entry) = trees::get(session.repository, tip, path).await? else { return Ok(()) };
    let contents = entry.contents(session.repository).await?;
    let Some(documents) = plan_file::documents(path, file.format, &contents) else { return Ok(()) };
    match trees::get(session.repository, tip, &documents).await? {
        Some(entry) => line.stage_edit(tip, &documents, entry).await,
        None => Ok(()),
    }
}
