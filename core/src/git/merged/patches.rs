//! Comparing changes line by line, wherever in their files the lines now are.

use std::collections::{BTreeMap, BTreeSet};

use super::diffs::{self, Diff};
use super::graph::{Graph, Span};
use super::sizes::Sizes;
use crate::git::Repository;
use crate::git::refs::unexpected;
use crate::model::{MergeState, Result};

/// That a branch is merged, if each of its changes is the same as one of its twins in the base, in order.
pub(super) struct Claim<'a> {
    pub index: usize,
    pub state: MergeState,
    pub changes: Vec<(Diff<'a>, Vec<Diff<'a>>)>,
}

impl<'a> Claim<'a> {
    fn changes_and_twins(&self) -> impl Iterator<Item = &Diff<'a>> {
        self.changes.iter().flat_map(|(own, twins)| twins.iter().chain([own]))
    }
}

/// A patch without its line numbers and blob ids. Unlike in `git patch-id`, white space counts.
type Patch<'a> = Vec<&'a [u8]>;

/// The claims that hold.
pub(super) async fn check(
    repository: &Repository,
    graph: &Graph<'_>,
    mut claims: Vec<Claim<'_>>,
) -> Result<Vec<(usize, MergeState)>> {
    if claims.is_empty() {
        return Ok(Vec::new());
    }
    let changes: Vec<_> =
        claims.iter().flat_map(Claim::changes_and_twins).map(|change| change.edits).collect();
    let sizes = Sizes::read(repository, &changes).await?;
    for (own, twins) in claims.iter_mut().flat_map(|claim| &mut claim.changes) {
        twins.retain(|twin| sizes.grow_alike(own.edits, twin.edits));
    }
    claims.retain(|claim| claim.changes.iter().all(|(_, twins)| !twins.is_empty()));

    let spans: BTreeSet<Span> =
        claims.iter().flat_map(Claim::changes_and_twins).map(|change| change.span).collect();
    let spans: Vec<Span> = spans.into_iter().collect();
    // A merge without conflicts keeps one line on each side of a change, and no more for certain.
    let output = diffs::ask(repository, graph, &spans, &["--patch", "--unified=1", "--full-index"]).await?;
    let patches = parse(graph, &spans, &output)?;

    let holds = |claim: &&Claim<'_>| {
        let last_twin = claim.changes.iter().try_fold(0, |after, (own, twins)| {
            let mut later = twins.iter().map(|twin| twin.span).filter(|twin| twin.to > after);
            Some(later.find(|twin| patches.get(twin) == patches.get(&own.span))?.to)
        });
        last_twin.is_some()
    };
    Ok(claims.iter().filter(holds).map(|claim| (claim.index, claim.state)).collect())
}

fn parse<'a>(graph: &Graph<'_>, spans: &[Span], outputs: &'a [Vec<u8>]) -> Result<BTreeMap<Span, Patch<'a>>> {
    let mut headers = spans.iter().map(|span| diffs::header(graph, *span).concat()).peekable();
    let mut patches: Vec<Patch<'a>> = Vec::new();
    let mut blobs: &[u8] = b"";
    for line in outputs.iter().flat_map(|output| output.split_inclusive(|byte| *byte == b'\n')) {
        if headers.next_if(|header| header.as_bytes() == line).is_some() {
            patches.push(Vec::new());
        } else if line.starts_with(b"index ") {
            blobs = line;
        } else if let Some(patch) = patches.last_mut() {
            patch.push(match line {
                [b'@', b'@', ..] => b"@@",
                // Only its blobs tell one change of a binary file from another.
                _ if line.starts_with(b"Binary files ") => blobs,
                _ => line,
            });
        }
    }
    if patches.len() != spans.len() {
        return Err(unexpected("diff-tree", "a tree is missing"));
    }
    Ok(spans.iter().copied().zip(patches).collect())
}
