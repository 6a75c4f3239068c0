//! Moving a worktree's HEAD. Nothing here forces, and no exit status here shows that the files are right.

use serde::{Deserialize, Serialize};

use super::ids::{ObjectId, RefName};
use super::refs::decode_name;
use super::worktrees::Worktree;
use super::{Repository, line, stale_locks, trees};
use crate::from_json::FromJson;
use crate::host::{GitCall, Path};
use crate::model::Result;

const NO_HOOKS: &str = "core.hooksPath=/dev/null";

/// Where a worktree's HEAD is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct Position {
    /// `None` if it is detached.
    pub branch: Option<RefName>,
    /// The empty tree, on a branch that has no commit yet.
    pub commit: ObjectId,
}

/// Where a worktree is sent.
pub(crate) enum Target {
    Branch(RefName),
    Commit(ObjectId),
}

impl Target {
    pub(crate) async fn position(&self, repository: &Repository) -> Result<Position> {
        match self {
            Self::Branch(branch) => Position::of_branch(repository, branch).await,
            Self::Commit(commit) => Ok(Position::detached(commit.clone())),
        }
    }
}

impl Position {
    pub(crate) fn detached(commit: ObjectId) -> Self {
        Self { branch: None, commit }
    }

    pub(crate) async fn of_worktree(repository: &Repository, worktree: &str) -> Result<Self> {
        let branch = repository.git(["symbolic-ref", "--quiet", "HEAD"]).in_worktree(worktree);
        let commit = repository.git(["rev-parse", "--verify", "--quiet", "HEAD"]).in_worktree(worktree);
        let [branch, commit] = repository.host.read_each([branch.into(), commit.into()]).await?;
        let branch = branch.stdout_if_any()?.map(|name| RefName::new(decode_name(name.trim_ascii_end())));
        let commit = match commit.stdout_if_any()? {
            Some(commit) => line(commit),
            None => trees::empty(repository).await?,
        };
        Ok(Self { branch, commit: ObjectId::new(commit) })
    }

    /// Where a checkout of the branch leads.
    pub(crate) async fn of_branch(repository: &Repository, branch: &RefName) -> Result<Self> {
        let commit = repository.ask(repository.git(["rev-parse", "--verify", branch])).await?;
        Ok(Self { branch: Some(branch.clone()), commit: ObjectId::new(line(commit)) })
    }

    pub(crate) fn is_on(&self, branch: &RefName) -> bool {
        self.branch.as_ref() == Some(branch)
    }

    /// The arguments of `git switch` that lead here.
    pub(crate) fn switch_arguments(&self) -> [&str; 2] {
        self.branch.as_ref().and_then(RefName::branch).map_or(["--detach", &self.commit], |name| ["--", name])
    }
}

/// The hook that follows a checkout is left to the caller, so a failure here is git's own.
pub(crate) async fn switch(repository: &Repository, worktree: &str, to: &Position) -> Result<()> {
    let switch = (repository.git(["-c", NO_HOOKS]))
        .args(["switch", "--quiet", "--no-overwrite-ignore", "--no-recurse-submodules"])
        .args(to.switch_arguments());
    stale_locks::run_locking_the_index(repository, switch.in_worktree(worktree)).await.map(drop)
}

/// Moves the worktree's branch forward, with its files. `reason` is for the reflog.
pub(crate) async fn fast_forward(
    repository: &Repository,
    worktree: &str,
    to: &ObjectId,
    reason: &str,
    run_hooks: bool,
) -> Result<()> {
    let merge = (repository.git([]).args(["-c", NO_HOOKS].into_iter().filter(|_| !run_hooks)))
        .args(["merge", "--quiet", "--no-verify-signatures", "--ff-only", "--no-overwrite-ignore"])
        .args(["--no-squash", "--no-autostash", to])
        .env("GIT_REFLOG_ACTION", &format!("planward: {reason}"));
    stale_locks::run_locking_the_index(repository, merge.in_worktree(worktree)).await.map(drop)
}

/// Moves HEAD alone: the index and the files stay as they are.
pub(crate) async fn set_head(repository: &Repository, worktree: &str, to: &Position) -> Result<()> {
    repository.run(point_head(repository, to).in_worktree(worktree)).await.map(drop)
}

/// Like [`set_head`], but through the worktree's git folder, so the worktree itself may be gone.
pub(crate) async fn set_head_of(repository: &Repository, worktree: &Worktree, to: &Position) -> Result<()> {
    repository.run(point_head(repository, to).env("GIT_DIR", &worktree.git_dir)).await.map(drop)
}

fn point_head(repository: &Repository, to: &Position) -> GitCall {
    match &to.branch {
        Some(branch) => repository.git(["symbolic-ref", "-m", "planward: attach", "HEAD", branch]),
        None => repository.git(["update-ref", "--no-deref", "-m", "planward: detach", "HEAD", &to.commit]),
    }
}

/// A file of the worktree's git folder, such as `index.lock` or `hooks/post-checkout`, if it is there.
pub(crate) async fn git_file(repository: &Repository, worktree: &str, name: &str) -> Result<Option<Path>> {
    let question = repository.git(["rev-parse", "--path-format=absolute", "--git-path", name]);
    let path = Path::from(repository.ask(question.in_worktree(worktree)).await?.trim_ascii_end());
    Ok(repository.host.stat_one(path.clone()).await?.map(|_| path))
}
