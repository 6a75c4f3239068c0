//! One event for a plan's run. The run is loaded, moved on through its `git` steps, and stored again.
//!
//! Any process can send a message. All other events are for the one that holds the lease.

pub(in crate::ops) mod choose;
mod chores;
mod elsewhere;
mod evidence;
mod files;
mod keep;
mod plan_file;
mod state;
mod worktree;

use std::collections::VecDeque;

use self::evidence::Baseline;
use self::state::State;
pub(in crate::ops) use self::state::stored;
pub(in crate::ops) use self::worktree::run;
use crate::git::Repository;
use crate::model::{
    Chore, Context, Error, ErrorCode, EventKind, JobEnd, PlanState, Policy, Report, ReportBody, Result,
    RunDecision, RunEvent, RunStep, RunUpdate,
};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, LoadedPlan, Survey};
use crate::ops::{Session, executor};
use crate::rules::sync;
use crate::store::{RENEWAL_SECONDS, Store};

/// All that the rounds of one command have come to.
#[derive(Default)]
struct Progress {
    decision: RunDecision,
    warnings: Vec<String>,
}

/// In the repository's current worktree. A run that begins takes `policy`, if there is one.
async fn run_here(
    repository: &Repository,
    store: &Store,
    context: &Context,
    name: Option<&str>,
    event: &RunEvent,
    policy: Option<Policy>,
) -> Result<Report> {
    let policy = state::policy_in_force(store, &repository.host, context, name).await?.or(policy);
    let open = || Session::open_with(repository, store, context, false, policy.clone());
    let mut progress = Progress::default();
    if !context.dry_run && store.journal_time().await?.is_some() {
        progress.warnings = executor::finish_pending(&open().await?).await?;
    }
    let (mut name, mut waiting) = (name.map(String::from), Some(event));
    let (mut from_chore, mut has_noticed) = (VecDeque::new(), false);
    loop {
        repository.host.keep_answers();
        let session = open().await?;
        let chosen =
            choose::plan(&session, &Survey::take_for(&session, name.as_deref()).await?, name.as_deref())?;
        let mut loaded = survey::load_one(&session, chosen).await?;
        let mut state = State::load(&session, &loaded.plan).await?;
        if let Some(baseline) = state.baseline.as_ref().filter(|_| state.run.is_active()) {
            baseline.remember_branch(&mut loaded);
        }
        name = (loaded.recorded_state.is_some()).then(|| loaded.plan.id.clone()).or(name);

        let interruption = interruption(&session, &loaded, &state, waiting).filter(|_| !has_noticed);
        has_noticed = true;
        let mut event = match (interruption, from_chore.pop_front(), state.run.step()) {
            (Some(event), ..) | (_, Some(event), _) => event,
            (_, _, RunStep::Git { chore }) if state.rival.is_none() && !context.dry_run => {
                let done = chores::perform(&session, &loaded.plan, &state, chore).await;
                progress.decision.outcome.extend(done.outcome);
                progress.warnings.extend(done.warnings);
                from_chore.extend(done.was_interrupted.then_some(RunEvent::Interrupt { reason: None }));
                from_chore.push_back(RunEvent::JobEnded(Box::new(done.end)));
                continue;
            }
            _ => match waiting.take() {
                Some(event) => admit(&loaded, &state, event)?,
                None => return Ok(report(&session, loaded, &state, progress).await),
            },
        };
        let loaded = add_evidence(&session, loaded, &mut state, &mut event, &mut progress.warnings).await?;
        let loaded = handle(&session, loaded, &mut state, event, &mut progress).await?;
        name = Some(loaded.plan.id.clone());
        let has_chore = state.rival.is_none() && matches!(state.run.step(), RunStep::Git { .. });
        if context.dry_run || (waiting.is_none() && !has_chore) {
            return Ok(report(&session, loaded, &state, progress).await);
        }
        // Someone may have switched branches or added a secret since the last look.
        if has_chore
            && !matches!(
                state.run.step(),
                RunStep::Git { chore: Chore::Apply { event: EventKind::Start {} } }
            )
        {
            repository.host.forget_answers();
        }
    }
}

