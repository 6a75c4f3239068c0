//! Comparing changes line by line, wherever in their files the lines now are.

use std::collections::{BTreeMap, BTreeSet};

use super::diffs;
use super::graph::{Graph, Span};
use crate::git::Repository;
use crate::git::refs::unexpected;
use crate::model::{MergeState, Result};

/// That a branch is merged, if each of its changes is the same as one of its twins in the base, in order.
pub(super) struct Claim {
    pub index: usize,
    pub state: MergeState,
    pub changes: Vec<(Span, Vec<Span>)>,
}

/// A patch without its line numbers and blob ids. Unlike in `git patch-id`, white space counts.
type Patch<'a> = Vec<&'a [u8]>;

/// The claims that hold.
pub(super) async fn check(
    repository: &Repository,
    graph: &Graph<'_>,
    claims: &[Claim],
) -> Result<Vec<(usize, MergeState)>> {
    let changes = claims.iter().flat_map(|claim| &claim.changes);
    let spans: BTreeSet<Span> = changes.flat_map(|(own, twins)| twins.iter().chain([own])).copied().collect();
    let spans: Vec<Span> = spans.into_iter().collect();
    // A merge without conflicts keeps one line on each side of a change, and no more for certain.
    let output = diffs::ask(repository, graph, &spans, &["--patch", "--unified=1", "--full-index"]).await?;
    let patches = parse(graph, &spans, &output)?;

    let holds = |claim: &&Claim| {
        let last_twin = claim.changes.iter().try_fold(0, |after, (own, twins)| {
            let twin = twins.iter().find(|twin| twin.to > after && patches.get(twin) == patches.get(own));
            Some(twin?.to)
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
