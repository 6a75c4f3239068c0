//! A cleanup's plans: what holds each, and the steps that archive it, warn of it or save its work.

use std::collections::BTreeSet;

use super::item::{Item, ItemGroup, Key};
use super::team;
use crate::formats::names;
use crate::formats::shared_state::Branches;
use crate::git::authors;
use crate::git::refs::STASHES;
use crate::git::worktrees::Worktree;
use crate::model::{
    ArchiveRequest, AuditEntry, CleanupAction, CleanupItem, CleanupRequest, EventKind, Group, PlanFacts,
    Result, Selection, Step,
};
use crate::ops::commands::archive::{self, Archiver};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::LoadedPlan;
use crate::ops::{Session, holds};
use crate::order::Gather;
use crate::rules::sweep::{self, Hold, Obstacles, leftovers, notify, when_to_archive};
use crate::table::Table;

/// An item for each plan, and then one for each plan's uncommitted work. The worktrees at the paths `leaving`
/// hold no branch, and take their work with them.
pub(super) fn items(
    session: &Session<'_>,
    request: &CleanupRequest,
    plans: &[LoadedPlan],
    leaving: &BTreeSet<String>,
) -> Vec<Item> {
    let pull_requests: Table<&str, u32> =
        request.pull_requests.iter().map(|(branch, number)| (branch.as_str(), *number)).gather();
    let bases: Table<String, u32> = request.pull_request_bases.iter().flatten().cloned().gather();
    let was_forge_asked = request.pull_request_bases.is_some() || !pull_requests.is_empty();
    let (policy, now) = (&session.policy, session.now);
    let (mut items, mut of_work) = (Vec::with_capacity(plans.len()), Vec::new());
    for loaded in plans {
        let (id, branch) = (&loaded.plan.id, loaded.plan.git_branch.as_deref());
        let obstacles = Obstacles {
            problem: loaded.problem.clone().map(Hold::from),
            in_use: branch.and_then(|branch| check_free(session, branch, leaving).err()).map(Hold::from),
        };
        let is_leaving = branch
            .and_then(|branch| session.worktree_on(branch))
            .is_some_and(|its| leaving.contains(&its.path));
        let facts = PlanFacts {
            commit: loaded.tip.clone(),
            merge_state: loaded.merge,
            pull_request: branch.and_then(|branch| pull_requests.get(branch).copied()),
            base_of_pull_request: branch.and_then(|branch| bases.get(branch).copied()),
            unknown_pull_request: loaded.plan.pr_number.filter(|_| !was_forge_asked),
            edited_at: loaded.edited_at.filter(|_| loaded.problem.is_none() && !is_leaving),
            remote_only: loaded.tip.is_some()
                && branch.is_some_and(|branch| session.refs.branch(branch).is_none()),
            ..sweep::facts(&loaded.plan)
        };
        let (shown, hold) = when_to_archive::judge(policy, request.options, &facts, &obstacles, now);
        of_work.extend(
            leftovers::work(policy, &facts, &shown, now).map(|work| work_item(session, id, branch, work)),
        );
        items.push(Item { key: Key::Plan(id.clone()), shown, hold });
    }
    items.append(&mut of_work);
    items
}

fn work_item(session: &Session<'_>, id: &str, branch: Option<&str>, shown: CleanupItem) -> Item {
    let mut item = Item::new(Key::Work(id.into()), shown);
    if let Some(Err(error)) = to_stash(session, branch, &item.shown).map(holds::check_idle) {
        item.hold(error);
    }
    item
}

fn to_stash<'a>(session: &'a Session<'_>, branch: Option<&str>, item: &CleanupItem) -> Option<&'a Worktree> {
    session.worktree_on(branch?).filter(|_| item.action == CleanupAction::Stash)
}

