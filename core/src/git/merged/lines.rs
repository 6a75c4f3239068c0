//! The lines that changes add and remove, wherever in their files. They rank candidates, and prove nothing.

use std::collections::BTreeMap;

use super::diffs;
use super::graph::{Graph, Span};
use super::id::hash;
use crate::git::Repository;
use crate::model::Result;
use crate::order::Gather;

const MIN_SHARE: usize = 64;

/// A sorted hash of each changed line, with its file. A change that cannot be read is left out.
pub(super) struct Lines(BTreeMap<Span, Vec<u32>>);

impl Lines {
    pub(super) async fn read(
        repository: &Repository,
        graph: &Graph<'_>,
        mut spans: Vec<Span>,
    ) -> Result<Self> {
        spans.sort_unstable();
        spans.dedup();
        // No line of a patch starts like the id that begins the next answer.
        let is_header = |line: &[u8]| line.get(..8).is_some_and(|id| id.iter().all(u8::is_ascii_hexdigit));
        let length = |rest: &[u8]| lines(rest).take_while(|line| !is_header(line)).map(<[u8]>::len).sum();
        let patches =
            diffs::ask(repository, graph, &spans, &["--patch", "--unified=0"], MIN_SHARE, length).await?;
        let read = spans.into_iter().zip(patches.iter());
        Ok(Self(read.filter_map(|(span, patch)| Some((span, changed(patch?)))).gather()))
    }

    /// How many lines both change, if that is four in five of the smaller change's, or unknown.
    pub(super) fn shared(&self, one: Span, other: Span) -> Option<usize> {
        let (Some(one), Some(other)) = (self.0.get(&one), self.0.get(&other)) else { return Some(0) };
        let (few, many) = if one.len() < other.len() { (one, other) } else { (other, one) };
        let shared = few.iter().filter(|line| many.binary_search(line).is_ok()).count();
        (shared * 5 >= few.len() * 4).then_some(shared)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text)
        .filter_map(move |end| text.get(std::mem::replace(&mut start, end + 1)..=end))
}

fn changed(patch: &[u8]) -> Vec<u32> {
    let (mut hashes, mut file, mut is_in_hunk) = (Vec::new(), 0, false);
    for line in lines(patch) {
        match line {
            [b'd', b'i', ..] => (file, is_in_hunk) = (hash(line), false),
            [b'@', ..] => is_in_hunk = true,
            [b'+' | b'-', ..] if is_in_hunk => hashes.push(hash(line) ^ file),
            _ => {}
        }
    }
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}
