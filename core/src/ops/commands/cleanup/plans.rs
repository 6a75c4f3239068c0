//! A cleanup's plans: what holds each, and the steps that archive it, warn of it or save its work.

use std::collections::BTreeMap;

use super::{hold, in_words, team};
use crate::formats::names;
use crate::git::authors;
use crate::git::refs::STASHES;
use crate::model::{
    ArchiveRequest, AuditEntry, CleanupAction, CleanupItem, CleanupRequest, EventKind, Group, PlanFacts,
    Result, Step,
};
use crate::ops::commands::archive::{self, Archiver};
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::LoadedPlan;
use crate::ops::{Session, holds};
use crate::rules::sweep::{self, notify};

pub(super) async fn facts(
    session: &Session<'_>,
    request: &CleanupRequest,
    plans: &[LoadedPlan],
) -> Result<Vec<PlanFacts>> {
    let pull_requests: BTreeMap<String, u32> = request.pull_requests.iter().cloned().collect();
    let bases: BTreeMap<String, u32> = request.pull_request_bases.iter().flatten().cloned().collect();
    let was_forge_asked = request.pull_request_bases.is_some() || !pull_requests.is_empty();
    let facts = plans.iter().map(|loaded| {
        let branch = loaded.plan.git_branch.as_deref().unwrap_or_default();
        PlanFacts {
            commit: loaded.tip.clone(),
            merge_state: loaded.merge,
            pull_request: pull_requests.get(branch).copied(),
            base_of_pull_request: bases.get(branch).copied(),
            unknown_pull_request: loaded.plan.pr_number.filter(|_| !was_forge_asked),
            hold: check_free(session, branch).err().as_ref().map(in_words),
            problem: loaded.problem.as_ref().map(in_words),
            edited_at: loaded.edited_at,
            remote_only: loaded.tip.is_some() && session.refs.branch(branch).is_none(),
            ..sweep::facts(&loaded.plan)
        }
    });
    Ok(facts.collect())
}

/// Unlike `archive`, a cleanup leaves even the current worktree on its branch.
fn check_free(session: &Session<'_>, branch: &str) -> Result<()> {
    match holds::users(session, branch)?.first() {
        Some(worktree) if !session.context.detach => Err(holds::checked_out(branch, worktree)),
        _ => Ok(()),
    }
}

/// `items` has one item for each plan, and `work` one for some of them, in the same order.
pub(super) async fn groups(
    session: &Session<'_>,
    request: &CleanupRequest,
    plans: &mut [LoadedPlan],
    items: &mut [CleanupItem],
    work: &mut [CleanupItem],
) -> Result<Vec<Group>> {
    let archived = plans.iter().zip(&*items).filter(|(_, item)| item.action == CleanupAction::Archive);
    let archived: Vec<&LoadedPlan> = archived.map(|(loaded, _)| loaded).collect();
    let mut archiver = match archived.is_empty() {
        true => None,
        false => Some(Archiver::new(session, &archived).await?),
    };
    if let Some(archiver) =
        archiver.as_ref().filter(|archiver| archiver.published.listing.is_some() && !request.options.all)
    {
        // With the remote included, what is shared has been taken in already.
        let shared = if request.remote { Ok(Default::default()) } else { team::read(session).await };
        for (loaded, item) in
            plans.iter().zip(&mut *items).filter(|(_, item)| item.action == CleanupAction::Archive)
        {
            if let Err(error) = team::check_unseen(session, archiver, &shared, loaded) {
                hold(item, in_words(&error));
            }
        }
    }
    let mut due: Vec<_> =
        plans.iter_mut().zip(items).filter(|(_, item)| item.action.changes_something()).collect();
    let authors = last_humans(session, &due).await;
    let mut groups = Vec::new();
    for ((loaded, item), author) in due.iter_mut().zip(authors) {
        let mut change = begin(session, loaded);
        let planned = match archiver.as_mut().filter(|_| item.action == CleanupAction::Archive) {
            Some(archiver) => put_away(session, archiver, &mut change, item),
            None => {
                let notice = notify::of_idleness(&mut change.loaded.plan, item, session.now);
                log(session, &mut change, "check_idle", notice.headline);
                Ok(())
            }
        };
        match planned {
            Ok(()) => groups.push(end(session, change, loaded, author)),
            Err(error) => hold(item, in_words(&error)),
        }
    }

    let mut with_work = plans.iter_mut().filter(|loaded| loaded.edited_at.is_some());
    for item in work {
        let loaded = with_work.find(|loaded| loaded.plan.name == item.plan && loaded.tip == item.commit);
        let Some(loaded) = loaded.filter(|_| item.action.changes_something()) else { continue };
        let mut change = begin(session, loaded);
        match mind_work(session, &mut change, item) {
            Ok(()) => groups.push(end(session, change, loaded, None)),
            Err(error) => hold(item, in_words(&error)),
        }
    }
    Ok(groups)
}

fn begin(session: &Session<'_>, loaded: &LoadedPlan) -> PlanChange {
    // A cleanup is not activity, so it leaves every plan file as it is.
    let mut change = PlanChange::new(session, LoadedPlan { file: None, ..loaded.clone() });
    change.loaded.plan.only_swept |= loaded.recorded_state.is_none() && !session.context.branches.is_empty();
    change
}

fn end(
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
async fn last_humans(
    session: &Session<'_>,
    due: &[(&mut LoadedPlan, &mut CleanupItem)],
) -> Vec<Option<String>> {
    let bases: Vec<&str> = session.base.iter().flat_map(|base| base.tips()).collect();
    let tips: Vec<&str> = due.iter().filter_map(|(loaded, _)| loaded.tip.as_deref()).collect();
    authors::last_humans(session.repository, &bases, &tips).await.unwrap_or_else(|_| vec![None; due.len()])
}

fn put_away(
    session: &Session<'_>,
    archiver: &mut Archiver<'_>,
    change: &mut PlanChange,
    item: &mut CleanupItem,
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
    for worktree in holds::users(session, item.branch.as_deref().unwrap_or_default())? {
        archive::detach(session, change, worktree)?;
    }
    archiver.put_away(change, false);
    item.tag.clone_from(&change.loaded.plan.git_archive_tag);
    Ok(())
}

fn mind_work(session: &Session<'_>, change: &mut PlanChange, item: &CleanupItem) -> Result<()> {
    let LoadedPlan { plan, edited_at, .. } = &mut change.loaded;
    let worktree = plan.git_branch.as_deref().and_then(|branch| session.worktree_on(branch));
    let mut stash = None;
    if let Some(worktree) = worktree.filter(|_| item.action == CleanupAction::Stash) {
        holds::check_idle(worktree)?;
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
    Ok(())
}
