//! Taking a run's event to the plan's own worktree, which is made when the run begins and goes when it is done.

use super::state::{self, State};
use super::{choose, run_here};
use crate::git::Repository;
use crate::git::worktrees::Worktree;
use crate::model::{Context, Error, ErrorCode, Plan, Policy, Report, ReportBody, Result, RunEvent, RunStep};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, Survey};
use crate::ops::{Session, executor, own_worktree};
use crate::rules::creation;
use crate::rules::run::Run;
use crate::store::Store;

/// Where an event is handled.
#[derive(Default)]
struct Place {
    /// With the id of its plan. Absent for the worktree that the command runs in.
    worktree: Option<(Worktree, String)>,
    /// For a run that begins: the settings of the checkout, which may not be committed.
    policy: Option<Policy>,
    outcome: Vec<String>,
    warnings: Vec<String>,
}

/// The caller holds the lock, unless this is a dry run.
pub(crate) async fn run(
    repository: &Repository,
    store: &Store,
    context: &Context,
    name: Option<&str>,
    event: &RunEvent,
) -> Result<Report> {
    let place = Box::pin(find_or_make(repository, store, context, name, event)).await?;
    let Some((worktree, id)) = place.worktree else {
        let mut report = Box::pin(run_here(repository, store, context, name, event, None)).await?;
        report.warnings.splice(0..0, place.warnings);
        return Ok(report);
    };
    let there = own_worktree::enter(repository, &worktree);
    let mut report = Box::pin(run_here(&there, store, context, Some(&id), event, place.policy)).await?;
    report.warnings.splice(0..0, place.warnings);
    if let ReportBody::Run(update) = &mut report.body {
        update.run.outcome.splice(0..0, place.outcome);
        if matches!(update.run.step, RunStep::Finished { .. }) && !context.dry_run {
            let session =
                Session::open_with(repository, store, context, false, Some(update.policy.clone())).await?;
            update
                .run
                .outcome
                .extend(Box::pin(own_worktree::remove_if_done(&session, &update.plan, &worktree.path)).await);
        }
    }
    Ok(report)
}

async fn find_or_make(
    repository: &Repository,
    store: &Store,
    context: &Context,
    name: Option<&str>,
    event: &RunEvent,
) -> Result<Place> {
    let own = own_worktree::list(repository).await?;
    let policy = state::policy_in_force(store, &repository.host, context, name).await?;
    // The driver of a run names its plan by id, and sends most of the events.
    if let (Some(_), Some(id)) = (&policy, name.filter(|name| creation::is_valid_id(name))) {
        let has_asked = state::stored(store, &repository.host, id).await?.options.worktree;
        match own.iter().find(|own| own_worktree::made_for(own) == Some(id) && !own.is_missing) {
            Some(found) if has_asked => {
                return Ok(Place { worktree: Some((found.clone(), id.into())), ..Place::default() });
            }
            None if own.is_empty() && !has_asked => return Ok(Place::default()),
            _ => {}
        }
    } else if own.is_empty()
        && !matches!(event, RunEvent::Message { .. } | RunEvent::Resume(_))
        && !asks_for_one(event)
    {
        return Ok(Place::default());
    }

    let open = || Session::open_with(repository, store, context, false, policy.clone());
    let mut place = Place::default();
    if !context.dry_run && store.journal_time().await?.is_some() {
        place.warnings = executor::finish_pending(&open().await?).await?;
    }
    let mut session = open().await?;
    let chosen = choose::plan(&session, &Survey::take(&session).await?, name)?;
    let mut state = State::load(&session, &chosen.plan).await?;
    place.policy = (!state.is_mine && state.rival.is_none()).then(|| session.policy.clone());
    let missing = match own_worktree::of(&session.worktrees, &chosen.plan).cloned() {
        Some(found) if !found.is_missing => {
            return Ok(Place { worktree: Some((found, chosen.plan.id)), ..place });
        }
        missing => missing,
    };
    if state.is_mine && state.run.options.worktree {
        let message = format!("the worktree of plan {} is gone", chosen.plan.name);
        return Err(Error::new(ErrorCode::Held, message, "`planward resume` goes on in a new one."));
    }
    let mut change = PlanChange::new(&session, survey::load_one(&session, chosen).await?);
    if state.is_mine
        || state.rival.is_some()
        || !begins_in_worktree(&session, &state.run, &change.loaded.plan, event)
    {
        return Ok(place);
    }
    if let Some(missing) = missing.filter(|_| !context.dry_run) {
        place.outcome = own_worktree::forget_missing(&session, &change.loaded.plan, &missing).await?;
        session = open().await?;
    }
    let path = own_worktree::plan_steps(&session, &mut change).await?;
    if context.dry_run {
        return Ok(place);
    }
    state.run.needs_setup = true;
    change.steps.push(state.save(&session, &change.loaded.plan));
    place.warnings.extend(executor::execute(&session, "run", vec![change.group()]).await?.into_result()?);
    place.outcome.push(format!("Plan {} has its own worktree, {path}.", change.loaded.plan.name));

    let made = own_worktree::of(&own_worktree::list(repository).await?, &change.loaded.plan).cloned();
    let made = made.ok_or_else(|| {
        let message = format!("git does not list {path} as a worktree");
        Error::new(ErrorCode::Held, message, "Check that no part of that path is a symbolic link.")
    })?;
    Ok(Place { worktree: Some((made, change.loaded.plan.id)), ..place })
}

fn asks_for_one(event: &RunEvent) -> bool {
    matches!(event, RunEvent::Start(options) if options.worktree)
}

/// Tried on a copy, so that an event which is refused, or begins nothing, makes no worktree.
fn begins_in_worktree(session: &Session<'_>, run: &Run, plan: &Plan, event: &RunEvent) -> bool {
    let (mut run, mut plan) = (run.clone(), plan.clone());
    let mut pending = run.is_active().then_some(RunEvent::Lost {});
    while let Some(event) = pending.take() {
        let has_chore =
            run.decide(&mut plan, &event, session.now).is_ok() && matches!(run.step(), RunStep::Git { .. });
        pending = has_chore.then(|| RunEvent::JobEnded(Box::default()));
    }
    run.decide(&mut plan, event, session.now).is_ok() && run.is_active() && run.options.worktree
}

/// Whether all that is uncommitted in the run's worktree is its setup's, or that worktree is yet to be made.
pub(super) fn is_new(session: &Session<'_>, run: &Run) -> bool {
    match session.here().and_then(own_worktree::made_for) {
        Some(_) => run.is_setting_up(),
        None => run.options.worktree,
    }
}
