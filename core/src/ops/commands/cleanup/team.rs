//! What a cleanup learns from other clones through the remote, and what it tells them.

use super::item::{ItemGroup, Key};
use crate::formats::shared_state::Branches;
use crate::git::refs::tracking;
use crate::model::{Group, Result, SharedFacts, Step, Whereabouts};
use crate::ops::Session;
use crate::ops::remote::published::{Relation, RemoteCopy};
use crate::ops::remote::shared;
use crate::ops::survey::LoadedPlan;
use crate::order::Gather;
use crate::rules::sharing::{self, OnRemote};
use crate::rules::sweep::Hold;
use crate::table::Keys;

pub(super) async fn read(session: &Session<'_>) -> Result<Branches> {
    let Some(remote) = session.remote().await? else { return Ok(Branches::new()) };
    shared::read(session.repository, remote, session.listing(remote).await?).await
}

/// For plans that are not loaded yet, so that their own activity is weighed against what is shared.
pub(super) fn absorb_shared(session: &Session<'_>, state: &Branches, plans: &mut [LoadedPlan]) {
    for loaded in plans.iter_mut().filter(|loaded| !loaded.is_archived()) {
        let Some(branch) = loaded.plan.git_branch.clone() else { continue };
        if session.refs.get(&tracking(&session.policy.remote, &branch)).is_none() {
            loaded.plan.whereabouts = None;
            continue;
        }
        loaded.plan.whereabouts.get_or_insert(Whereabouts::HereAndRemote);
        if let Some(shared) = state.get(&branch) {
            sharing::absorb(&mut loaded.plan, shared, session.now);
        }
    }
}

/// Shares the log of each group that concerns the remote. Then come groups for what only this clone
/// knows, such as a pin from before its branch was published.
pub(super) fn tell(
    session: &Session<'_>,
    state: &Branches,
    plans: &[LoadedPlan],
    program: &mut Vec<ItemGroup>,
) {
    let published = || plans.iter().map(|loaded| &loaded.plan).filter(|plan| plan.whereabouts.is_some());
    // A plan's own item either archives it or tells of its idleness.
    let staying = published().filter(|plan| plan.archive.is_none());
    let told_of_idleness: Keys<Key> = staying.map(|plan| Key::Plan(plan.id.clone())).gather();
    for ItemGroup { item, group } in program.iter_mut() {
        let is_about_idleness = item.as_ref().is_some_and(|key| told_of_idleness.contains(key));
        if is_about_idleness || group.steps.iter().any(|step| step.remote().is_some()) {
            group.steps.push(Step::ShareAudit { remote: session.policy.remote.clone() });
        }
    }
    for plan in published().filter(|plan| plan.archive.is_none()) {
        let shared = plan.git_branch.as_ref().and_then(|branch| state.get(branch));
        if sharing::is_news(shared.unwrap_or(&SharedFacts::default()), &sharing::facts(plan)) {
            let steps = shared::step(session, plan).into_iter().collect();
            let group = Group { plan: plan.name.clone(), steps, audit: Vec::new() };
            program.push(ItemGroup { item: None, group });
        }
    }
}

/// What a cleanup that judged by the last fetch has missed of `copy`, the plan's branch on the remote.
pub(super) fn hold_for_unseen(
    session: &Session<'_>,
    state: &Result<Branches>,
    loaded: &LoadedPlan,
    copy: &RemoteCopy,
) -> Option<Hold> {
    let (remote, branch) = (&session.policy.remote, loaded.plan.git_branch.as_deref()?);
    let fetched = session.refs.get(&tracking(remote, branch)).map(|found| &found.object);
    let there = OnRemote {
        remote,
        branch,
        has_unseen_commits: copy.relation != Relation::Contained && fetched != Some(&copy.tip),
        shared: state.as_ref().ok().and_then(|state| state.get(branch)),
    };
    sharing::hold_for_unseen(&loaded.plan, &there, session.now)
        .or_else(|| Some(state.as_ref().err()?.clone().into()))
}
