//! Which files have changed, in a worktree or between commits, and which are ignored.

use super::{Repository, fields, unexpected};
use crate::formats::paths;
use crate::host::{Bytes, GitCall};
use crate::model::Result;

#[derive(Clone, Debug, Default)]
pub(crate) struct FileChange {
    pub path: Bytes,
    pub is_staged: bool,
    /// The file differs from the index, or is untracked.
    pub is_edited: bool,
    pub is_untracked: bool,
    /// HEAD lacks it.
    pub is_new: bool,
    pub is_deleted: bool,
    pub is_conflicted: bool,
    /// A submodule or a repository within the worktree, whose contents no snapshot holds.
    pub is_nested: bool,
    /// A submodule with uncommitted changes of its own.
    pub has_inner_changes: bool,
    /// A submodule that is on the commit which HEAD and the index have for it.
    pub is_on_its_commit: bool,
}

impl FileChange {
    /// Whether it is one of `paths`, or below one.
    pub(crate) fn is_among(&self, paths: &[String]) -> bool {
        let path = self.path.text();
        paths.iter().any(|named| *named == path || paths::inside(named, &path).is_some())
    }

    /// A repository of its own, which this one does not track.
    pub(crate) fn is_inner_repository(&self) -> bool {
        self.is_nested && self.is_untracked
    }
}

pub(crate) fn question(repository: &Repository, worktree: &str) -> GitCall {
    let options = ["--untracked-files=all", "--no-renames", "--ignore-submodules=none"];
    repository.git(["status", "--porcelain=v2", "-z"]).args(options).in_worktree(worktree)
}

pub(crate) async fn read(repository: &Repository, worktree: &str) -> Result<Vec<FileChange>> {
    parse(&repository.ask(question(repository, worktree)).await?)
}

/// Like [`read`], and also the ignored paths. A folder stands for its files, with a closing `/`, only if a
/// pattern matches the folder.
pub(crate) async fn read_with_ignored(
    repository: &Repository,
    worktree: &str,
) -> Result<(Vec<FileChange>, Vec<Bytes>)> {
    let output = repository.ask(question(repository, worktree).args(["--ignored=matching"])).await?;
    let ignored = fields(&output, 0).filter_map(|entry| entry.strip_prefix(b"! ")).map(Bytes::from);
    Ok((parse(&output)?, ignored.collect()))
}

/// The files that differ between two commits.
pub(crate) async fn between(repository: &Repository, old: &str, new: &str) -> Result<Vec<FileChange>> {
    let compare = repository.git(["diff-tree", "-r", "-z", "--name-status", "--no-renames", old, new]);
    Ok(parse_statuses(&repository.ask(compare).await?))
}

/// What each commit on the way from `old` to `new` changed, oldest first. Merges are passed over.
pub(crate) async fn of_each_commit(repository: &Repository, old: &str, new: &str) -> Result<Vec<FileChange>> {
    let list = repository.git(["rev-list", "--reverse", "--first-parent", new, "--not", old, "--"]);
    let commits = repository.ask(list).await?;
    let compare = repository.git([
        "diff-tree",
        "--stdin",
        "--no-commit-id",
        "-r",
        "-z",
        "--name-status",
        "--no-renames",
    ]);
    Ok(parse_statuses(&repository.ask(compare.input(commits)).await?))
}

fn parse_statuses(output: &[u8]) -> Vec<FileChange> {
    let mut fields = fields(output, 0);
    let entries = std::iter::from_fn(|| fields.next().zip(fields.next()));
    let change = |(kind, path): (&[u8], &[u8])| FileChange {
        path: path.into(),
        is_new: kind == b"A",
        is_deleted: kind == b"D",
        ..FileChange::default()
    };
    entries.map(change).collect()
}

/// The ignored files, without those in a folder that is ignored whole, which may have any number.
pub(crate) async fn ignored_files(repository: &Repository, worktree: &str) -> Result<Vec<Bytes>> {
    let list =
        repository.git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    let listing = repository.ask(list.in_worktree(worktree)).await?;
    Ok(fields(&listing, 0).filter(|path| !path.ends_with(b"/")).map(Bytes::from).collect())
}

/// Each ignored file, and each folder that is ignored whole, without a closing `/`.
pub(crate) async fn ignored_entries(repository: &Repository, worktree: &str) -> Result<Vec<String>> {
    let list =
        repository.git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    let listing = repository.ask(list.in_worktree(worktree)).await?;
    Ok(fields(&listing, 0).map(|path| String::from_utf8_lossy(path).trim_end_matches('/').into()).collect())
}

pub(crate) fn parse(output: &[u8]) -> Result<Vec<FileChange>> {
    let entries = fields(output, 0).filter(|entry| !entry.starts_with(b"#") && !entry.starts_with(b"!"));
    entries
        .map(|entry| parse_entry(entry).ok_or_else(|| unexpected("status", &String::from_utf8_lossy(entry))))
        .collect()
}

fn parse_entry(entry: &[u8]) -> Option<FileChange> {
    let path_after = |count: usize| entry.splitn(count + 1, |byte| *byte == b' ').nth(count).map(Bytes::from);
    Some(match entry {
        [b'?', ..] => FileChange {
            path: path_after(1)?,
            is_edited: true,
            is_untracked: true,
            is_new: true,
            is_nested: entry.ends_with(b"/"),
            ..FileChange::default()
        },
        [b'1', _, staged, edited, _, kind, commit, edits, untracked, ..] => FileChange {
            path: path_after(8)?,
            is_staged: *staged != b'.',
            is_edited: *edited != b'.',
            is_new: [*staged, *edited].contains(&b'A'),
            is_deleted: [*staged, *edited].contains(&b'D'),
            is_nested: *kind == b'S',
            has_inner_changes: *edits == b'M' || *untracked == b'U',
            is_on_its_commit: [*staged, *edited, *kind, *commit] == *b".MS.",
            ..FileChange::default()
        },
        [b'u', ..] => FileChange {
            path: path_after(10)?,
            is_edited: true,
            is_conflicted: true,
            ..FileChange::default()
        },
        _ => return None,
    })
}
