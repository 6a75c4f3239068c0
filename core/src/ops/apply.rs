//! An event for one plan: the rules decide, and each action of theirs becomes steps.

use super::change::Change;
use super::survey::{self, Known, Survey};
use super::{Prepared, Session, abandon, archive, remote_view, replan, revert, salvage, shared, start};
use crate::git::objects;
use crate::model::{Action, ArchiveCause, ErrorCode, Event, EventKind, PlanState, Result};
use crate::notices::outcomes;
use crate::rules::retention;

pub(super) async fn prepare(
    session: &Session<'_>,
    name: &mut Option<String>,
    event: &mut Event,
) -> Result<Prepared> {
    let mut survey = Survey::take(session).await?;
    let mut known = survey::load_one(session, survey.select(session, name.as_deref())?).await?;
    if let Some(problem) = known.problem.take() {
        // A broken plan file must not block the ways out.
        if !matches!(
            event.kind,
            EventKind::Abandon(_) | EventKind::Archive(_) | EventKind::Pin { .. } | EventKind::Unpin {}
        ) {
            return Err(problem);
        }
        known.warnings.push(format!("The plan file was left out: {problem}."));
    }
    // What is confirmed now must not turn into another plan because someone switches branches.
    if let (None, Some(branch)) = (&name, &known.plan.git_branch) {
        *name = Some(crate::git::refs::head(branch));
    }
    if matches!(event.kind, EventKind::Archive(_)) {
        survey::detect_merges(session, std::slice::from_mut(&mut known)).await;
    }
    add_facts(session, &known, &mut event.kind).await?;
    if session.may_ask
        && !known.is_archived()
        && let EventKind::Abandon(request) = &mut event.kind
    {
        abandon::confirm(session, &known, request).await?;
    }

    let before = known.clone();
    let mut change = Change::new(session, known);
    change.apply(session, event)?;
    change.outcome.extend(outcomes::of_event(
        &change.known.plan,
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
    let mut left_behind = None;
    for action in change.decision.actions.clone() {
        match action {
            // Each of these two sees to the actions that follow it.
            _ if matches!(event.kind, EventKind::Replan {} | EventKind::Restart {}) => {
                replan::realise(session, &survey, &mut change, before).await?;
                break;
            }
            Action::SalvageTasks { tasks, tasks_only, .. } => {
                salvage::realise(session, &mut survey, &mut change, &before.plan, &tasks, tasks_only).await?;
                break;
            }
            Action::StartBranch { branch } => {
                left_behind = start::realise(session, &survey, &mut change, &branch).await?
            }
            Action::ArchiveBranch { .. } | Action::DeleteBranch { .. } => {
                archive::realise(session, &survey, &mut change).await?
            }
            Action::RevertTasks { tasks, .. } => {
                revert::realise(session, &survey, &mut change, &before.plan, &tasks).await?
            }
            Action::TrashArtefacts { .. } | Action::ClosePullRequest(_) => {}
            // These are for whoever drives the agents, and for `recover`.
            Action::StartRepair { .. } | Action::RestoreBranch { .. } => {}
        }
    }
    if let Some(archive) = change.known.plan.archive.as_ref().filter(|_| !change.decision.duplicate) {
        change.outcome.insert(0, outcomes::archived(&change.known.plan, archive));
    }
    let mut prepared = change.finish();
    prepared.report.deliver.extend(left_behind.into_iter().flatten());
    Ok(prepared)
}

/// Like [`prepare`], but a plan that is not here may be one whose branch only the remote has.
pub(super) async fn prepare_anywhere(
    session: &Session<'_>,
    name: &mut Option<String>,
    event: &mut Event,
) -> Result<Prepared> {
    match prepare(session, name, event).await {
        Err(error) if error.code == ErrorCode::PlanNotFound => {
            prepare(&remote_view::open(session).await.map_err(|_| error)?, name, event).await
        }
        prepared => prepared,
    }
}

/// What the rules need to know of the branch in order to choose a retention.
pub(super) async fn add_facts(session: &Session<'_>, known: &Known, event: &mut EventKind) -> Result<()> {
    let commits = match event {
        EventKind::Abandon(request) => &mut request.commits,
        EventKind::Archive(request) => {
            if retention::has_landed(known.merge, known.plan.summary.open()) {
                request.cause = ArchiveCause::Merged;
            }
            &mut request.commits
        }
        _ => return Ok(()),
    };
    if let Some(tip) = known.tip.as_deref().filter(|_| known.plan.tasks.is_empty()) {
        let bases = session.base.iter().flat_map(|base| base.tips()).collect();
        *commits = Some(objects::count_commits(session.repository, tip, bases).await?);
    }
    Ok(())
}
