//! A worktree of planward's own for a plan: `<main worktree>.planward/<plan id>`.
//!
//! It lies outside the checkout, where no build or test finds it, and outside `.git`, where agents may not
//! write. Its path alone says whose it is, so there is no mark that a kill could leave unwritten.

mod apply;
mod make;
mod remove;

pub(super) use apply::apply;
pub(super) use make::plan_steps;
pub(super) use remove::{forget_missing, remove_if_done};

use super::Session;
use crate::git::Repository;
use crate::git::worktrees::{self, Worktree};
use crate::model::{Plan, Result};
use crate::rules::creation;

const SUFFIX: &str = ".planward";

fn path_for(session: &Session<'_>, plan: &Plan) -> String {
    let main = session.worktrees.first().map_or(&session.repository.root, |main| &main.path);
    format!("{main}{SUFFIX}/{}", plan.id)
}

/// The id of the plan that it was made for, if it is one of planward's own.
pub(super) fn made_for(worktree: &Worktree) -> Option<&str> {
    let (folder, name) = worktree.path.rsplit_once('/')?;
    (folder.ends_with(SUFFIX) && creation::is_valid_id(name)).then_some(name)
}

/// The worktree of planward's own that has the plan's branch; if no worktree has that, the one made for the
/// plan. Its folder may be missing.
pub(super) fn of<'a>(worktrees: &'a [Worktree], plan: &Plan) -> Option<&'a Worktree> {
    let has_branch =
        |worktree: &&Worktree| plan.git_branch.as_deref().is_some_and(|branch| worktree.uses(branch));
    match worktrees.iter().find(has_branch) {
        Some(worktree) => made_for(worktree).map(|_| worktree),
        None => worktrees.iter().find(|worktree| made_for(worktree) == Some(&plan.id)),
    }
}

/// The worktrees of planward's own. A repository with no linked worktree starts no process for this.
pub(super) async fn list(repository: &Repository) -> Result<Vec<Worktree>> {
    if repository.host.list(repository.common("worktrees")).await?.is_empty() {
        return Ok(Vec::new());
    }
    let mut worktrees = worktrees::read(repository).await?;
    worktrees.retain(|worktree| made_for(worktree).is_some());
    Ok(worktrees)
}

/// The repository as a command that was typed in `worktree` has it.
pub(super) fn enter(repository: &Repository, worktree: &Worktree) -> Repository {
    let (root, git_dir) = (worktree.path.clone(), worktree.git_dir.clone());
    Repository { root, git_dir, prefix: String::new(), is_bare: false, ..repository.clone() }
}
