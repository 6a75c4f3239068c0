//! Work in a linked worktree that its `git status` does not show.

use super::changes::{self, FileChange};
use super::disk::quoted;
use super::worktrees::Worktree;
use super::{Repository, fields, line};
use crate::host::{Bytes, FileKind, GitCall, Path};
use crate::model::Result;
use crate::table::Keys;

const GITLINK: &[u8] = b"160000";

/// A line of `ls-files -v --stage`.
struct Entry<'a> {
    /// Git was told not to look at the file: `--skip-worktree` or `--assume-unchanged`.
    is_flagged: bool,
    mode: &'a [u8],
    object: &'a [u8],
    path: Bytes,
}

impl<'a> Entry<'a> {
    fn parse(entry: &'a [u8]) -> Option<Self> {
        let mut parts = entry.splitn(2, |byte| *byte == b'\t');
        let mut words = fields(parts.next()?, b' ');
        let is_flagged = words.next()? != b"H";
        Some(Self { is_flagged, mode: words.next()?, object: words.next()?, path: parts.next()?.into() })
    }
}

/// The edits that the index's flags hide or that are in a submodule which is not checked out, and the folders
/// of all repositories within it, ignored ones too.
pub(crate) async fn in_files(
    repository: &Repository,
    worktree: &str,
) -> Result<(Vec<FileChange>, Vec<String>)> {
    let ask = |call: GitCall| repository.ask(call.in_worktree(worktree));
    let index = ask(repository.git(["ls-files", "-z", "-v", "--stage"])).await?;
    let others = ask(repository.git(["ls-files", "-z", "--others"])).await?;
    let entries = fields(&index, 0).filter_map(Entry::parse);
    let entries: Vec<_> = entries.filter(|entry| entry.is_flagged || entry.mode == GITLINK).collect();
    let place = |path: &[u8]| Path::from(worktree).join(path);
    let sought = |entry: &Entry<'_>| match entry.mode {
        GITLINK => place(&entry.path.0).join(".git"),
        _ => place(&entry.path.0),
    };
    let found = repository.host.stat(entries.iter().map(sought).collect()).await?;

    let untracked = fields(&others, 0).filter_map(|path| path.strip_suffix(b"/"));
    let mut inner: Vec<String> = untracked.map(|path| place(path).to_string()).collect();
    let (mut hidden, mut flagged, mut input) = (Vec::new(), Vec::new(), String::new());
    let change = |path: &Bytes| FileChange { path: path.clone(), is_edited: true, ..FileChange::default() };
    for (entry, info) in entries.iter().zip(found) {
        match info {
            Some(_) if entry.mode == GITLINK => inner.push(place(&entry.path.0).to_string()),
            None if entry.mode == GITLINK
                && !repository.host.list(place(&entry.path.0)).await?.is_empty() =>
            {
                hidden.push(FileChange { is_nested: true, has_inner_changes: true, ..change(&entry.path) })
            }
            Some(info) if info.kind == FileKind::File => {
                input += &(quoted(&entry.path) + "\n");
                flagged.push(entry);
            }
            _ => {}
        }
    }
    if flagged.is_empty() {
        return Ok((hidden, inner));
    }
    let objects = ask(repository.git(["hash-object", "--stdin-paths"]).input(input)).await?;
    let edited =
        flagged.iter().zip(fields(&objects, b'\n')).filter(|(entry, object)| entry.object != *object);
    hidden.extend(edited.map(|(entry, _)| change(&entry.path)));
    Ok((hidden, inner))
}

/// Whether the repository in `folder` has changes, or commits that none of its remotes has.
pub(crate) async fn has_own_work(repository: &Repository, folder: &str) -> Result<bool> {
    let own = [
        "rev-list",
        "-1",
        "--ignore-missing",
        "HEAD",
        "refs/stash",
        "--branches",
        "--not",
        "--remotes",
        "--",
    ];
    Ok(!repository.ask(repository.git(own).in_worktree(folder)).await?.is_empty()
        || !changes::read(repository, folder).await?.is_empty())
}

/// Whether the worktree's index differs from its HEAD. This works even if its folder is gone.
pub(crate) async fn has_staged_work(repository: &Repository, worktree: &Worktree) -> Result<bool> {
    let compare = repository.git(["diff-index", "--cached", "--name-only", "HEAD", "--"]);
    Ok(!repository.ask(compare.env("GIT_DIR", &worktree.git_dir)).await?.is_empty())
}

/// The newest of the commits that only the worktree's own reflog and refs keep from `git gc`.
pub(crate) async fn loose_commits(repository: &Repository, worktree: &Worktree) -> Result<Vec<String>> {
    let ask = |call: GitCall| repository.ask(call.env("GIT_DIR", &worktree.git_dir));
    let earlier = ask(repository.git(["rev-list", "--walk-reflogs", "HEAD", "--"])).await?;
    let walk = repository.git(["rev-list", "--parents", "--stdin", "--glob=refs/worktree/*"]);
    let listing = line(
        ask(walk.args(["--not", "HEAD", "--branches", "--remotes", "--tags", "--"]).input(earlier)).await?,
    );
    let parents: Keys<&str> = listing.lines().flat_map(|ids| ids.split(' ').skip(1)).collect();
    let commits = listing.lines().filter_map(|ids| ids.split(' ').next());
    Ok(commits.filter(|commit| !parents.contains(commit)).map(String::from).collect())
}
