//! Takes stock of the repository, lets [`sweep`] decide, and makes one group of each item that is due.

mod expiry;
mod outputs;
mod plans;
mod team;

use std::collections::BTreeSet;

use crate::formats::shared_state::Branches;
use crate::git::garbage;
use crate::model::{
    CleanupAction, CleanupItem, CleanupKind, CleanupReport, CleanupRequest, Error, ErrorCode, Group,
    Inventory, NoticeKind, Report, ReportBody, Result,
};
use crate::ops::executor::GroupFailure;
use crate::ops::survey::{self, LoadedPlan, Survey};
use crate::ops::{Prepared, Session, archives};
use crate::rules::sweep::sweep;
use crate::rules::{archive_record, branches};

/// What the items stand for. Each list is in the order of its part of the inventory.
struct Stock {
    plans: Vec<LoadedPlan>,
    /// The plans that are archived already.
    archived: Vec<LoadedPlan>,
    archives: Vec<archives::Stored>,
    /// What other clones know, if the remote is included.
    shared: Option<Branches>,
}

pub(super) async fn prepare(session: &Session<'_>, request: &CleanupRequest) -> Result<Prepared> {
    if request.options.all && request.plan.is_none() {
        return Err(Error::new(
            ErrorCode::Usage,
            "no plan was named to archive",
            "Name one, or leave `all` out.",
        ));
    }
    let (mut stock, inventory, mut warnings) = take_stock(session, request).await?;
    let mut items = sweep(&session.policy, &inventory, request.options, session.now);
    drop(inventory);
    if let Some(agreed) = &request.only {
        hold_all_but(agreed, &mut items);
    }

    let (mut program, mut deliver) = (Vec::new(), Vec::new());
    if request.confirm {
        program = build(session, request, &mut stock, &mut items).await?;
        deliver
            .extend(stock.plans.iter().chain(&stock.archived).flat_map(|loaded| loaded.plan.outbox.clone()));
    }
    warnings.extend(stock.plans.into_iter().flat_map(|loaded| loaded.warnings));
    let is_done = request.confirm && !session.context.dry_run;
    let body = ReportBody::Cleanup(CleanupReport { at: session.now, is_done, gc: request.gc, items });
    let report = Report { deliver, warnings, ..body.into() };
    check_named(request, &report)?;
    Ok(Prepared { report, program })
}

async fn take_stock(
    session: &Session<'_>,
    request: &CleanupRequest,
) -> Result<(Stock, Inventory, Vec<String>)> {
    let mut survey = Survey::take(session).await?;
    let (listing, shared) = match request.remote {
        true => (archives::fetch(session).await?, Some(team::read(session).await?)),
        false => (None, None),
    };
    let mut stored = archives::read(session, listing).await?;
    let mut inventory = Inventory::default();
    if let Some(name) = &request.plan {
        let named = survey.select(session, Some(name))?;
        if request.options.all && named.is_archived() {
            let message = format!("plan {} is archived already", named.plan.name);
            return Err(Error::new(
                ErrorCode::EventNotAllowed,
                message,
                "`planward recover` brings it back.",
            ));
        }
        stored.retain(|stored| !request.options.all && stored.archive.plan == named.plan.name);
        (survey.plans, survey.damaged) = (vec![named], Vec::new());
    } else if session.context.branches.is_empty() {
        inventory.outputs = outputs::without_plan(session, &survey, &stored).await?;
        inventory.trash = outputs::in_trash(session).await?;
        let is_listed = |branch: &str| branches::is_plan(&session.policy, branch);
        survey.plans.retain(|loaded| {
            !loaded.plan.only_swept
                || loaded.is_archived()
                || loaded.plan.git_branch.as_deref().is_some_and(is_listed)
        });
    } else {
        survey.narrow_to_requested_branches(session);
        let is_requested = |branch: &str| branches::is_plan(&session.policy, branch);
        stored.retain(|stored| stored.archive.branch.as_deref().is_some_and(is_requested));
    }

    let mut plans = survey.plans;
    if let Some(shared) = &shared {
        team::absorb_shared(session, shared, &mut plans);
    }
    survey::load_with_merges(session, &mut plans).await?;
    let archived: Vec<LoadedPlan> = plans.extract_if(.., |loaded| loaded.is_archived()).collect();
    inventory.plans = plans::facts(session, request, &plans).await?;
    let records = archived.iter().map(|loaded| &loaded.plan).filter(|plan| plan.git_branch.is_none());
    inventory.archives = stored
        .iter()
        .map(|stored| stored.archive.clone())
        .chain(records.map(archive_record::describe))
        .collect();

    let damaged = survey.damaged.iter().map(|(_, error)| format!("{error}."));
    let warnings = damaged.chain(stored.iter().filter_map(|stored| stored.warning.clone())).collect();
    Ok((Stock { plans, archived, archives: stored, shared }, inventory, warnings))
}

