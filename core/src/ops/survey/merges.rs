//! Which plans' work is in the base.

use std::collections::BTreeSet;

use super::LoadedPlan;
use crate::git::merged::{self, Cache, Verdict};
use crate::git::refs::tracking;
use crate::git::{fields, objects};
use crate::host::side_by_side;
use crate::model::Result;
use crate::ops::Session;
use crate::order::Gather;
use crate::rules::merges;

/// Where verdicts come from.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ops) enum Proof {
    /// From the history, as whatever deletes a branch needs.
    Fresh,
    /// From the cache where it has them, which then keeps the others, unless this is a dry run.
    Remembered,
}

pub(super) struct Found {
    verdicts: Vec<Verdict>,
    cache: Option<Cache>,
}

/// Fills in [`LoadedPlan::merge`], for plans that are loaded. If git cannot tell, nothing is merged.
pub(in crate::ops) async fn detect(session: &Session<'_>, plans: &mut [LoadedPlan], proof: Proof) {
    let found = search(session, tips(session, plans), proof).await;
    record(session, plans, found).await;
}

/// Each plan's tip, and then the remote's newer ones.
pub(super) fn tips(session: &Session<'_>, plans: &[LoadedPlan]) -> Vec<String> {
    let with_branch = || plans.iter().filter(|loaded| loaded.tip.is_some());
    let newer = with_branch().filter_map(|loaded| newer_on_remote(session, loaded)).map(String::from);
    with_branch().filter_map(|loaded| loaded.tip.clone()).chain(newer).collect()
}

/// It only reads, so that it can run beside another task.
pub(super) async fn search(session: &Session<'_>, tips: Vec<String>, proof: Proof) -> Result<Found> {
    let (repository, tips) = (session.repository, tips.iter().map(String::as_str).collect::<Vec<_>>());
    let Some(base) = session.base.as_ref().filter(|_| !tips.is_empty()) else {
        return Ok(Found { verdicts: vec![Verdict::default(); tips.len()], cache: None });
    };
    let cache =
        async { if proof == Proof::Fresh { Ok(None) } else { Cache::read(repository).await.map(Some) } };
    let (upstream, cache) = side_by_side(upstream_tip(session, &base.name), cache).await;
    let mut bases: Vec<&str> = base.tips().collect();
    bases.extend(upstream.as_deref().filter(|upstream| !bases.contains(upstream)));
    let mut cache = cache?;
    let verdicts = match &mut cache {
        Some(cache) => cache.find(repository, &bases, &tips).await?,
        None => merged::prove(repository, &bases, &tips).await?,
    };
    Ok(Found { verdicts, cache })
}

/// What the base follows on a remote. In a fork, work is merged there first.
async fn upstream_tip(session: &Session<'_>, base: &str) -> Option<String> {
    let name = format!("{base}@{{upstream}}");
    let question = session.repository.git(["rev-parse", &name, "--symbolic-full-name", &name]);
    let answer = session.repository.ask(question).await.ok()?;
    let [tip, name] = fields(&answer, b'\n').collect::<Vec<_>>()[..] else { return None };
    name.starts_with(b"refs/remotes/").then(|| String::from_utf8_lossy(tip).into())
}

/// `found` is what [`search`] says of the plans' [`tips`], and then of others, whose verdicts are returned.
pub(super) async fn record(
    session: &Session<'_>,
    plans: &mut [LoadedPlan],
    found: Result<Found>,
) -> Vec<Verdict> {
    let mut plans: Vec<&mut LoadedPlan> = plans.iter_mut().filter(|loaded| loaded.tip.is_some()).collect();
    let (others, warning) = match found {
        Ok(Found { verdicts, cache }) => {
            remember(session, cache).await;
            let warning = doubts(&plans, &verdicts);
            (set_states(session, &mut plans, verdicts).await, warning)
        }
        Err(error) => {
            let warning =
                format!("Every branch counts as unmerged, since the history could not be read: {error}.");
            (Vec::new(), Some(warning))
        }
    };
    if let Some(loaded) = plans.iter_mut().find(|loaded| !loaded.is_archived()) {
        loaded.warnings.extend(warning);
    }
    others
}

async fn remember(session: &Session<'_>, cache: Option<Cache>) {
    let Some(cache) = cache.filter(|cache| cache.is_changed() && !session.context.dry_run) else { return };
    let heads = session.worktrees.iter().map(|worktree| worktree.head.as_str());
    let tips: BTreeSet<&str> =
        session.refs.under("refs/").map(|(_, tip)| tip.object.as_str()).chain(heads).gather();
    cache.write(session.repository, |commit| tips.contains(commit)).await;
}

async fn set_states(
    session: &Session<'_>,
    plans: &mut [&mut LoadedPlan],
    mut verdicts: Vec<Verdict>,
) -> Vec<Verdict> {
    let mut rest = verdicts.split_off(plans.len().min(verdicts.len())).into_iter();
    let on_the_line = plans.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_on_the_line);
    let on_the_line: Vec<String> = on_the_line.filter_map(|(loaded, _)| loaded.tip.clone()).collect();
    let mut commits = objects::read(session.repository, &on_the_line).await.unwrap_or_default().into_iter();
    for (loaded, verdict) in plans.iter_mut().zip(verdicts) {
        let commit = if verdict.is_on_the_line { commits.next().flatten() } else { None };
        let was_forwarded = commit.is_some_and(|commit| {
            let commit = String::from_utf8_lossy(&commit.contents);
            let message = commit.split_once("\n\n").map_or("", |(_, message)| message);
            loaded.was_committed_to || merges::names_plan(message, &loaded.plan.name)
        });
        let newer = newer_on_remote(session, loaded).and_then(|_| rest.next()).map(|newer| newer.state);
        loaded.merge = merges::of_branch(verdict.state, was_forwarded, newer);
        loaded.own_commits = Some(verdict.own_commits);
    }
    rest.collect()
}

fn doubts(plans: &[&mut LoadedPlan], verdicts: &[Verdict]) -> Option<String> {
    let mut doubtful = plans.iter().zip(verdicts).filter(|(_, verdict)| verdict.doubt.is_some());
    let first = doubtful.next()?.0.plan.git_branch.as_deref()?;
    let others = match doubtful.count() {
        0 => String::new(),
        others => format!(", like {others} more,"),
    };
    Some(format!(
        "The branch {first}{others} counts as unmerged, since git cannot read all that would tell. \
         A partial clone lacks such objects; otherwise `git fsck` names them."
    ))
}

/// The tip that someone pushed after the local one.
fn newer_on_remote<'a>(session: &'a Session<'_>, loaded: &LoadedPlan) -> Option<&'a str> {
    let branch = loaded.plan.git_branch.as_deref()?;
    let remote = session.refs.get(&tracking(&session.policy.remote, branch))?;
    let local = session.refs.branch(branch)?;
    (remote.object != local.object && remote.dated >= local.dated).then_some(&remote.object)
}