/// What has happened to the run that no event says.
fn interruption(
    session: &Session<'_>,
    loaded: &LoadedPlan,
    state: &State,
    event: Option<&RunEvent>,
) -> Option<RunEvent> {
    if !state.run.is_active() || state.rival.is_some() || session.context.dry_run {
        return None;
    }
    if !state.is_mine {
        return Some(RunEvent::Lost {});
    }
    let branch = loaded.plan.git_branch.as_deref()?;
    let has_left =
        session.here().is_none_or(|here| !here.is_on(branch)) && loaded.plan.state != PlanState::Archived;
    let unfinished = session.here().and_then(|here| here.unfinished);
    let cause =
        unfinished.map(|what| format!(" A {what} is in progress: finish or abort it.")).unwrap_or_default();
    let reason = Some(format!("The worktree is no longer on the branch {branch}.{cause}"));
    (has_left && matches!(event, Some(RunEvent::JobEnded(_)))).then_some(RunEvent::Interrupt { reason })
}

fn admit(loaded: &LoadedPlan, state: &State, event: &RunEvent) -> Result<RunEvent> {
    let mut event = event.clone();
    match (&mut event, state.rival) {
        (RunEvent::Message { .. }, _) => {}
        (_, Some(pid)) => {
            return Err(Error::new(
                ErrorCode::Locked,
                format!("plan {} is being run already, by process {pid}", loaded.plan.name),
                "Let that run finish, or end it with `planward send stop`.",
            ));
        }
        (RunEvent::Start(options), None) => options.git = true,
        _ => {}
    }
    Ok(event)
}

/// Adds the facts that only the repository knows. Returns the plan, read again if its file was put back.
async fn add_evidence(
    session: &Session<'_>,
    mut loaded: LoadedPlan,
    state: &mut State,
    event: &mut RunEvent,
    warnings: &mut Vec<String>,
) -> Result<LoadedPlan> {
    let mut left_behind = JobEnd::default();
    let end = match event {
        RunEvent::Start(options) if options.check_task.is_none() && options.check_phase.is_none() => {
            options.suggested_check = files::test_command(session).await?;
            return Ok(loaded);
        }
        _ if session.context.dry_run => return Ok(loaded),
        RunEvent::JobEnded(end) if end.job.is_none_or(|job| job == state.run.job()) => &mut **end,
        RunEvent::Lost {} if !state.run.watches_scripts() => &mut left_behind,
        _ => return Ok(loaded),
    };
    if let Some(baseline) = state.baseline.as_mut().filter(|baseline| baseline.is_of(&loaded)) {
        if state.run.has_agent() {
            baseline.compare(session, &loaded.plan, end).await?;
        } else if matches!(state.run.step(), RunStep::Git { chore: Chore::CommitWork { .. } }) {
            end.changed = baseline.is_work_gone(session, &[]).await.then_some(false);
        }
        if state.run.watches_branch() {
            baseline.compare_branch(session, state.run.watches_paths(), end).await;
        }
    }
    state.run.left_behind = left_behind;
    if !plan_file::put_back(session, &mut loaded, state, warnings).await? {
        return Ok(loaded);
    }
    survey::load_one(
        session,
        Survey::take_for(session, Some(&loaded.plan.id)).await?.select(session, Some(&loaded.plan.id))?,
    )
    .await
}

