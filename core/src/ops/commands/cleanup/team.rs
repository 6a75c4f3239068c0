//! What a cleanup learns from other clones through the remote, and what it tells them.

use crate::formats::shared_state::Branches;
use crate::git::refs::tracking;
use crate::model::{Error, ErrorCode, Group, Result, SharedFacts, Step, Whereabouts};
use crate::ops::Session;
use crate::ops::commands::archive::Archiver;
use crate::ops::remote::published::Relation;
use crate::ops::remote::shared;
use crate::ops::survey::LoadedPlan;
use crate::rules::sharing;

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
pub(super) fn tell(session: &Session<'_>, state: &Branches, plans: &[LoadedPlan], program: &mut Vec<Group>) {
    let published = || plans.iter().map(|loaded| &loaded.plan).filter(|plan| plan.whereabouts.is_some());
    let ids: std::collections::BTreeSet<&str> = published().map(|plan| plan.id.as_str()).collect();
    for group in program.iter_mut() {
        let is_about_idleness =
            group.audit.iter().any(|entry| entry.event == "check_idle" && ids.contains(&*entry.plan_id));
        if is_about_idleness || group.steps.iter().any(|step| step.remote().is_some()) {
            group.steps.push(Step::ShareAudit { remote: session.policy.remote.clone() });
        }
    }
    for plan in published().filter(|plan| plan.archive.is_none()) {
        let shared = plan.git_branch.as_ref().and_then(|branch| state.get(branch));
        if sharing::is_news(shared.unwrap_or(&SharedFacts::default()), &sharing::facts(plan)) {
            let steps = shared::step(session, plan).into_iter().collect();
            program.push(Group { plan: plan.name.clone(), steps, audit: Vec::new() });
        }
    }
}

/// A cleanup that judged by the last fetch still deletes on the remote, so what it missed there holds a plan.
pub(super) fn check_unseen(
    session: &Session<'_>,
    archiver: &Archiver<'_>,
    state: &Result<Branches>,
    loaded: &LoadedPlan,
) -> Result<()> {
    let (remote, branch) = (&session.policy.remote, loaded.plan.git_branch.as_deref().unwrap_or_default());
    let Some(copy) = archiver.published.copy(branch)? else { return Ok(()) };
    let held = |cause: String, way_on: &str| Err(Error::new(ErrorCode::Held, cause, way_on));
    let fetched = session.refs.get(&tracking(remote, branch)).map(|found| &found.object);
    if copy.relation != Relation::Contained && fetched != Some(&copy.tip) {
        return held(
            format!("{branch} has new commits on {remote}"),
            "Fetch them, and run the cleanup again.",
        );
    }
    let Some(shared) = state.as_ref().map_err(Error::clone)?.get(branch) else { return Ok(()) };
    let mut plan = loaded.plan.clone();
    sharing::absorb(&mut plan, shared, session.now);
    if plan.is_pinned(session.now) {
        return held(format!("{branch} is pinned on {remote}"), "`planward unpin` ends that.");
    }
    if shared.last_activity_at.min(session.now) > loaded.plan.last_activity_at {
        return held(
            format!("another clone has seen later activity on {branch}"),
            "Add --remote to count it.",
        );
    }
    Ok(())
}
