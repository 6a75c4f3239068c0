//! Which files differ between pairs of commits.

use super::batch::{self, Answers};
use super::graph::{Graph, Span};
use super::id::Id;
use crate::git::Repository;
use crate::model::Result;

/// What differs from one commit to another.
#[derive(Clone, Copy)]
pub(super) struct Diff<'a> {
    pub span: Span,
    /// By path.
    pub edits: &'a [Edit<'a>],
}

impl<'a> Diff<'a> {
    pub(super) fn edit(&self, path: &[u8]) -> Option<&'a Edit<'a>> {
        self.edits.get(self.edits.binary_search_by_key(&path, |edit| edit.path).ok()?)
    }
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

impl Version<'_> {
    /// Neither absent nor a submodule's commit.
    pub(super) fn has_contents(self) -> bool {
        !self.blob.is_zero() && self.mode != b"160000"
    }
}

/// The changed files of each span, for [`parse`]. Given `paths`, it leaves out all others.
pub(super) async fn read(
    repository: &Repository,
    graph: &Graph<'_>,
    spans: &[Span],
    paths: &[&str],
) -> Result<Answers> {
    let length = |mut rest: &[u8]| {
        let whole = rest.len();
        while rest.starts_with(b":") && take_until(&mut rest, 0).and(take_until(&mut rest, 0)).is_some() {}
        whole - rest.len()
    };
    ask(repository, graph, spans, &[&["--raw", "-z", "--"], paths].concat(), 1, length).await
}

/// Each answer has a line that names the trees, then differences, whose end `length` finds.
pub(super) async fn ask(
    repository: &Repository,
    graph: &Graph<'_>,
    spans: &[Span],
    options: &[&str],
    min_share: usize,
    length: impl Fn(&[u8]) -> usize,
) -> Result<Answers> {
    let plain = ["--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none"];
    let call = repository.git(["diff-tree", "--stdin", "-r"]).args(plain).args(options.iter().copied());
    // Comparing trees needs no index, but git would read the real one.
    let no_index = repository.common("planward/no-index").to_string();
    let call = call.env("GIT_LITERAL_PATHSPECS", "1").env("GIT_INDEX_FILE", &no_index);
    let pairs = spans.iter().map(|span| [graph.tree(span.from), " ", graph.tree(span.to), "\n"].concat());
    let measure = |pair: &str, rest: &[u8]| Some(pair.len() + length(rest.strip_prefix(pair.as_bytes())?));
    batch::ask(repository, call, &pairs.collect::<Vec<_>>(), min_share, measure).await
}

/// Each span's edits, by path; `None` for one whose trees cannot be read.
pub(super) fn parse(answers: &Answers) -> Vec<Option<Vec<Edit<'_>>>> {
    answers.iter().map(|answer| parse_one(answer?)).collect()
}

fn parse_one(mut rest: &[u8]) -> Option<Vec<Edit<'_>>> {
    take_until(&mut rest, b'\n')?;
    let mut edits = Vec::with_capacity(1);
    while let Some(record) = rest.strip_prefix(b":") {
        rest = record;
        let [old_mode, new_mode, old_blob, new_blob] = [(); 4].map(|()| take_until(&mut rest, b' '));
        let (_status, path) = (take_until(&mut rest, 0)?, take_until(&mut rest, 0)?);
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
