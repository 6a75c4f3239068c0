//! Which plans' work is in the base.

use super::LoadedPlan;
use crate::git::merged::{self, Finding};
use crate::git::objects;
use crate::git::refs::tracking;
use crate::model::{MergeState, Plan, Result};
use crate::ops::Session;

/// Fills in [`LoadedPlan::merge`], for plans that are loaded. If git cannot tell, nothing is merged.
pub(in crate::ops) async fn detect(session: &Session<'_>, plans: &mut [LoadedPlan]) {
    let found = search(session, tips(session, plans)).await;
    record(session, plans, found).await;
}

/// Each plan's tip, and then the remote's newer ones.
pub(super) fn tips(session: &Session<'_>, plans: &[LoadedPlan]) -> Vec<String> {
    let with_branch = || plans.iter().filter(|loaded| loaded.tip.is_some());
    let newer = with_branch().filter_map(|loaded| newer_on_remote(session, loaded)).map(String::from);
    with_branch().filter_map(|loaded| loaded.tip.clone()).chain(newer).collect()
}

pub(super) async fn search(session: &Session<'_>, tips: Vec<String>) -> Result<Vec<Finding>> {
    let bases: Vec<&str> = session.base.iter().flat_map(|base| base.tips()).collect();
    merged::find(session.repository, &bases, &tips.iter().map(String::as_str).collect::<Vec<_>>()).await
}

/// `found` is what [`search`] says of the plans' [`tips`].
pub(super) async fn record(session: &Session<'_>, plans: &mut [LoadedPlan], found: Result<Vec<Finding>>) {
    let mut plans: Vec<&mut LoadedPlan> = plans.iter_mut().filter(|loaded| loaded.tip.is_some()).collect();
    match async { for_each_plan(session, &plans, &found?).await }.await {
        Ok(findings) => {
            for (loaded, finding) in plans.iter_mut().zip(findings) {
                (loaded.merge, loaded.own_commits) = (finding.state, Some(finding.own_commits));
            }
        }
        Err(error) => {
            let warning =
                format!("Every branch counts as unmerged, since the history could not be read: {error}.");
            if let Some(loaded) = plans.iter_mut().find(|loaded| !loaded.is_archived()) {
                loaded.warnings.push(warning);
            }
        }
    }
}

async fn for_each_plan(
    session: &Session<'_>,
    plans: &[&mut LoadedPlan],
    found: &[Finding],
) -> Result<Vec<Finding>> {
    let (findings, on_remote) = found.split_at(plans.len());
    let doubtful = plans.iter().zip(findings).filter(|(_, finding)| finding.is_on_the_line);
    let doubtful: Vec<String> = doubtful.filter_map(|(loaded, _)| loaded.tip.clone()).collect();
    let mut commits = objects::read(session.repository, &doubtful).await?.into_iter();
    let mut on_remote = on_remote.iter();
    let findings = plans.iter().zip(findings).map(|(loaded, finding)| {
        let tip = if finding.is_on_the_line { commits.next().flatten() } else { None };
        let was_forwarded =
            tip.is_some_and(|tip| loaded.was_committed_to || names(&tip.contents, &loaded.plan));
        let state = match newer_on_remote(session, loaded).and_then(|_| on_remote.next()) {
            Some(Finding { state: MergeState::Unmerged, .. }) => MergeState::Unmerged,
            _ if was_forwarded => MergeState::Merged,
            _ => finding.state,
        };
        Finding { state, ..*finding }
    });
    Ok(findings.collect())
}

/// The tip that someone pushed after the local one. Its work must be in the base as well.
fn newer_on_remote<'a>(session: &'a Session<'_>, loaded: &LoadedPlan) -> Option<&'a str> {
    let branch = loaded.plan.git_branch.as_deref()?;
    let remote = session.refs.get(&tracking(&session.policy.remote, branch))?;
    let local = session.refs.branch(branch)?;
    (remote.object != local.object && remote.dated >= local.dated).then_some(&remote.object)
}

/// Whether a commit says that it is the plan's work.
fn names(commit: &[u8], plan: &Plan) -> bool {
    let commit = String::from_utf8_lossy(commit);
    let message = commit.split_once("\n\n").map_or("", |(_, message)| message);
    let is_its_line = |line: &str| line.strip_prefix("Plan:").is_some_and(|name| name.trim() == plan.name);
    message.starts_with(&format!("[{}]", plan.name)) || message.lines().any(is_its_line)
}
