//! `recover` for a worktree in the trash. One that went with its plan comes back with it.

use super::recover;
use crate::formats::paths;
use crate::model::{ErrorCode, ReportBody, Result, TrashedWorktree};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::LoadedPlan;
use crate::ops::{Prepared, Session, trashed_worktrees};
use crate::rules::{branches, creation};
use crate::store::WorktreeEntry;

/// A worktree's path, or its entry in the trash, means that worktree. Any other name is first looked for
/// among the archives.
pub(super) async fn prepare(session: &Session<'_>, wanted: &str, as_name: Option<&str>) -> Result<Prepared> {
    let trashed = if as_name.is_none() { session.store.trashed_worktrees().await? } else { Vec::new() };
    let newest = |fits: &dyn Fn(&TrashedWorktree) -> bool| {
        trashed.iter().map(|(worktree, _)| worktree).rfind(|worktree| fits(worktree))
    };
    let path = paths::resolve(&format!("{}/{}", session.repository.root, session.repository.prefix), wanted);
    let by_place =
        newest(&|worktree| worktree.entry == wanted || (worktree.path == path && wanted.contains('/')));
    if let Some(worktree) = by_place {
        return with_its_branch(session, worktree).await;
    }
    let is_its_branch =
        |branch: &str| branch == wanted || branches::plan_name(&session.policy, branch) == wanted;
    let by_name = newest(&|worktree| {
        worktree.name() == wanted || worktree.branch.as_deref().is_some_and(is_its_branch)
    });
    match (recover::prepare(session, wanted, as_name).await, by_name) {
        (Ok(mut prepared), _) => {
            let ReportBody::Change(change) = &prepared.report.body else { return Ok(prepared) };
            let branch = change.plan.git_branch.clone();
            let its_worktree = newest(&|worktree| branch.is_some() && worktree.branch == branch);
            if let Some(worktree) = its_worktree
                && let Err(error) = add_worktree(session, &mut prepared, worktree).await
            {
                prepared
                    .report
                    .warnings
                    .push(format!("Its worktree stays in the trash: {error}. {}", error.hint));
            }
            Ok(prepared)
        }
        (Err(error), Some(worktree))
            if matches!(
                error.code,
                ErrorCode::ArchiveNotFound | ErrorCode::NameTaken | ErrorCode::Remote
            ) =>
        {
            with_its_branch(session, worktree).await
        }
        (Err(error), _) => Err(error),
    }
}

async fn with_its_branch(session: &Session<'_>, worktree: &TrashedWorktree) -> Result<Prepared> {
    let mut of_branch = None;
    if let Some(branch) = worktree.branch.as_ref().filter(|branch| session.refs.branch(branch).is_none()) {
        of_branch = recover::prepare(session, branch, None).await.ok();
    }
    // A recovery reports a plan. Where there is none, a blank one stands for the worktree, and is not saved.
    let mut prepared = of_branch.unwrap_or_else(|| {
        let blank =
            creation::blank(String::new(), worktree.name().into(), worktree.branch.clone(), session.now);
        let mut report = PlanChange::new(session, LoadedPlan::new(blank, None)).finish().report;
        if let ReportBody::Change(change) = &mut report.body {
            change.next.clear();
        }
        report.into()
    });
    add_worktree(session, &mut prepared, worktree).await.map(|()| prepared)
}

async fn add_worktree(
    session: &Session<'_>,
    prepared: &mut Prepared,
    worktree: &TrashedWorktree,
) -> Result<()> {
    prepared.program.push(trashed_worktrees::bring_back(session, worktree).await?);
    let places = vec![session.store.worktree_entry(&worktree.entry).files, WorktreeEntry::beside(worktree)];
    let has_files = session.host().stat(places).await?.iter().any(Option::is_some);
    if let ReportBody::Change(change) = &mut prepared.report.body {
        change.outcome.push(match has_files {
            true => format!("The worktree {} is back from the trash.", worktree.path),
            false => format!("Git lists the worktree {} again. Its folder was already gone.", worktree.path),
        });
    }
    Ok(())
}
