//! The branches that agents made and that are no plans: a first answer for a repository with no set-up.

use std::collections::{BTreeMap, BTreeSet};

use super::LoadedPlan;
use crate::formats::pattern;
use crate::git::refs::{HEADS, Ref, tracking};
use crate::host::Path;
use crate::model::{Candidate, Result, Timestamp, shell_quote};
use crate::ops::Session;
use crate::order::{Gather, Order};
use crate::rules::{branches, conventions, creation};

/// Every branch by name: the local one, or else the remote's.
pub(in crate::ops) fn all_branches<'a>(
    session: &'a Session<'_>,
    on_remote: &'a str,
) -> BTreeMap<&'a str, &'a Ref> {
    session.refs.under(on_remote).chain(session.refs.under(HEADS)).gather()
}

/// The patterns of `--branches`, or else those of agents' branches.
pub(in crate::ops) async fn patterns(session: &Session<'_>) -> Result<Vec<String>> {
    if !session.context.branches.is_empty() {
        return Ok(session.context.branches.clone());
    }
    let spec_kit = session.host().stat_one(Path::from(&*session.repository.root).join(".specify")).await?;
    Ok(conventions::agent_patterns(spec_kit.is_some()).into_iter().map(String::from).collect())
}

/// A stand-in plan for each matching branch that none of `plans` has, so that it is judged as they are.
pub(in crate::ops) fn stand_ins(
    session: &Session<'_>,
    patterns: &[String],
    plans: &[LoadedPlan],
) -> Vec<LoadedPlan> {
    let live = plans.iter().filter(|loaded| !loaded.is_archived());
    let claimed: BTreeSet<&str> = live.filter_map(|loaded| loaded.plan.git_branch.as_deref()).gather();
    let on_remote = tracking(&session.policy.remote, "");
    let found = all_branches(session, &on_remote).into_iter().filter(|(branch, _)| {
        !claimed.contains(branch)
            && pattern_of(patterns, branch).is_some()
            && !branches::is_protected(&session.policy, branch)
    });
    let stand_ins = found.map(|(branch, tip)| {
        let name = branches::plan_name(&session.policy, branch);
        let plan = creation::blank(String::new(), name.into(), Some(branch.into()), Timestamp::default());
        LoadedPlan::new(plan, Some(tip.object.clone()))
    });
    stand_ins.collect()
}

/// One candidate for each pattern, the commonest first. The stand-ins must be loaded, with their merges.
pub(in crate::ops) fn sum_up(
    session: &Session<'_>,
    patterns: &[String],
    stand_ins: &[LoadedPlan],
) -> Vec<Candidate> {
    let mut sums: BTreeMap<&str, Candidate> = BTreeMap::new();
    for LoadedPlan { plan, merge, .. } in stand_ins {
        let branch = plan.git_branch.as_deref().unwrap_or_default();
        let sum = sums.entry(pattern_of(patterns, branch).unwrap_or_default()).or_default();
        let is_stale = session.now.days_since(plan.last_activity_at) >= session.policy.idle.stale_days;
        sum.branches += 1;
        sum.merged += u32::from(merge.is_merged());
        sum.stale += u32::from(is_stale && !merge.is_merged());
        sum.remote_only += u32::from(session.refs.branch(branch).is_none());
    }
    let candidates = sums.into_iter().map(|(pattern, sum)| {
        let command = match (sum.remote_only, pattern::is_plain(pattern)) {
            (0, _) => "status",
            (_, true) => "cleanup --remote",
            (_, false) => "cleanup --remote --wildcards",
        };
        let command = format!("planward {command} --branches {}", shell_quote(pattern));
        Candidate { pattern: pattern.into(), command, ..sum }
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.order_by_key(|candidate| std::cmp::Reverse(candidate.branches));
    candidates
}

fn pattern_of<'a>(patterns: &'a [String], branch: &str) -> Option<&'a str> {
    // Most branches differ in their first letters, which spares compiling the pattern.
    let may_match =
        |pattern: &&str| pattern.split(['*', '?', '[']).next().is_some_and(|start| branch.starts_with(start));
    patterns.iter().map(String::as_str).filter(may_match).find(|pattern| pattern::matches(pattern, branch))
}
