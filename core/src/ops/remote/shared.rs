//! The state that clones share through the remote: reading it, and planning what a plan adds to it.

use super::published;
use crate::formats::shared_state::{self, Branches};
use crate::git::refs::SHARED_STATE;
use crate::git::remote::{Listing, Remote};
use crate::git::{Repository, config, objects};
use crate::model::{EventKind, Plan, Result, SharedFacts, Step};
use crate::ops::Session;
use crate::ops::plan_change::PlanChange;
use crate::rules::sharing;

pub(crate) const STATE_FILE: &str = "state.json";

/// Fetches the state that `listing` shows.
pub(crate) async fn read(repository: &Repository, remote: &Remote, listing: &Listing) -> Result<Branches> {
    let Some(commit) = listing.get(SHARED_STATE) else { return Ok(Branches::new()) };
    remote.fetch([commit].into()).await?;
    let source = format!("{STATE_FILE} in {SHARED_STATE} on {}", remote.name);
    shared_state::read(&source, &file(repository, commit, STATE_FILE).await?)
}

/// Empty if it is missing.
pub(crate) async fn file(repository: &Repository, commit: &str, name: &str) -> Result<String> {
    let found = objects::read(repository, &[format!("{commit}:{name}")]).await?.pop().flatten();
    Ok(String::from_utf8_lossy(&found.map(|blob| blob.contents).unwrap_or_default()).into())
}

/// Tells the other clones of a plan's notices and its pin. Nothing else depends on that succeeding.
pub(crate) fn step(session: &Session<'_>, plan: &Plan) -> Option<Step> {
    let (remote, branch) = (session.policy.remote.clone(), plan.git_branch.clone()?);
    Some(Step::SharePlan { remote, branch, facts: sharing::facts(plan), required: false })
}

/// Publishes what a person did to keep a published branch from the team's cleanup, or to give it back.
pub(crate) async fn publish(session: &Session<'_>, change: &mut PlanChange, event: &EventKind) -> Result<()> {
    let plan = &change.loaded.plan;
    let (Some(branch), Some(remote)) = (plan.git_branch.clone(), session.remote().await?) else {
        return Ok(());
    };
    let is_linked = published::is_linked(session, &config::read(session.repository).await?, &branch);
    if !is_linked && remote.tracks_all_branches {
        return Ok(());
    }
    // A pin that the weekly job cannot see would be a false promise.
    let required = matches!(event, EventKind::Pin { .. } | EventKind::Unpin {});
    match session.listing(remote).await {
        Ok(listing) if listing.branch(&branch).is_some() => {
            let unpinned_at = matches!(event, EventKind::Unpin {}).then_some(session.now);
            let facts = SharedFacts { unpinned_at, ..sharing::facts(plan) };
            change.steps.push(Step::SharePlan { remote: remote.name.clone(), branch, facts, required });
            change
                .outcome
                .extend(required.then(|| format!("That holds for every clone of {}.", remote.name)));
        }
        Ok(_) => {}
        Err(error) if required && is_linked => return Err(error),
        Err(error) => change.loaded.warnings.push(format!("Other clones were not told: {error}.")),
    }
    Ok(())
}
