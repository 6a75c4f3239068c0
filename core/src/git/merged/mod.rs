//! Whether each branch's work is in the base, for any number of branches in a few processes.
//!
//! Each stage settles what it can and leaves the rest to the next, which costs more for each branch:
//!
//! 1. The commit graph: the tip is in the base, or the branch has no net change.
//! 2. Changed files: one later commit of the base made just the files that the branch made.
//! 3. The branch's own commits: all its files arrived, in whatever commits, and it undid none of them since.
//! 4. Patches: the base had edited those files too, so that only the changed lines are the same.

mod diffs;
mod graph;
mod id;
mod landings;
mod patches;
mod scope;
mod sizes;

use super::Repository;
use crate::model::{MergeState, Result};
use diffs::{Diff, Edit};
use graph::{Graph, Listing, Place, Span};
use landings::Landings;

/// Where a tip stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Finding {
    pub state: MergeState,
    /// On the base's first-parent line, a branch that was fast-forwarded looks as empty as a new one.
    pub is_on_the_line: bool,
    /// The longest chain of commits that the base lacks.
    pub own_commits: u32,
}

/// A branch that is not settled yet.
struct Suspect<'a> {
    /// Its position among the tips.
    index: usize,
    /// From its fork to its tip.
    span: Span,
    net_change: &'a [Edit<'a>],
}

/// One finding for each of `tips`. Whatever is unsure is unmerged.
pub(crate) async fn find(repository: &Repository, bases: &[&str], tips: &[&str]) -> Result<Vec<Finding>> {
    let mut findings = vec![Finding::default(); tips.len()];
    if bases.is_empty() || tips.is_empty() {
        return Ok(findings);
    }
    let mut listing = Listing::read(repository, bases, tips).await?;
    let graph = loop {
        let graph = Graph::parse(&listing, bases, tips)?;
        if graph.reaches_every_fork() || !listing.can_deepen() {
            break graph;
        }
        listing.deepen(repository, bases).await?;
    };

    let mut open = Vec::new();
    for (index, (tip, finding)) in graph.tips().zip(&mut findings).enumerate() {
        let Some(span) = tip.and_then(|tip| graph.since_fork(tip)) else { continue };
        finding.is_on_the_line = graph.is_on_the_line(span.to);
        finding.own_commits = graph.height(span.to);
        if span.from == span.to && !finding.is_on_the_line {
            finding.state = MergeState::Merged;
        } else if graph.changes_nothing(span) {
            finding.state = MergeState::Empty;
        } else {
            open.push((index, span));
        }
    }
    for (index, state) in compare(repository, &graph, &open).await? {
        if let Some(finding) = findings.get_mut(index) {
            finding.state = state;
        }
    }
    Ok(findings)
}

/// The branches of `open` that the base took in as new commits.
async fn compare(
    repository: &Repository,
    graph: &Graph<'_>,
    open: &[(usize, Span)],
) -> Result<Vec<(usize, MergeState)>> {
    let newest_base = graph.newest_of_base();
    let mut open: Vec<_> = open.iter().filter(|(_, span)| Some(span.from) < newest_base).collect();
    // Git stores a tree as a change of its neighbour, so it reads them faster in the order of history.
    open.sort_unstable_by_key(|(_, span)| *span);
    let Some(oldest_fork) = open.first().map(|(_, span)| span.from) else { return Ok(Vec::new()) };
    let branches: Vec<Span> = open.iter().map(|(_, span)| *span).collect();
    let later = scope::narrow(repository, graph, &branches, graph.base_commits_after(oldest_fork)).await?;
    let spans = [branches.as_slice(), &later].concat();
    let output = diffs::read(repository, graph, &spans, &[]).await?;
    let changes = diffs::parse(&output, spans.len())?;
    let (net_changes, later_changes) = changes.split_at(open.len());
    let landings = Landings::new(&later, later_changes);

    let (mut merged, mut suspects) = (Vec::new(), Vec::new());
    for (&&(index, span), net_change) in open.iter().zip(net_changes) {
        let suspect = Suspect { index, span, net_change };
        if !landings.touch_all(net_change, span.from) {
            continue;
        }
        // A branch that moved on after the commit may have undone what came with it.
        let is_last = |landing: &Place| graph.time(*landing) >= graph.time(span.to);
        match landings.same_result(net_change, span.from).filter(is_last) {
            Some(_) => merged.push((index, landings.manner(net_change, span.from))),
            None => suspects.push(suspect),
        }
    }
    merged.extend(look_closer(repository, graph, &landings, &suspects).await?);
    Ok(merged)
}

async fn look_closer(
    repository: &Repository,
    graph: &Graph<'_>,
    landings: &Landings<'_>,
    suspects: &[Suspect<'_>],
) -> Result<Vec<(usize, MergeState)>> {
    if suspects.is_empty() {
        return Ok(Vec::new());
    }
    let suspects: Vec<_> =
        suspects.iter().filter_map(|suspect| Some((suspect, graph.own_commits(suspect.span.to)?))).collect();
    let spans: Vec<Span> = suspects.iter().flat_map(|(_, own)| own.plain.iter().copied()).collect();
    let output = diffs::read(repository, graph, &spans, &[]).await?;
    let changes = diffs::parse(&output, spans.len())?;
    let net_changes = suspects.iter().map(|(suspect, _)| suspect.net_change);
    let twins = landings.twins(&changes.iter().map(Vec::as_slice).chain(net_changes).collect::<Vec<_>>());

    let mut all_steps = spans.iter().zip(&changes).map(|(&span, edits)| Diff { span, edits });
    let (mut merged, mut claims) = (Vec::new(), Vec::new());
    for (&Suspect { index, span, net_change }, own) in suspects {
        let steps: Vec<_> = all_steps.by_ref().take(own.plain.len()).collect();
        let undid_some = landings.outdo(steps.iter().flat_map(|step| step.edits), net_change, span.from);
        if !undid_some && landings.have_all(net_change, span.from) {
            merged.push((index, landings.manner(net_change, span.from)));
            continue;
        }
        let claim = |state, changes: Vec<_>| {
            let changes = changes.into_iter().filter(|change: &Diff<'_>| !change.edits.is_empty());
            let with_twins = changes.map(|change| {
                let twins = twins.of(change.edits, span.from, |twin| graph.time(twin) >= graph.time(span.to));
                (!twins.is_empty()).then_some((change, twins))
            });
            Some(patches::Claim { index, state, changes: with_twins.collect::<Option<_>>()? })
        };
        if !undid_some {
            claims.extend(claim(MergeState::Squashed, vec![Diff { span, edits: net_change }]));
        }
        // A merge may hold work that none of the other commits has.
        if !own.has_merges && steps.len() > 1 {
            claims.extend(claim(MergeState::Rebased, steps));
        }
    }
    merged.extend(patches::check(repository, graph, claims).await?);
    Ok(merged)
}
