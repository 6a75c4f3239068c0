//! Which files differ between pairs of commits.

use super::graph::{Graph, Span};
use super::id::Id;
use crate::git::Repository;
use crate::git::refs::unexpected;
use crate::host::{Call, Outcome};
use crate::model::Result;

/// How many processes share the pairs, so that a driver can run them side by side.
const SHARES: usize = 4;

/// What differs from one commit to another.
#[derive(Clone, Copy)]
pub(super) struct Diff<'a> {
    pub span: Span,
    pub edits: &'a [Edit<'a>],
}

/// One file's change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edit<'a> {
    pub path: &'a [u8],
    pub old: Version<'a>,
    pub new: Version<'a>,
}

/// Both are zeros where the file does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version<'a> {
    pub blob: Id<'a>,
    mode: &'a [u8],
}

/// Given `paths`, it leaves out all others.
pub(super) async fn read(
    repository: &Repository,
    graph: &Graph<'_>,
    spans: &[Span],
    paths: &[&str],
) -> Result<Vec<Vec<u8>>> {
    ask(repository, graph, spans, &[&["--raw", "-z", "--"], paths].concat()).await
}

/// The output of each process. For each span it has the line of [`header`], then the differences.
pub(super) async fn ask(
    repository: &Repository,
    graph: &Graph<'_>,
    spans: &[Span],
    options: &[&str],
) -> Result<Vec<Vec<u8>>> {
    let plain = ["--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none"];
    let calls = spans.chunks(spans.len().div_ceil(SHARES).max(1)).map(|share| {
        let pairs: String = share.iter().flat_map(|span| header(graph, *span)).collect();
        let call = repository.git(["diff-tree", "--stdin", "-r"]).args(plain).args(options.iter().copied());
        // Comparing trees needs no index, but git would read the real one.
        let no_index = repository.common("planward/no-index").to_string();
        let call = call.env("GIT_LITERAL_PATHSPECS", "1").env("GIT_INDEX_FILE", &no_index);
        // A partial clone would otherwise download every file's history.
        Call::from(call.env("GIT_NO_LAZY_FETCH", "1").input(pairs))
    });
    repository.host.read(calls.collect()).await?.into_iter().map(Outcome::stdout).collect()
}

pub(super) fn header<'a>(graph: &Graph<'a>, span: Span) -> [&'a str; 4] {
    [graph.tree(span.from), " ", graph.tree(span.to), "\n"]
}

/// Each span's edits, by path. Git skips a pair that it cannot read, so they are counted.
pub(super) fn parse(outputs: &[Vec<u8>], count: usize) -> Result<Vec<Vec<Edit<'_>>>> {
    let mut changes = Vec::with_capacity(count);
    for output in outputs {
        let mut rest = output.as_slice();
        while !rest.is_empty() {
            changes.push(next_change(&mut rest).ok_or_else(|| unexpected("diff-tree", "it is cut short"))?);
        }
    }
    if changes.len() != count {
        return Err(unexpected("diff-tree", "a tree is missing"));
    }
    Ok(changes)
}

fn next_change<'a>(rest: &mut &'a [u8]) -> Option<Vec<Edit<'a>>> {
    take_until(rest, b'\n')?;
    let mut edits = Vec::with_capacity(1);
    while let Some(record) = rest.strip_prefix(b":") {
        *rest = record;
        let [old_mode, new_mode, old_blob, new_blob] = [(); 4].map(|()| take_until(rest, b' '));
        let (_status, path) = (take_until(rest, 0)?, take_until(rest, 0)?);
        let old = Version { blob: Id::new(old_blob?), mode: old_mode? };
        edits.push(Edit { path, old, new: Version { blob: Id::new(new_blob?), mode: new_mode? } });
    }
    Some(edits)
}

fn take_until<'a>(rest: &mut &'a [u8], end: u8) -> Option<&'a [u8]> {
    let (taken, after) = rest.split_at_checked(memchr::memchr(end, rest)?)?;
    *rest = after.get(1..)?;
    Some(taken)
}
