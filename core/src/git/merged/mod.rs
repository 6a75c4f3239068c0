//! Whether each branch's work is in the base, for any number of branches in a few processes.
//!
//! Merged means that `git merge-tree` would show it. Each stage settles what it can and leaves the rest
//! to the next, which costs more for each branch:
//!
//! 1. The commit graph: the tip is in the base, or the branch has no net change.
//! 2. Changed files: one later commit of the base made just the files that the branch made.
//! 3. The branch's own commits: some commit has all its files at once, and it undid none of them since.
//! 4. A replay: the base had edited those files too, so git merges the branch into the likeliest commits.

mod batch;
mod cache;
mod candidates;
mod diffs;
mod graph;
mod id;
mod landings;
mod lines;
mod listing;
mod refresh;
mod replay;
mod scope;
mod search;
mod sizes;
mod suspect;

pub(crate) use cache::Cache;

use super::Repository;
use crate::model::{MergeState, Result};

/// Where a tip stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub state: MergeState,
    /// On the base's first-parent line, a branch that was fast-forwarded looks as empty as a new one.
    pub is_on_the_line: bool,
    /// The longest chain of commits that the base lacks.
    pub own_commits: u32,
    /// Why it may be merged after all.
    pub doubt: Option<Doubt>,
    /// Hashes of the branch's first own commits. Once the base has one of those, the branch has a new fork.
    depends_on: Vec<u32>,
    /// Hashes of the paths that it changes. Only a commit that edits one of those can take it in.
    files: Vec<u32>,
    /// The base has no commit since its fork, so its files are not known.
    is_uncompared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// This blob is missing.
    Lacks(String),
    Unreadable,
}

/// One verdict for each of `tips`. Whatever is unsure is unmerged.
pub(crate) async fn prove(repository: &Repository, bases: &[&str], tips: &[&str]) -> Result<Vec<Verdict>> {
    search::judge(repository, bases, tips, search::Among::All).await
}