/// Time passes while a person reads, and what they did not see must not happen.
fn hold_all_but(agreed: &[CleanupItem], items: &mut [CleanupItem]) {
    fn gist(item: &CleanupItem) -> (CleanupAction, &str, [&Option<String>; 4]) {
        (item.action, &item.plan, [&item.branch, &item.commit, &item.tag, &item.path])
    }
    let agreed: BTreeSet<_> = agreed.iter().map(gist).collect();
    for item in items.iter_mut().filter(|item| item.action.changes_something()) {
        if !agreed.contains(&gist(item)) {
            hold(item, "It changed after the list was shown. Run the cleanup again.".into());
        }
    }
}

/// One group for each item that changes something, in their order. An item that cannot have one is held.
/// Groups that only share come last.
async fn build(
    session: &Session<'_>,
    request: &CleanupRequest,
    stock: &mut Stock,
    items: &mut [CleanupItem],
) -> Result<Vec<Group>> {
    let (of_plans, rest) = items.split_at_mut(stock.plans.len());
    let (of_work, rest) = rest.split_at_mut(rest.partition_point(|item| item.kind == CleanupKind::Work));
    let (of_archives, of_folders) = rest.split_at_mut(stock.archives.len());
    let mut program = plans::groups(session, request, &mut stock.plans, of_plans, of_work).await?;
    program.extend(expiry::groups(session, &stock.archives, &mut stock.archived, of_archives).await);
    program.extend(outputs::groups(session, of_folders).await?);
    if let Some(shared) = &stock.shared {
        team::tell(session, shared, &stock.plans, &mut program);
    }
    Ok(program)
}

/// A group that was rolled back becomes a hold, and its notice is not sent.
pub(crate) fn hold_failures(
    request: &CleanupRequest,
    report: &mut Report,
    failures: Vec<GroupFailure>,
) -> Result<()> {
    let ReportBody::Cleanup(cleanup) = &mut report.body else { return Ok(()) };
    let mut acting: Vec<_> =
        cleanup.items.iter_mut().filter(|item| item.action.changes_something()).collect();
    let mut unsaved = BTreeSet::new();
    for GroupFailure { index, error, .. } in failures {
        if request.options.all {
            return Err(error);
        }
        let Some(item) = acting.get_mut(index) else { continue };
        unsaved.insert(item.plan.clone());
        item.tag.take_if(|_| item.kind == CleanupKind::Plan);
        hold(item, in_words(&error));
    }
    report.deliver.retain(|item| {
        item.notice.as_ref().is_none_or(|notice| {
            let tells_of_a_step = matches!(notice.kind, NoticeKind::Archived | NoticeKind::Stashed);
            !(tells_of_a_step && notice.at == cleanup.at && unsaved.contains(&notice.plan))
        })
    });
    Ok(())
}

/// This takes long and changes nothing of planward's, so it comes after the lock is released.
pub(crate) async fn collect_garbage(session: &Session<'_>, report: &mut Report) {
    session.host().progress("Collecting garbage", 0, 1).await;
    let collected = garbage::collect(session.repository, session.policy.retention.reflog_days).await;
    session.host().progress("Collecting garbage", 1, 1).await;
    if let (Err(error), ReportBody::Cleanup(cleanup)) = (collected, &mut report.body) {
        cleanup.gc = false;
        report.warnings.push(format!("The garbage was not collected: {error}."));
    }
}

/// For a plan that the command names, a hold is an error.
fn check_named(request: &CleanupRequest, report: &Report) -> Result<()> {
    let ReportBody::Cleanup(cleanup) = &report.body else { return Ok(()) };
    let is_held = |item: &&CleanupItem| request.options.all && item.action == CleanupAction::Hold;
    let Some(item) = cleanup.items.first().filter(is_held) else { return Ok(()) };
    let (cause, way_on) =
        item.reason.rsplit_once(". ").unwrap_or((&item.reason, "See `planward archive --help`."));
    Err(Error::new(
        ErrorCode::Held,
        format!("plan {} is held: {}", item.plan, cause.trim_end_matches('.')),
        way_on,
    ))
}

fn hold(item: &mut CleanupItem, reason: String) {
    (item.action, item.reason, item.cause, item.archive_at) = (CleanupAction::Hold, reason, None, None);
}

fn in_words(error: &Error) -> String {
    format!("{}. {}", error.message.trim_end_matches('.'), error.hint)
}
