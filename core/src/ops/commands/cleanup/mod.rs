//! Gathers the facts of the repository, lets the rules judge each thing, and makes one group of each item
//! that is due.

mod expiry;
mod facts;
mod item;
mod outputs;
mod plans;
mod team;
mod worktrees;

use std::collections::BTreeSet;

use facts::Facts;
use item::{Item, ItemGroup, Key};

use crate::git::garbage;
use crate::model::{
    CleanupItem, CleanupReport, CleanupRequest, Error, ErrorCode, NoticeKind, Report, ReportBody, Result,
    Selection,
};
use crate::ops::executor::{self, GroupFailure};
use crate::ops::{Prepared, Session, remote};
use crate::order::Gather;
use crate::rules::sweep::Hold;
use crate::table::{Keys, Table};

struct Cleanup {
    facts: Facts,
    items: Vec<Item>,
    program: Vec<ItemGroup>,
}

pub(super) async fn prepare(session: &Session<'_>, request: &CleanupRequest) -> Result<Prepared> {
    let view = remote_view(session, request).await?;
    let Cleanup { facts, items, program } = plan(view.as_ref().unwrap_or(session), request).await?;
    let program = program.into_iter().map(|planned| planned.group).collect();
    Ok(Prepared { report: report(session, request, facts, items)?, program })
}

/// Plans anew and executes. A group that was rolled back becomes a hold, and its notice is not sent.
pub(crate) async fn carry_out(session: &Session<'_>, request: &CleanupRequest) -> Result<Report> {
    let view = remote_view(session, request).await?;
    let Cleanup { mut facts, mut items, program } = plan(view.as_ref().unwrap_or(session), request).await?;
    check_named(request, &items)?;
    let (keys, program): (Vec<_>, Vec<_>) =
        program.into_iter().map(|planned| (planned.item, planned.group)).unzip();
    let execution = executor::execute(session, "cleanup", program).await?;

    let mut failures = Table::default();
    for GroupFailure { index, error, .. } in execution.failures {
        if request.options.selection() == Selection::Named {
            return Err(error);
        }
        failures.extend(keys.get(index).and_then(Option::as_ref).map(|key| (key, error)));
    }
    let mut unsaved = BTreeSet::new();
    for item in &mut items {
        let Some(error) = failures.swap_remove(&item.key) else { continue };
        item.hold(error);
        if let Key::Plan(id) | Key::Work(id) = &item.key {
            item.shown.tag = None;
            unsaved.insert(id.clone());
        }
    }
    for loaded in facts.plans.iter_mut().filter(|loaded| unsaved.contains(&loaded.plan.id)) {
        loaded.plan.outbox.retain(|item| {
            item.notice.as_ref().is_none_or(|notice| {
                notice.at != session.now || !matches!(notice.kind, NoticeKind::Archived | NoticeKind::Stashed)
            })
        });
    }
    let mut report = report(session, request, facts, items)?;
    if let ReportBody::Cleanup(cleanup) = &mut report.body {
        cleanup.was_refused |= !execution.warnings.is_empty();
    }
    report.warnings.extend(execution.warnings);
    Ok(report)
}

async fn remote_view<'a>(session: &Session<'a>, request: &CleanupRequest) -> Result<Option<Session<'a>>> {
    match request.remote {
        true => remote::view::open(session).await.map(Some),
        false => Ok(None),
    }
}

async fn plan(session: &Session<'_>, request: &CleanupRequest) -> Result<Cleanup> {
    if request.options.selection() == Selection::Named && request.plan.is_none() {
        let hint = "Name one, or leave `all` out.";
        return Err(Error::new(ErrorCode::Usage, "no plan was named to archive", hint));
    }
    let mut facts = Facts::read(session, request).await?;
    let mut items = facts.items(session, request).await;
    if !request.wildcards && request.plan.is_none() {
        facts.hold_wildcard_matches(session, &mut items);
    }
    if let Some(agreed) = &request.only {
        hold_all_but(agreed, &mut items);
    }
    let mut program = Vec::new();
    // A plain listing asks no remote. A dry run does, or it would promise what the remote then holds.
    if request.confirm || session.context.dry_run {
        let archiver = plans::ask_remote(session, request, &facts.plans, &mut items).await?;
        let listing = expiry::ask_remote(session, &facts.archives, &mut items).await;
        if request.confirm {
            program = plans::groups(session, archiver, &mut facts.plans, &mut items).await;
            program.extend(expiry::groups(
                session,
                &facts.archives,
                &mut facts.archived,
                listing,
                &mut items,
            ));
            let mut taken = session.store.trash().await?.into_iter().map(|(entry, _)| entry).gather();
            program.extend(outputs::groups(session, &items, &mut taken));
            program.extend(worktrees::groups(session, &facts.worktrees, &items, &mut taken));
            if let Some(shared) = &facts.shared {
                team::tell(session, shared, &facts.plans, &mut program);
            }
        }
    }
    Ok(Cleanup { facts, items, program })
}

/// Time passes while a person reads, and what they did not see must not happen.
fn hold_all_but(agreed: &[CleanupItem], items: &mut [Item]) {
    fn gist(item: &CleanupItem) -> (u8, &str, [&Option<String>; 4]) {
        (item.action as u8, &item.plan, [&item.branch, &item.commit, &item.tag, &item.path])
    }
    let agreed: Keys<_> = agreed.iter().map(gist).gather();
    for item in items.iter_mut().filter(|item| item.is_due()) {
        if !agreed.contains(&gist(&item.shown)) {
            item.hold(Hold::new("It changed after the list was shown", "Run the cleanup again."));
        }
    }
}

fn report(session: &Session<'_>, request: &CleanupRequest, facts: Facts, items: Vec<Item>) -> Result<Report> {
    check_named(request, &items)?;
    let Facts { plans, archived, mut warnings, .. } = facts;
    let with_outbox = plans.iter().chain(&archived).filter(|_| request.confirm);
    let deliver = with_outbox.flat_map(|loaded| loaded.plan.outbox.clone()).collect();
    warnings.extend(plans.into_iter().flat_map(|loaded| loaded.warnings));
    let is_done = request.confirm && !session.context.dry_run;
    let was_refused = items.iter().any(|item| item.hold.as_ref().is_some_and(Hold::is_fault));
    let items = items.into_iter().map(|item| item.shown).collect();
    let body =
        ReportBody::Cleanup(CleanupReport { at: session.now, is_done, gc: request.gc, items, was_refused });
    Ok(Report { deliver, warnings, ..body.into() })
}

/// For a plan that a person named, a hold is an error.
fn check_named(request: &CleanupRequest, items: &[Item]) -> Result<()> {
    if request.options.selection() != Selection::Named {
        return Ok(());
    }
    let mut named = items.iter().filter(|item| matches!(item.key, Key::Plan(_)));
    named.find_map(|item| Some(item.hold.as_ref()?.refusal(&item.shown.plan))).map_or(Ok(()), Err)
}

/// This takes long and changes nothing of planward's, so it comes after the lock is released.
pub(crate) async fn collect_garbage(session: &Session<'_>, report: &mut Report) {
    session.host().progress("Collecting garbage", 0, 1).await;
    let collected = garbage::collect(session.repository, session.policy.retention.reflog_days).await;
    session.host().progress("Collecting garbage", 1, 1).await;
    if let (Err(error), ReportBody::Cleanup(cleanup)) = (collected, &mut report.body) {
        (cleanup.gc, cleanup.was_refused) = (false, true);
        report.warnings.push(format!("The garbage was not collected: {error}."));
    }
}
