//! Judges tips from the history alone. The stages are those at the top of this folder's `mod.rs`.

use std::collections::BTreeSet;

use super::diffs::{self, Diff};
use super::graph::{Graph, Place, Span};
use super::id::hash;
use super::landings::Landings;
use super::listing::Listing;
use super::suspect::{self, Suspect};
use super::{Doubt, Verdict, scope};
use crate::git::Repository;
use crate::model::{MergeState, Result};
use crate::order::Order;

/// Which of the base's commits may have taken a branch in.
#[derive(Clone, Copy)]
pub(super) enum Among<'a> {
    All,
    /// Finds every branch that these took in, and perhaps some that were taken back since.
    Only(&'a BTreeSet<&'a str>),
}

/// One verdict for each of `tips`.
pub(super) async fn judge(
    repository: &Repository,
    bases: &[&str],
    tips: &[&str],
    among: Among<'_>,
) -> Result<Vec<Verdict>> {
    let mut verdicts = vec![Verdict::default(); tips.len()];
    if bases.is_empty() || tips.is_empty() {
        return Ok(verdicts);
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
    for (index, ((tip, id), verdict)) in graph.tips().zip(tips).zip(&mut verdicts).enumerate() {
        let first_commits = tip.into_iter().flat_map(|tip| graph.first_own_commits(tip));
        verdict.depends_on = first_commits.map(|commit| hash(graph.id(commit).as_bytes())).collect();
        let Some(span) = tip.and_then(|tip| graph.since_fork(tip)) else {
            verdict.doubt =
                (listing.is_base_cut || listing.unreadable.contains(*id)).then_some(Doubt::Unreadable);
            continue;
        };
        verdict.is_on_the_line = graph.is_on_the_line(span.to);
        verdict.own_commits = graph.height(span.to);
        if span.from == span.to && !verdict.is_on_the_line {
            verdict.state = MergeState::Merged;
        } else if graph.changes_nothing(span) {
            verdict.state = MergeState::Empty;
        } else if Some(span.from) < graph.newest_of_base() {
            open.push((index, span));
        } else {
            verdict.is_uncompared = true;
        }
    }
    // Git stores a tree as a change of its neighbour, so it reads them faster in the order of history.
    open.order_by_key(|(_, span)| *span);
    compare(repository, &graph, &open, among, &mut verdicts).await?;
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.state.is_merged()) {
        verdict.doubt = None;
    }
    Ok(verdicts)
}

/// Finds the branches of `open` that the base took in as new commits.
async fn compare(
    repository: &Repository,
    graph: &Graph<'_>,
    open: &[(usize, Span)],
    among: Among<'_>,
    verdicts: &mut [Verdict],
) -> Result<()> {
    let Some(oldest_fork) = open.first().map(|(_, span)| span.from) else { return Ok(()) };
    let branches: Vec<Span> = open.iter().map(|(_, span)| *span).collect();
    let mut later = graph.base_commits_after(oldest_fork);
    match among {
        Among::All => later = scope::narrow(repository, graph, &branches, later).await?,
        Among::Only(commits) => later.retain(|span| commits.contains(graph.id(span.to))),
    }
    let answers = diffs::read(repository, graph, &[branches.as_slice(), &later].concat(), &[]).await?;
    let changes = diffs::parse(&answers);
    let (net_changes, later_changes) = changes.split_at(open.len());
    let landings = Landings::new(&later, later_changes);

    let mut suspects = Vec::new();
    for (&(index, span), edits) in open.iter().zip(net_changes) {
        let Some(verdict) = verdicts.get_mut(index) else { continue };
        verdict.doubt =
            (edits.is_none() || !landings.is_readable_after(span.from)).then_some(Doubt::Unreadable);
        let Some(edits) = edits else { continue };
        let net = Diff { span, edits };
        // A branch that moved on after the commit may have undone what came with it.
        let is_last = |landing: &Place| graph.time(*landing) >= graph.time(span.to);
        if landings.same_result(net).filter(is_last).is_some() {
            verdict.state = landings.squashed_or_rebased(net);
            continue;
        }
        verdict.files = edits.iter().map(|edit| hash(edit.path)).collect();
        let earliest = match among {
            Among::All => landings.first_to_edit_all(net),
            Among::Only(_) => Some(span.from + 1),
        };
        suspects.extend(earliest.map(|earliest| Suspect { index, net, steps: Vec::new(), earliest }));
    }
    compare_own_commits(repository, graph, &landings, suspects, verdicts).await
}

async fn compare_own_commits(
    repository: &Repository,
    graph: &Graph<'_>,
    landings: &Landings<'_>,
    suspects: Vec<Suspect<'_>>,
    verdicts: &mut [Verdict],
) -> Result<()> {
    let suspects =
        suspects.into_iter().filter_map(|suspect| Some((graph.steps(suspect.net.span.to)?, suspect)));
    let suspects: Vec<_> = suspects.collect();
    let spans: Vec<Span> = suspects.iter().flat_map(|(steps, _)| steps.iter().copied()).collect();
    let answers = diffs::read(repository, graph, &spans, &[]).await?;
    let changes = diffs::parse(&answers);

    let (mut all_edits, mut unsettled) = (changes.iter(), Vec::new());
    for (spans, suspect) in suspects {
        let steps = spans.iter().zip(all_edits.by_ref());
        let steps: Vec<_> =
            steps.filter_map(|(&span, edits)| Some(Diff { span, edits: edits.as_ref()? })).collect();
        let Some(verdict) = verdicts.get_mut(suspect.index) else { continue };
        if steps.len() < spans.len() {
            verdict.doubt = Some(Doubt::Unreadable);
        } else if let Some(superseded) = landings.last_superseded(&steps, suspect.net) {
            unsettled.push(Suspect { steps, earliest: suspect.earliest.max(superseded + 1), ..suspect });
        } else if landings.have_all(graph, suspect.net) {
            verdict.state = landings.squashed_or_rebased(suspect.net);
        } else {
            unsettled.push(Suspect { steps, ..suspect });
        }
    }
    suspect::settle(repository, graph, landings, &unsettled, verdicts).await
}