/// Unlike `archive`, a cleanup leaves even the current worktree on its branch.
fn check_free(session: &Session<'_>, branch: &str, leaving: &BTreeSet<String>) -> Result<()> {
    match holds::users_but(session, branch, leaving)?.into_iter().find(|worktree| !worktree.is_missing) {
        Some(worktree) if !session.context.detach => Err(holds::checked_out(branch, worktree)),
        _ => Ok(()),
    }
}

/// Asks the remote about the branches to archive, and holds those that its answer rules out. `None` if there
/// are none to archive.
pub(super) async fn ask_remote<'a>(
    session: &'a Session<'a>,
    request: &CleanupRequest,
    plans: &[LoadedPlan],
    items: &mut [Item],
) -> Result<Option<Archiver<'a>>> {
    let by_id: Table<&str, &LoadedPlan> = plans.iter().map(|loaded| (&*loaded.plan.id, loaded)).collect();
    let due = items.iter_mut().filter(|item| item.does(CleanupAction::Archive)).filter_map(|item| {
        let Key::Plan(id) = &item.key else { return None };
        Some((*by_id.get(id.as_str())?, item))
    });
    let due: Vec<(&LoadedPlan, &mut Item)> = due.collect();
    if due.is_empty() {
        return Ok(None);
    }
    let archiver = Archiver::new(session, &due.iter().map(|(loaded, _)| *loaded).collect::<Vec<_>>()).await?;
    let is_named = request.options.selection() == Selection::Named;
    // With the remote included, what is shared has been absorbed already.
    let shared = match archiver.published.listing.is_some() && !is_named && !request.remote {
        true => team::read(session).await,
        false => Ok(Branches::new()),
    };
    for (loaded, item) in due {
        let hold = match loaded.plan.git_branch.as_deref().map(|branch| archiver.published.copy(branch)) {
            Some(Err(error)) => Some(error.into()),
            Some(Ok(Some(copy))) if !is_named => team::hold_for_unseen(session, &shared, loaded, &copy),
            Some(Ok(_)) | None => None,
        };
        if let Some(hold) = hold {
            item.hold(hold);
        }
    }
    Ok(Some(archiver))
}

/// A group for each plan and each plan's work that is due. An item that cannot have one is held.
pub(super) async fn groups(
    session: &Session<'_>,
    mut archiver: Option<Archiver<'_>>,
    plans: &mut [LoadedPlan],
    items: &mut [Item],
) -> Vec<ItemGroup> {
    let leaving = super::worktrees::leaving(items);
    let mut authors = last_humans(session, items).await;
    let mut by_id: Table<String, &mut LoadedPlan> =
        plans.iter_mut().map(|loaded| (loaded.plan.id.clone(), loaded)).gather();
    let mut groups = Vec::new();
    for item in items.iter_mut().filter(|item| item.is_due()) {
        let (Key::Plan(id) | Key::Work(id)) = &item.key else { continue };
        let Some(loaded) = by_id.get_mut(id) else { continue };
        let mut change = begin_change(session, loaded);
        let is_archived = item.does(CleanupAction::Archive);
        if let Some(archiver) = archiver.as_mut().filter(|_| is_archived) {
            if let Err(error) = put_away(session, archiver, &mut change, &mut item.shown, &leaving) {
                item.hold(error);
                continue;
            }
        } else if let Key::Work(_) = item.key {
            remind_or_stash(session, &mut change, &item.shown);
        } else {
            let notice = notify::of_idleness(&mut change.loaded.plan, &item.shown, session.now);
            log(session, &mut change, "check_idle", notice.headline);
        }
        groups.push(item.carried_out_by(finish_change(
            session,
            change,
            loaded,
            authors.swap_remove(&item.key),
        )));
    }
    groups
}

fn begin_change(session: &Session<'_>, loaded: &LoadedPlan) -> PlanChange {
    // A cleanup is not activity, so it leaves every plan file as it is.
    let mut change = PlanChange::new(session, LoadedPlan { file: None, ..loaded.clone() });
    change.loaded.plan.only_swept |= loaded.recorded_state.is_none() && !session.context.branches.is_empty();
    change
}

