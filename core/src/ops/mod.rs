//! Repository commands. Each that writes has the same shape:
//! gather facts → plan → confirm → lock, finish any killed command, recheck → execute.

mod acknowledge;
mod add;
mod apply;
mod archive;
mod archives;
mod change;
mod cleanup;
mod executor;
mod find;
mod history;
mod holds;
mod hook;
mod inspect;
mod log;
mod published;
mod recover;
mod remote_view;
mod replan;
mod revert;
mod run;
mod salvage;
mod session;
mod settings;
mod shared;
mod start;
mod status;
mod succession;
mod survey;

use session::Session;

use crate::git::Repository;
use crate::host::Host;
use crate::model::{Command, Context, Error, ErrorCode, EventKind, Group, Report, Result};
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

pub(crate) async fn run(host: Host, mut command: Command, context: Context) -> Result<Report> {
    if let Command::Hook { event } = &command {
        return hook::run(&host, &context, event).await;
    }
    if let Command::Inspect { file } = &command {
        return inspect::run(&host, &context, file).await;
    }
    let repository = Repository::open(host.clone(), &context).await?;
    let store = Store::new(host, &repository.common_dir);
    if let Command::Run { plan, event } = &command {
        let work = run::run(&repository, &store, &context, plan.as_deref(), event);
        if context.dry_run {
            return work.await;
        }
        check_time(&context)?;
        return locked(&store, &context, work).await;
    }
    let open = |may_ask| Session::open(&repository, &store, &context, may_ask);

    let mut warnings = Vec::new();
    if writes(&command) && !context.dry_run {
        check_time(&context)?;
        // What a killed command left half done would mislead the planning.
        if store.journal_time().await?.is_some() {
            warnings =
                locked(&store, &context, async { executor::finish_pending(&open(false).await?).await })
                    .await?;
        }
    }
    let Prepared { mut report, program } =
        prepare(&open(context.interactive && !context.dry_run).await?, &mut command).await?;
    if context.dry_run {
        return Ok(Report { dry_run: true, program, deliver: Vec::new(), ..report });
    }
    if !program.is_empty() {
        report = locked(&store, &context, async {
            if store.journal_time().await?.is_some() {
                warnings.extend(executor::finish_pending(&open(false).await?).await?);
            }
            recheck_and_execute(&open(false).await?, &mut command).await
        })
        .await?;
    }
    if matches!(&command, Command::Cleanup(request) if request.confirm && request.gc) {
        cleanup::collect_garbage(&open(false).await?, &mut report).await;
    }
    report.warnings.splice(0..0, warnings);
    Ok(report)
}

/// Gathers facts and plans. A person's answers go into `command`, so that planning again asks nothing.
async fn prepare(session: &Session<'_>, command: &mut Command) -> Result<Prepared> {
    match command {
        Command::Status {} => status::list(session).await.map(Prepared::from),
        Command::Show { plan } => status::show(session, plan.as_deref()).await.map(Prepared::from),
        Command::Hook { event } => {
            hook::run(session.host(), session.context, event).await.map(Prepared::from)
        }
        Command::Inspect { file } => {
            inspect::run(session.host(), session.context, file).await.map(Prepared::from)
        }
        Command::Run { plan, event } => {
            let Session { repository, store, context, .. } = session;
            run::run(repository, store, context, plan.as_deref(), event).await.map(Prepared::from)
        }
        Command::Archives {} => archives::list(session).await.map(Prepared::from),
        Command::Cleanup(request) if request.remote => {
            cleanup::prepare(&remote_view::open(session).await?, request).await
        }
        Command::Cleanup(request) => cleanup::prepare(session, request).await,
        Command::Log { plan } => log::read(session, plan.as_deref()).await.map(Prepared::from),
        Command::Config {} => Ok(session.config_report().into()),
        Command::Add { file: None, name: None } => find::list(session).await.map(Prepared::from),
        Command::Add { file, name } => add::prepare(session, file.as_deref(), name.as_deref()).await,
        Command::Apply { plan, event } if event.kind == (EventKind::Recover {}) => {
            recover::prepare(session, plan.as_deref().unwrap_or_default(), None).await
        }
        Command::Apply { plan: plan @ Some(_), event }
            if matches!(
                event.kind,
                EventKind::Pin { .. } | EventKind::Unpin {} | EventKind::Resume {} | EventKind::Archive(_)
            ) =>
        {
            apply::prepare_anywhere(session, plan, event).await
        }
        Command::Apply { plan, event } => apply::prepare(session, plan, event).await,
        Command::Recover { plan, as_name } => recover::prepare(session, plan, as_name.as_deref()).await,
        Command::Acknowledge { ids } => acknowledge::prepare(session, ids).await,
    }
}

/// Others may have written since the first planning, so what runs is planned anew under the lock.
async fn recheck_and_execute(session: &Session<'_>, command: &mut Command) -> Result<Report> {
    let Prepared { mut report, program } = prepare(session, command).await?;
    let execution = executor::execute(session, name(command), program).await?;
    report.warnings.extend(execution.warnings);
    if let Command::Cleanup(request) = command {
        return cleanup::hold_failures(request, &mut report, execution.failures).map(|()| report);
    }
    execution.failures.into_iter().next().map_or(Ok(report), |failure| Err(failure.error))
}

async fn locked<T>(store: &Store, context: &Context, work: impl Future<Output = Result<T>>) -> Result<T> {
    store.lock(context).await?;
    let result = work.await;
    let unlocked = store.unlock(context).await;
    result.and_then(|value| unlocked.map(|()| value))
}

fn writes(command: &Command) -> bool {
    match command {
        Command::Add { file, name } => file.is_some() || name.is_some(),
        Command::Cleanup(request) => request.confirm,
        Command::Run { .. }
        | Command::Apply { .. }
        | Command::Recover { .. }
        | Command::Acknowledge { .. } => true,
        Command::Status {}
        | Command::Show { .. }
        | Command::Hook { .. }
        | Command::Inspect { .. }
        | Command::Archives {}
        | Command::Log { .. }
        | Command::Config {} => false,
    }
}

/// For the journal and git's reflog.
fn name(command: &Command) -> &'static str {
    match command {
        Command::Apply { event, .. } => event.kind.name(),
        Command::Add { .. } => "add",
        Command::Cleanup(_) => "cleanup",
        Command::Recover { .. } => "recover",
        _ => "acknowledge",
    }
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
