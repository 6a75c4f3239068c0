//! One module for each command, named as it is typed. `apply` has those that are one event and no more.

mod abandon;
mod acknowledge;
mod add;
mod apply;
pub(super) mod archive;
mod attempt;
pub(super) mod cleanup;
pub(super) mod hook;
mod init;
pub(super) mod inspect;
mod log;
mod recover;
mod recover_list;
mod recover_worktree;
mod replan;
mod report;
mod rollback;
pub(super) mod run;
pub(super) mod start;
mod status;
pub(super) mod undo;

use super::{Prepared, Session};
use crate::git::refs::Reach;
use crate::model::{Command, Error, ErrorCode, EventKind, Result};

/// Gathers facts and plans. A person's answers go into `command`, so that planning again asks nothing.
pub(super) async fn prepare(session: &Session<'_>, command: &mut Command) -> Result<Prepared> {
    match command {
        Command::Status {} => status::list(session).await.map(Prepared::from),
        Command::Show { plan } => status::show(session, plan.as_deref()).await.map(Prepared::from),
        Command::Archives {} => recover_list::list(session).await.map(Prepared::from),
        Command::Cleanup(request) => cleanup::prepare(session, request).await,
        Command::Undo(request) => undo::prepare(session, request).await,
        Command::Log { plan } => log::read(session, plan.as_deref()).await.map(Prepared::from),
        Command::Report { plan, format } => {
            report::read(session, plan.as_deref(), *format).await.map(Prepared::from)
        }
        Command::Attempt { plan, task, number } => {
            attempt::read(session, plan.as_deref(), task, *number).await.map(Prepared::from)
        }
        Command::Config {} => Ok(session.config_report().into()),
        Command::Init {} => init::run(session).await.map(Prepared::from),
        Command::Add { file: None, name: None } => add::find::list(session).await.map(Prepared::from),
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
        Command::Recover { plan, as_name } => {
            recover_worktree::prepare(session, plan, as_name.as_deref()).await
        }
        Command::Acknowledge { ids } => acknowledge::prepare(session, ids).await,
        Command::Hook { .. } | Command::Inspect { .. } | Command::Run { .. } => {
            Err(Error::new(ErrorCode::Protocol, "this command has no program", "Report this as a bug."))
        }
    }
}

pub(super) fn writes(command: &Command) -> bool {
    match command {
        Command::Add { file, name } => file.is_some() || name.is_some(),
        Command::Cleanup(request) => request.confirm,
        Command::Run { .. }
        | Command::Apply { .. }
        | Command::Recover { .. }
        | Command::Undo(_)
        | Command::Acknowledge { .. } => true,
        Command::Status {}
        | Command::Show { .. }
        | Command::Hook { .. }
        | Command::Inspect { .. }
        | Command::Archives {}
        | Command::Log { .. }
        | Command::Report { .. }
        | Command::Attempt { .. }
        | Command::Init {}
        | Command::Config {} => false,
    }
}

/// Whether planning the command never waits for the remote, and so may be done with the lock held.
pub(super) fn plans_locally(command: &Command) -> bool {
    match command {
        Command::Apply { event, .. } => match event.kind {
            EventKind::Pin { .. } | EventKind::Unpin {} => false,
            EventKind::Start {} => true,
            _ => apply::only_records(&event.kind),
        },
        Command::Acknowledge { .. } => true,
        _ => false,
    }
}

/// Which refs the command needs. Archives may be thousands, so they are read only where they matter.
pub(super) fn reach(command: &Command) -> Reach {
    match command {
        Command::Apply { event, .. } if apply::only_records(&event.kind) => Reach::Branches,
        Command::Acknowledge { .. } | Command::Log { .. } | Command::Config {} => Reach::Branches,
        _ => Reach::Everything,
    }
}

/// For the journal and git's reflog. Only commands that write need one, and `run` and `undo` give their own.
pub(super) fn name(command: &Command) -> &'static str {
    match command {
        Command::Apply { event, .. } => event.kind.name(),
        Command::Add { .. } => "add",
        Command::Cleanup(_) => "cleanup",
        Command::Recover { .. } => "recover",
        _ => "acknowledge",
    }
}
