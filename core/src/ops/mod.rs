//! Repository commands. Each that writes has the same shape:
//! gather facts → plan → confirm → lock, finish any killed command, recheck → execute.

mod archives;
mod commands;
mod executor;
mod history;
mod holds;
mod kept_attempts;
mod leave_branch;
mod obstacles;
mod own_worktree;
mod plan_change;
mod plan_contents;
mod remote;
mod replace_branch;
mod session;
mod settings;
mod survey;
mod trashed_worktrees;

use commands::{cleanup, hook, inspect, name, plans_locally, prepare, reach, run, undo, writes};
use session::Session;

use crate::git::Repository;
use crate::host::Host;
use crate::model::{Command, Context, Error, ErrorCode, Group, Report, ReportBody, Result};
use crate::store::Store;

/// What a command would do, and what it reports if all of that succeeds.
struct Prepared {
    report: Report,
    program: Vec<Group>,
}

impl From<Report> for Prepared {
    fn from(report: Report) -> Self {
        Self { report, program: Vec::new() }
    }
}

pub(crate) async fn run(host: Host, command: Command, context: Context) -> Result<Report> {
    match &command {
        Command::Hook { event } => return hook::run(&host, &context, event).await,
        Command::Inspect { file } => return inspect::run(&host, &context, file).await,
        _ => {}
    }
    let repository = Repository::open(host.clone(), &context).await?;
    if matches!(command, Command::Add { .. }) {
        repository.require_worktree()?;
    }
    let store = Store::new(host, &repository.common_dir);
    if let Command::Apply { plan, event } = command {
        return Box::pin(own_worktree::apply(&repository, &store, &context, plan, event)).await;
    }
    let Command::Run { plan, event } = &command else {
        return plan_and_execute(&repository, &store, &context, command).await;
    };
    let work = run::run(&repository, &store, &context, plan.as_deref(), event);
    if context.dry_run {
        return work.await;
    }
    check_time(&context)?;
    locked(&store, &context, work).await
}

async fn plan_and_execute(
    repository: &Repository,
    store: &Store,
    context: &Context,
    mut command: Command,
) -> Result<Report> {
    let open = |may_ask| Session::open(repository, store, context, may_ask);
    let reach = reach(&command);
    let open_to_plan = |may_ask| Session::open_within(reach, repository, store, context, may_ask, None);

    let mut warnings = Vec::new();
    if writes(&command) && !context.dry_run {
        check_time(context)?;
        // What a killed command left half done would mislead the planning.
        if store.journal_time().await?.is_some() {
            store.lock(context).await?;
            let finished = async { executor::finish_pending(&open(false).await?).await }.await;
            let unlocked = store.unlock(context).await;
            warnings = finished.and_then(|warnings| unlocked.map(|()| warnings))?;
        }
    }
    // With nobody to ask and nothing to wait for, the planning under the lock is the only one.
    let may_lock_first = !context.interactive && !context.dry_run && plans_locally(&command);
    let mut report = 'planned: {
        if !(may_lock_first && store.lock_if_free(context).await) {
            let Prepared { report, program } =
                prepare(&open_to_plan(context.interactive && !context.dry_run).await?, &mut command).await?;
            if context.dry_run {
                return Ok(Report { dry_run: true, program, deliver: Vec::new(), ..report });
            }
            if program.is_empty() {
                break 'planned report;
            }
            store.lock(context).await?;
        }
        let work = async {
            if store.journal_time().await?.is_some() {
                warnings.extend(executor::finish_pending(&open(false).await?).await?);
            }
            recheck_and_execute(&open_to_plan(false).await?, &mut command).await
        };
        unlock_after(store, context, work.await).await?
    };
    if matches!(&command, Command::Cleanup(request) if request.confirm && request.gc) {
        cleanup::collect_garbage(&open(false).await?, &mut report).await;
    }
    report.warnings.splice(0..0, warnings);
    Ok(report)
}

/// Others may have written since the first planning, so what runs is planned anew under the lock.
async fn recheck_and_execute(session: &Session<'_>, command: &mut Command) -> Result<Report> {
    match command {
        Command::Cleanup(request) => return cleanup::carry_out(session, request).await,
        Command::Undo(request) => return undo::carry_out(session, request).await,
        _ => {}
    }
    let Prepared { mut report, program } = prepare(session, command).await?;
    let execution = executor::execute(session, name(command), program).await?;
    report.warnings.extend(execution.into_result()?);
    Ok(report)
}

async fn locked(
    store: &Store,
    context: &Context,
    work: impl Future<Output = Result<Report>>,
) -> Result<Report> {
    store.lock(context).await?;
    unlock_after(store, context, work.await).await
}

async fn unlock_after(store: &Store, context: &Context, result: Result<Report>) -> Result<Report> {
    let unlocked = store.unlock(context).await;
    let mut report = result?;
    match (unlocked, &report.body) {
        (Ok(()), _) => {}
        // A run cannot go on: its next event would wait for the lock that this process still holds.
        (Err(error), ReportBody::Run(update)) if update.is_driver => return Err(error),
        (Err(error), _) => {
            // Acknowledging notices would wait for the lock that stays, so none is delivered. They remain in
            // their outboxes.
            report.deliver.clear();
            report
                .warnings
                .push(format!("This is done, but its lock stays until the process ends: {error}."));
        }
    }
    Ok(report)
}

/// Acting in the future would expire archives before their time.
fn check_time(context: &Context) -> Result<()> {
    if context.now() <= context.clock {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::InvalidTime,
        format!("{} is later than the clock, which says {}", context.now(), context.clock),
        "Only a command that writes nothing can look ahead: add --dry-run.",
    ))
}
