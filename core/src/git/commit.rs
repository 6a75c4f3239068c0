//! Committing a worktree's changes as a person would: the user's hooks and signing apply.

use super::Repository;
use super::changes::{self, FileChange};
use super::identity::Identity;
use super::refs::{decode_name, head};
use crate::model::{Committed, Error, ErrorCode, Result};

/// Commits the changes that are `taken`, if the worktree is still on `branch`. If a hook calls planward,
/// it does so as `actor`.
pub(crate) async fn make(
    repository: &Repository,
    identity: &Identity,
    worktree: &str,
    branch: &str,
    message: &str,
    actor: &str,
    taken: Committed<'_>,
) -> Result<()> {
    let git = |args: &[&str]| repository.git([]).args(args.iter().copied()).in_worktree(worktree);
    let changes = changes::read(repository, worktree).await?;
    if let Committed::AllBut(paths) = taken
        && changes.iter().any(|change| change.is_staged && change.is_among(paths))
    {
        unstage(repository, worktree, paths).await?;
    }
    let is_taken = |change: &&FileChange| {
        change.is_edited
            && !change.is_inner_repository()
            && match taken {
                Committed::Only(paths) => change.is_among(paths),
                Committed::AllBut(paths) => !change.is_among(paths),
            }
    };
    let edited: Vec<u8> =
        changes.iter().filter(is_taken).flat_map(|change| change.path.0.iter().copied().chain([0])).collect();
    repository
        .run(git(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]).input(edited))
        .await?;

    let limits = match taken {
        Committed::Only(paths) => pathspecs(paths),
        Committed::AllBut(_) => Vec::new(),
    };
    let compare = git(&["diff-index", "--cached", "--quiet", "HEAD", "--"]).args(limits.clone());
    // Staging large files takes long, and git commits to whatever branch it then finds.
    let position = git(&["symbolic-ref", "--quiet", "HEAD"]);
    let [staged, position] = repository.host.read_each([compare.into(), position.into()]).await?;
    if decode_name(position.stdout_if_any()?.unwrap_or_default().trim_ascii_end()) != head(branch) {
        return Err(not_checked_out(Some(branch)));
    }
    if staged.stdout_if_any()?.is_some() {
        return Ok(());
    }
    let commit = git(&["commit", "--quiet", "--cleanup=whitespace", "--file=-", "--"]).args(limits);
    repository.run(identity.sign(commit.input(message).env("PLANWARD_ACTOR", actor))).await.map(drop)
}

/// A plan forgets the name of a branch that was deleted.
pub(crate) fn not_checked_out(branch: Option<&str>) -> Error {
    let message = format!("the branch {} is no longer checked out", branch.unwrap_or("of the plan"));
    Error::new(ErrorCode::Held, message, "Switch back to it.")
}

/// Resets the index at `paths`. The files stay as they are.
pub(crate) async fn unstage(repository: &Repository, worktree: &str, paths: &[String]) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    let reset = repository.git(["reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"]);
    let reset = reset.input(pathspecs(paths).join("\0"));
    repository.run(reset.in_worktree(worktree)).await.map(drop)
}

/// Not `--literal-pathspecs`, which hooks would inherit.
fn pathspecs(paths: &[String]) -> Vec<String> {
    paths.iter().map(|path| format!(":(literal){path}")).collect()
}
