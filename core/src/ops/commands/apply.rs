//! An event for one plan: the rules decide, and each action of theirs becomes steps.

use super::abandon::salvage;
use super::{abandon, archive, replan, rollback, start};
use crate::git::log;
use crate::model::{Action, ArchiveCause, ErrorCode, Event, EventKind, PlanState, Result};
use crate::notices::{outcomes, plan_files};
use crate::ops::plan_change::PlanChange;
use crate::ops::remote::shared;
use crate::ops::survey::{self, LoadedPlan, Survey};
use crate::ops::{Prepared, Session, remote};
use crate::rules::decisions::is_for_a_person;
use crate::rules::retention;

pub(super) async fn prepare(
    session: &Session<'_>,
    name: &mut Option<String>,
    event: &mut Event,
) -> Result<Prepared> {
    let mut survey = match only_records(&event.kind) {
        true => Survey::take_for(session, name.as_deref()).await?,
        false => Survey::take(session).await?,
    };
    let mut loaded = survey::load_one(session, survey.select(session, name.as_deref())?).await?;
    if let Some(problem) = loaded.problem.take() {
        // A broken plan file must not block the ways out.
        if !matches!(
            event.kind,
            EventKind::Abandon(_) | EventKind::Archive(_) | EventKind::Pin { .. } | EventKind::Unpin {}
        ) {
            return Err(problem);
        }
        loaded.warnings.push(format!("The plan file was left out: {problem}."));
    }
    // What is confirmed now must not turn into another plan because someone switches branches.
    if let (None, Some(branch)) = (&name, &loaded.plan.git_branch) {
        *name = Some(crate::git::refs::head(branch));
    }
    if matches!(event.kind, EventKind::Archive(_)) {
        survey::detect_merges(session, std::slice::from_mut(&mut loaded), survey::Proof::Fresh).await;
    }
    add_facts(session, &loaded, &mut event.kind).await?;
    if session.may_ask
        && !loaded.is_archived()
        && let EventKind::Abandon(request) = &mut event.kind
    {
        abandon::confirm(session, &loaded, request).await?;
    }

    let before = loaded.clone();
    let mut change = PlanChange::new(session, loaded);
    change.apply(session, event)?;
    change.outcome.extend(outcomes::of_event(
        &change.loaded.plan,
        &session.policy,
        &event.kind,
        &change.decision,
    ));
    let keeps_from_cleanup = match event.kind {
        EventKind::Resume {} => before.plan.state == PlanState::Stale,
        EventKind::Pin { .. } | EventKind::Unpin {} => true,
        _ => false,
    };
    if keeps_from_cleanup && !change.decision.duplicate {
        shared::publish(session, &mut change, &event.kind).await?;
    }
    let (mut left_behind, open_before) = (None, before.plan.summary.open());
    for action in change.decision.actions.clone() {
        match action {
            // A replan or a restart plans the steps of all its actions at once.
            _ if matches!(event.kind, EventKind::Replan {} | EventKind::Restart {}) => {
                replan::plan_steps(session, &survey, &mut change, before).await?;
                break;
            }
            // A salvage also plans the archiving that follows it.
            Action::SalvageTasks { tasks, tasks_only, .. } => {
                salvage::plan_steps(session, &mut survey, &mut change, &before.plan, &tasks, tasks_only)
                    .await?;
                break;
            }
            Action::StartBranch { branch } => {
                left_behind = start::plan_steps(session, &survey, &mut change, &branch).await?
            }
            Action::ArchiveBranch { .. } | Action::DeleteBranch { .. } => {
                archive::plan_steps(session, &survey, &mut change).await?
            }
            Action::RevertTasks { tasks, .. } => {
                rollback::plan_steps(session, &survey, &mut change, &before.plan, &tasks).await?
            }
            // Only a replan or a restart has these.
            Action::TrashArtefacts { .. } | Action::ClosePullRequest(_) => {}
            // A repair is for whoever drives the agents, and `recover` restores a branch itself.
            Action::StartRepair { .. } | Action::RestoreBranch { .. } => {}
        }
    }
    if let Some(archive) = change.loaded.plan.archive.as_ref().filter(|_| !change.decision.duplicate) {
        change.outcome.insert(0, outcomes::archived(&change.loaded.plan, archive));
    }
    let LoadedPlan { plan, tip, file, warnings, .. } = &mut change.loaded;
    if tip.is_some() && file.is_none() && is_for_a_person(&event.kind) && plan.summary.open() != open_before {
        warnings.extend(plan_files::not_checked_out(plan));
    }
    let mut prepared = change.finish();
    prepared.report.deliver.extend(left_behind.into_iter().flatten());
    Ok(prepared)
}

/// Whether the event changes no ref here, and concerns no other plan.
pub(super) fn only_records(event: &EventKind) -> bool {
    use EventKind::*;
    matches!(
        event,
        TaskStarted { .. }
            | TaskCompleted { .. }
            | TaskFailed { .. }
            | SkipTask { .. }
            | RequireChecks { .. }
            | PhasePassed { .. }
            | PhaseFailed { .. }
            | SkipPhase { .. }
            | ProviderUnavailable { .. }
            | Planned {}
            | LinkPullRequest { .. }
            | Pin { .. }
            | Unpin {}
    )
}

/// Like [`prepare`], but a plan that is not here may be one whose branch only the remote has.
pub(super) async fn prepare_anywhere(
    session: &Session<'_>,
    name: &mut Option<String>,
    event: &mut Event,
) -> Result<Prepared> {
    match prepare(session, name, event).await {
        Err(error) if error.code == ErrorCode::PlanNotFound => {
            prepare(&remote::view::open(session).await.map_err(|_| error)?, name, event).await
        }
        prepared => prepared,
    }
}

/// What the rules need to know of the branch in order to choose a retention.
pub(super) async fn add_facts(
    session: &Session<'_>,
    loaded: &LoadedPlan,
    event: &mut EventKind,
) -> Result<()> {
    let commits = match event {
        EventKind::Abandon(request) => &mut request.commits,
        EventKind::Archive(request) => {
            if retention::has_landed(loaded.merge, loaded.plan.summary.open()) {
                request.cause = ArchiveCause::Merged;
            }
            &mut request.commits
        }
        _ => return Ok(()),
    };
    if let Some(tip) = loaded.tip.as_deref().filter(|_| loaded.plan.tasks.is_empty()) {
        let bases = session.base.iter().flat_map(|base| base.tips()).collect();
        *commits = Some(log::count_commits(session.repository, tip, bases).await?);
    }
    Ok(())
}