/// Gives the run one event, and stores what follows.
async fn handle(
    session: &Session<'_>,
    loaded: LoadedPlan,
    state: &mut State,
    event: RunEvent,
    progress: &mut Progress,
) -> Result<LoadedPlan> {
    let mut change = PlanChange::new(session, loaded);
    let LoadedPlan { plan, tip, problem, .. } = &mut change.loaded;
    let (was_active, job) = (state.run.is_active(), state.run.job());
    let owns_changes =
        state.run.has_unfinished_work(plan) && session.current_branch() == plan.git_branch.as_deref();
    state.run.commit.clone_from(tip);
    let mut decision = state.run.decide(plan, &event, session.now)?;
    if state.run.is_active() && !was_active {
        problem.take().map_or(Ok(()), Err)?;
        if !owns_changes && !worktree::is_new(session, &state.run) {
            files::check_clean(session, plan, state.ignored()).await?;
        }
        state.is_mine = true;
    }
    // An agent may break the plan file for a while. The record has the tasks.
    progress.warnings.extend(problem.take().map(|problem| format!("The plan file was left out: {problem}.")));
    if session.context.dry_run {
        while matches!(decision.step, RunStep::Git { .. }) {
            decision = state.run.decide(plan, &RunEvent::JobEnded(Box::<JobEnd>::default()), session.now)?;
        }
        progress.decision = decision;
        return Ok(change.loaded);
    }
    if decision.job != job && matches!(decision.step, RunStep::Agent { .. }) {
        let (last, goes_on) = (state.baseline.as_ref(), state.run.has_changes());
        state.baseline = Baseline::take(session, &change.loaded, last, goes_on).await?;
    } else if decision.job != job
        && state.run.watches_scripts()
        && let Some(baseline) = &mut state.baseline
    {
        baseline.renew(&change.loaded, state.run.watches_branch() && !state.run.follows_agent());
    }

    change.steps.push(state.save(session, &change.loaded.plan));
    change.audit.extend(decision.audit.iter().cloned());
    change.note_breaker(session, &decision.notices);
    let execution = executor::execute(session, "run", vec![change.group()]).await?;
    progress.warnings.extend(execution.into_result()?);
    progress.warnings.extend(keep::note(session, &change.loaded.plan, state, &event, &decision, job).await);
    progress.add(decision);
    Ok(change.loaded)
}

impl Progress {
    fn add(&mut self, mut next: RunDecision) {
        let earlier = std::mem::take(&mut self.decision);
        next.outcome.splice(0..0, earlier.outcome);
        next.notices.splice(0..0, earlier.notices);
        next.audit.splice(0..0, earlier.audit);
        next.attempts.splice(0..0, earlier.attempts);
        next.ping = next.ping.or(earlier.ping);
        self.decision = next;
    }
}

async fn report(session: &Session<'_>, loaded: LoadedPlan, state: &State, progress: Progress) -> Report {
    session.host().forget_answers();
    let Progress { decision: mut run, mut warnings } = progress;
    let is_driver = state.is_mine && state.run.is_active();
    let renewal = session.now.plus_seconds(RENEWAL_SECONDS);
    run.deadline = is_driver.then(|| run.deadline.map_or(renewal, |deadline| deadline.min(renewal)));
    // The record was saved after the plan was loaded, and knows what was written back.
    if matches!(run.step, RunStep::Finished { .. })
        && let Ok(Some(plan)) = session.store.record(&loaded.plan.id).await
    {
        warnings.extend(sync::unmarked(&plan));
    }
    warnings.dedup();
    // The driver delivers the notices of a run in progress. Two processes would both send them.
    let deliver = if state.rival.is_none() { loaded.plan.outbox.clone() } else { Vec::new() };
    let job_files = if is_driver { keep::job_files(session.store, &loaded.plan, &run).await } else { None };
    let mut policy = state.run.policy.clone();
    // Denied calls are the fault of the agent's settings, and are reported as that.
    policy.watch.ignore_denials = true;
    let update = RunUpdate {
        job_files,
        run,
        is_driver,
        worktree: session.repository.root.clone(),
        wake_file: session.store.wake_path(&loaded.plan.id).text().into(),
        policy,
        plan: loaded.plan,
    };
    Report { deliver, warnings, dry_run: session.context.dry_run, ..ReportBody::Run(Box::new(update)).into() }
}
