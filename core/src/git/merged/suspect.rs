//! Settles the branches whose files the base has changed too, by replaying them on the likeliest commits.

use std::cmp::Reverse;

use super::candidates::{self, Candidate};
use super::diffs::Diff;
use super::graph::{Graph, Place};
use super::landings::Landings;
use super::lines::Lines;
use super::replay::{Merger, Replay};
use super::sizes::Sizes;
use super::{Doubt, Verdict};
use crate::git::Repository;
use crate::model::{MergeState, Result};
use crate::order::Order;
use crate::table::Keys;

/// How many candidates of a branch are replayed for their lines.
const MAX_REPLAYED: usize = 3;

/// A branch that may be merged, since the base has changed all its files too.
pub(super) struct Suspect<'a> {
    /// Its position among the tips.
    pub index: usize,
    /// From its fork to its tip.
    pub net: Diff<'a>,
    /// Its own commits that have one parent, oldest first.
    pub steps: Vec<Diff<'a>>,
    /// The first commit of the base that could hold all of it.
    pub earliest: Place,
}

/// A replay that would give a branch this state.
struct Claim {
    index: usize,
    state: MergeState,
    replay: Replay,
}

pub(super) async fn settle(
    repository: &Repository,
    graph: &Graph<'_>,
    landings: &Landings<'_>,
    suspects: &[Suspect<'_>],
    verdicts: &mut [Verdict],
) -> Result<()> {
    let gathered: Vec<_> =
        suspects.iter().map(|suspect| candidates::gather(graph, landings, suspect)).collect();
    let sizes =
        Sizes::read(repository, gathered.iter().flatten().flat_map(Candidate::blobs).collect()).await?;
    let mut open = Vec::new();
    for (suspect, gathered) in suspects.iter().zip(&gathered) {
        let (ranked, missing) = candidates::rank(graph, &sizes, suspect, gathered);
        if let (Some(blob), Some(verdict)) = (missing, verdicts.get_mut(suspect.index)) {
            verdict.doubt.get_or_insert(Doubt::Lacks(blob.to_string()));
        }
        open.extend((!ranked.is_empty()).then_some((suspect, ranked)));
    }

    let Some(fork) = open.first().map(|(suspect, _)| suspect.net.span.from) else { return Ok(()) };
    let merger = Merger::new(repository, graph, fork).await?;
    let first_claims = open.iter().filter_map(|(suspect, ranked)| {
        claims(suspect, ranked.first().filter(|candidate| candidate.is_strong())?).next()
    });
    let first_claims: Vec<Claim> = first_claims.collect();
    prove(&merger, &first_claims, verdicts).await?;
    let tried: Keys<Replay> = first_claims.into_iter().map(|claim| claim.replay).collect();
    open.retain(|(suspect, _)| is_open(verdicts, suspect.index));

    // A replay that fails leaves new objects behind, so the other candidates must first show the same lines.
    let candidates = open.iter().flat_map(|(_, ranked)| ranked);
    let spans = candidates.flat_map(|candidate| [candidate.like.span, candidate.commit.span]);
    let lines = Lines::read(repository, graph, spans.collect()).await?;
    let (mut best_claims, mut last_claims) = (Vec::new(), Vec::new());
    for (suspect, ranked) in &open {
        let with_lines = ranked.iter().filter_map(|candidate| {
            Some((lines.shared(candidate.like.span, candidate.commit.span)?, candidate))
        });
        let mut alike: Vec<_> = with_lines.collect();
        alike.order_by_key(|(shared, _)| Reverse(*shared));
        let likeliest = alike.iter().take(MAX_REPLAYED).flat_map(|(_, candidate)| claims(suspect, candidate));
        let mut untried = likeliest.filter(|claim| !tried.contains(&claim.replay));
        best_claims.extend(untried.next());
        last_claims.extend(untried);
    }
    prove(&merger, &best_claims, verdicts).await?;
    last_claims.retain(|claim| is_open(verdicts, claim.index));
    prove(&merger, &last_claims, verdicts).await
}

fn is_open(verdicts: &[Verdict], index: usize) -> bool {
    verdicts.get(index).is_some_and(|verdict| !verdict.state.is_merged())
}

/// The replays that would each prove the candidate, likeliest first.
fn claims(suspect: &Suspect<'_>, candidate: &Candidate<'_>) -> impl Iterator<Item = Claim> + use<> {
    let (index, state, branch, commit) =
        (suspect.index, candidate.state, suspect.net.span, candidate.commit.span);
    let may_be_exact = state == MergeState::Squashed && candidate.is_within();
    let replays = [
        // On the commit's parent, the branch gives the commit.
        (may_be_exact && !candidate.lacks_tip).then_some(Replay {
            change: branch,
            onto: commit.from,
            gives: commit.to,
        }),
        // On the commit, it changes nothing.
        (!candidate.may_be_undone && !candidate.lacks_tip).then_some(Replay {
            change: branch,
            onto: commit.to,
            gives: commit.to,
        }),
        // On the fork, the commit gives the branch, whose files need not be read for that.
        (may_be_exact && candidate.lacks_tip).then_some(Replay {
            change: commit,
            onto: branch.from,
            gives: branch.to,
        }),
    ];
    replays.into_iter().flatten().map(move |replay| Claim { index, state, replay })
}

async fn prove(merger: &Merger<'_>, claims: &[Claim], verdicts: &mut [Verdict]) -> Result<()> {
    let replays: Vec<Replay> = claims.iter().map(|claim| claim.replay).collect();
    for (claim, holds) in claims.iter().zip(merger.check(&replays).await?) {
        let Some(verdict) = verdicts.get_mut(claim.index).filter(|verdict| !verdict.state.is_merged()) else {
            continue;
        };
        match holds {
            Some(true) => verdict.state = claim.state,
            Some(false) => {}
            None => drop(verdict.doubt.get_or_insert(Doubt::Unreadable)),
        }
    }
    Ok(())
}
