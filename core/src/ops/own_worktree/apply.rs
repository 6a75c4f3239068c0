//! An event for a plan that has a worktree of its own is carried out there, wherever it was typed.

use super::{enter, list, of, remove_if_done};
use crate::git::Repository;
use crate::git::refs::Reach;
use crate::git::worktrees::Worktree;
use crate::model::{Command, Context, Event, EventKind, PlanState, Report, ReportBody, Result};
use crate::ops::commands::run::choose;
use crate::ops::survey::Survey;
use crate::ops::{Session, executor, locked, plan_and_execute};
use crate::store::Store;

pub(in crate::ops) async fn apply(
    repository: &Repository,
    store: &Store,
    context: &Context,
    plan: Option<String>,
    event: Event,
) -> Result<Report> {
    let found = Box::pin(find(repository, store, context, plan.as_deref(), &event.kind)).await?;
    let Some((worktree, id)) = found else {
        return plan_and_execute(repository, store, context, Command::Apply { plan, event }).await;
    };
    let there = enter(repository, &worktree);
    let mut report =
        plan_and_execute(&there, store, context, Command::Apply { plan: Some(id), event }).await?;
    let plan = match &report.body {
        ReportBody::Change(change) if change.plan.state == PlanState::Archived && !context.dry_run => {
            change.plan.clone()
        }
        _ => return Ok(report),
    };
    let removal = async {
        let open = || Session::open(repository, store, context, false);
        if store.journal_time().await?.is_some() {
            report.warnings.extend(executor::finish_pending(&open().await?).await?);
        }
        let said = remove_if_done(&open().await?, &plan, &worktree.path).await;
        if let ReportBody::Change(change) = &mut report.body {
            change.outcome.extend(said);
        }
        Ok(report)
    };
    locked(store, context, Box::pin(removal)).await
}

/// The plan's own worktree and the plan's id, if the event is to be carried out there.
async fn find(
    repository: &Repository,
    store: &Store,
    context: &Context,
    name: Option<&str>,
    event: &EventKind,
) -> Result<Option<(Worktree, String)>> {
    // These two are about the worktree that they are typed in.
    if matches!(event, EventKind::Start {} | EventKind::Recover {}) || list(repository).await?.is_empty() {
        return Ok(None);
    }
    let session = Session::open_within(Reach::Branches, repository, store, context, false, None).await?;
    let survey = Survey::take_for(&session, name).await?;
    // The current branch does not name a plan that has its own worktree. So if there is only one plan, it is
    // meant, unless the event would archive it.
    let chosen = match event {
        EventKind::Abandon(_) | EventKind::Archive(_) | EventKind::Replan {} | EventKind::Restart {} => {
            survey.select(&session, name)
        }
        _ => choose::plan(&session, &survey, name),
    };
    let Ok(loaded) = chosen else { return Ok(None) };
    let own = of(&session.worktrees, &loaded.plan).filter(|own| !own.is_missing);
    Ok(own.map(|own| (own.clone(), loaded.plan.id.clone())))
}
