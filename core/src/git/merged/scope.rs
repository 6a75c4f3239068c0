//! Which commits of a long history are worth comparing: those that touch what the branches touch.
//! Given paths, git leaves all other folders unread.

use std::collections::BTreeSet;

use super::diffs;
use super::graph::{Graph, Span};
use crate::git::Repository;
use crate::model::Result;
use crate::order::Gather;

/// Narrowing takes two more rounds, which pay only if the base has far more commits than the branches.
const MIN_COMMITS: usize = 2_000;
const MIN_COMMITS_PER_BRANCH: usize = 50;
/// Git tries every path on every entry of a tree.
const MAX_PATHS: usize = 32;
/// How many folders deep the paths are cut, until they are few enough. One would leave out too little.
const DEPTHS: [usize; 4] = [usize::MAX, 4, 3, 2];

/// Those of `base` that may matter to `branches`, each of which is the span from a fork to a tip.
pub(super) async fn narrow(
    repository: &Repository,
    graph: &Graph<'_>,
    branches: &[Span],
    base: Vec<Span>,
) -> Result<Vec<Span>> {
    if base.len() < MIN_COMMITS.max(branches.len() * MIN_COMMITS_PER_BRANCH) {
        return Ok(base);
    }
    // A file that a branch changed and then put back matters too: the base may hold the change alone.
    let steps = branches.iter().filter_map(|branch| graph.steps(branch.to)).flatten();
    let own: Vec<Span> = branches.iter().copied().chain(steps).collect();
    let output = diffs::read(repository, graph, &own, &[]).await?;
    let changes = diffs::parse(&output);
    let files: Option<Vec<&str>> =
        changes.iter().flatten().flatten().map(|edit| std::str::from_utf8(edit.path).ok()).collect();
    let Some(paths) = files.and_then(|files| covering(&files)) else { return Ok(base) };

    let output = diffs::read(repository, graph, &base, &paths).await?;
    let changes = diffs::parse(&output);
    Ok(base
        .into_iter()
        .zip(changes)
        .filter(|(_, edits)| edits.as_ref().is_none_or(|edits| !edits.is_empty()))
        .map(|(span, _)| span)
        .collect())
}

/// A few files and folders that hold all of `files`.
fn covering<'a>(files: &[&'a str]) -> Option<Vec<&'a str>> {
    let cut = |file: &'a str, depth: usize| {
        file.match_indices('/').nth(depth - 1).and_then(|(end, _)| file.get(..end)).unwrap_or(file)
    };
    let at_each_depth = DEPTHS.map(|depth| files.iter().map(|file| cut(file, depth)).gather::<BTreeSet<_>>());
    at_each_depth.into_iter().find(|paths| paths.len() <= MAX_PATHS).map(Vec::from_iter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covering_many(pattern: &str) -> Option<String> {
        let files: Vec<String> = (0..=MAX_PATHS).map(|n| pattern.replace('N', &n.to_string())).collect();
        let files: Vec<&str> = files.iter().map(String::as_str).chain(["NEWS"]).collect();
        covering(&files).map(|paths| paths.join(" "))
    }

    #[test]
    fn paths_are_cut_only_as_far_as_is_needed() {
        assert_eq!(covering(&["a/b/c/d/e/f", "NEWS"]).unwrap(), ["NEWS", "a/b/c/d/e/f"]);
        assert_eq!(covering_many("a/b/c/N").unwrap(), "NEWS a/b/c");
        assert_eq!(covering_many("a/b/N/d").unwrap(), "NEWS a/b");
        assert_eq!(covering_many("a/N"), None);
    }
}
