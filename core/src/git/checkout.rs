//! Moving a worktree between branches.
//!
//! Nothing here forces. To take saved work away, HEAD first moves to the snapshot, which makes the
//! worktree clean in git's eyes; an ordinary checkout does the rest, and still refuses to overwrite
//! anything that the snapshot lacks. Giving work back is the same in reverse.

use super::refs::head;
use super::worktrees::Worktree;
use super::{Repository, fields, line};
use crate::host::GitCall;
use crate::model::Result;

/// Where a worktree is sent.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Branch(&'a str),
    Commit(&'a str),
}

pub(crate) async fn switch(repository: &Repository, worktree: &str, target: Target<'_>) -> Result<()> {
    let (flag, name, expected) = match target {
        Target::Branch(branch) => ("--guess", branch, head(branch)),
        Target::Commit(commit) => ("--detach", commit, commit.into()),
    };
    let switch = repository.git([
        "switch",
        "--quiet",
        "--no-overwrite-ignore",
        "--no-recurse-submodules",
        flag,
        "--",
        name,
    ]);
    match repository.run(switch.in_worktree(worktree)).await {
        // A failing post-checkout hook sets the status, although the checkout is done.
        Err(error) if position(repository, worktree).await? != expected => Err(error),
        _ => Ok(()),
    }
}

/// The full name of the worktree's branch, or its commit if it is detached.
pub(crate) async fn position(repository: &Repository, worktree: &str) -> Result<String> {
    let branch = repository.git(["symbolic-ref", "--quiet", "HEAD"]).in_worktree(worktree);
    let commit = repository.git(["rev-parse", "--verify", "HEAD"]).in_worktree(worktree);
    let [branch, commit] = repository.host.read_each([branch.into(), commit.into()]).await?;
    branch.stdout_if_any()?.map_or_else(|| commit.stdout(), Ok).map(line)
}

/// Detaches HEAD at a snapshot of the worktree's own files, which stay as they are.
pub(crate) async fn step_onto(repository: &Repository, worktree: &str, snapshot: &str) -> Result<()> {
    repository.run(set_head(repository, snapshot).in_worktree(worktree)).await?;
    set_index(repository, worktree, snapshot).await
}

/// From a snapshot back to its branch: its files become uncommitted work again, staged as they were.
pub(crate) async fn step_off(
    repository: &Repository,
    worktree: &str,
    snapshot: &str,
    branch: &str,
) -> Result<()> {
    set_index(repository, worktree, &format!("{snapshot}^2")).await?;
    attach(repository, repository.git([]).in_worktree(worktree), branch).await
}

/// Works on the worktree's git folder, so the worktree itself may be gone.
pub(crate) async fn detach(repository: &Repository, worktree: &Worktree, commit: &str) -> Result<()> {
    repository.run(set_head(repository, commit).env("GIT_DIR", &worktree.git_dir)).await.map(drop)
}

pub(crate) async fn reattach(repository: &Repository, worktree: &Worktree, branch: &str) -> Result<()> {
    attach(repository, repository.git([]).env("GIT_DIR", &worktree.git_dir), branch).await
}

/// Whether a branch, a tag or another ref holds `commit`, so that a detached HEAD may leave it.
pub(crate) async fn is_held(repository: &Repository, commit: &str) -> Result<bool> {
    let holders = repository.ask(repository.git(["for-each-ref", "--count=1", "--contains", commit])).await?;
    Ok(fields(&holders, b'\n').next().is_some())
}

/// Whether a tracked file is as the index has it.
pub(crate) async fn is_unedited(repository: &Repository, worktree: &str, path: &str) -> Result<bool> {
    let diff = repository.git(["--literal-pathspecs", "diff", "--quiet", "--no-ext-diff", "--", path]);
    let [outcome] = repository.host.read_each([diff.in_worktree(worktree).into()]).await?;
    Ok(outcome.stdout_if_any()?.is_some())
}

pub(crate) async fn discard_edits(repository: &Repository, worktree: &str, path: &str) -> Result<()> {
    let restore = repository.git(["checkout-index", "--force", "--index", "--", path]);
    repository.run(restore.in_worktree(worktree)).await.map(drop)
}

fn set_head(repository: &Repository, commit: &str) -> GitCall {
    repository.git(["update-ref", "--no-deref", "-m", "planward: detach", "HEAD", commit])
}

async fn attach(repository: &Repository, git: GitCall, branch: &str) -> Result<()> {
    repository
        .run(git.args(["symbolic-ref", "-m", "planward: attach", "HEAD", &head(branch)]))
        .await
        .map(drop)
}

async fn set_index(repository: &Repository, worktree: &str, commit: &str) -> Result<()> {
    let read_tree = repository.git(["read-tree", "--reset", "--no-recurse-submodules", commit]);
    repository.run(read_tree.in_worktree(worktree)).await.map(drop)
}