/// Addresses the new notices to `author` as well, and brings `loaded` up to date with the change.
fn finish_change(
    session: &Session<'_>,
    mut change: PlanChange,
    loaded: &mut LoadedPlan,
    author: Option<String>,
) -> Group {
    let notices = change.loaded.plan.outbox.iter_mut().filter_map(|item| item.notice.as_mut());
    for notice in notices.filter(|notice| notice.at == session.now && notice.author.is_none()) {
        notice.author.clone_from(&author);
    }
    let group = change.group();
    *loaded = LoadedPlan { recorded_state: Some(change.loaded.plan.state), ..change.loaded };
    group
}

fn log(session: &Session<'_>, change: &mut PlanChange, event: &str, reason: String) {
    let from =
        change.loaded.recorded_state.map_or(change.loaded.plan.working_state(), |_| change.loaded.plan.state);
    let entry = AuditEntry { from: Some(from), reason: Some(reason), ..change.entry(session, event) };
    change.audit.push(entry);
}

/// Notices go to the configured recipients anyway, so not knowing an author stops nothing.
async fn last_humans(session: &Session<'_>, items: &[Item]) -> Table<Key, String> {
    let bases: Vec<&str> = session.base.iter().flat_map(|base| base.tips()).collect();
    let due = items.iter().filter(|item| item.is_due() && matches!(item.key, Key::Plan(_)));
    let (keys, tips): (Vec<&Key>, Vec<&str>) =
        due.filter_map(|item| Some((&item.key, item.shown.commit.as_deref()?))).unzip();
    let authors = authors::last_humans(session.repository, &bases, &tips).await.unwrap_or_default();
    keys.into_iter().zip(authors).filter_map(|(key, author)| Some((key.clone(), author?))).gather()
}

fn put_away(
    session: &Session<'_>,
    archiver: &mut Archiver<'_>,
    change: &mut PlanChange,
    item: &mut CleanupItem,
    leaving: &BTreeSet<String>,
) -> Result<()> {
    let cause = item.cause.unwrap_or_default();
    let plan = &change.loaded.plan;
    let commits = change.loaded.own_commits;
    // A person's own reason for giving the plan up says more than its idleness.
    let has_reason = plan.abandonment.as_ref().is_some_and(|abandonment| abandonment.reason.is_some());
    let reason = (!has_reason).then(|| item.reason.trim_end_matches('.').into());
    let request = ArchiveRequest { cause, reason, commits, retention_days: None };
    change.apply(session, &EventKind::Archive(request).into())?;
    archiver.name(change)?;
    if let Some(branch) = &item.branch {
        for worktree in holds::users_but(session, branch, leaving)? {
            archive::detach(session, change, worktree)?;
        }
    }
    archiver.put_away(change, false);
    item.tag.clone_from(&change.loaded.plan.git_archive_tag);
    Ok(())
}

fn remind_or_stash(session: &Session<'_>, change: &mut PlanChange, item: &CleanupItem) {
    let LoadedPlan { plan, edited_at, .. } = &mut change.loaded;
    let mut stash = None;
    if let Some(worktree) = to_stash(session, plan.git_branch.as_deref(), item) {
        let saved =
            names::first_free(&format!("{STASHES}{}", plan.id), |name| session.refs.get(name).is_some());
        let message = format!("planward: idle work of plan {}", plan.name);
        let (worktree, head) = (worktree.path.clone(), worktree.head.clone());
        change.steps.push(Step::SaveWork { worktree, head, into: saved.clone(), except: Vec::new() });
        change.steps.push(Step::Stash { saved: saved.clone(), message });
        stash = Some(saved);
    }
    let notice = notify::of_work(plan, edited_at.unwrap_or_default(), stash.as_deref(), session.now);
    log(session, change, if stash.is_some() { "stash" } else { "remind" }, notice.headline);
}
