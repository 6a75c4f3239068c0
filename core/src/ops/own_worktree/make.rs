//! The steps that give a plan its worktree. The worktree that the command runs in is only read.

use super::path_for;
use crate::formats::paths;
use crate::git::fields;
use crate::host::Path;
use crate::model::{Action, Error, ErrorCode, EventKind, Result, Step};
use crate::ops::Session;
use crate::ops::commands::start;
use crate::ops::plan_change::PlanChange;
use crate::rules::run::files as whose;

/// Starts the plan there. Returns the worktree's path.
pub(in crate::ops) async fn plan_steps(session: &Session<'_>, change: &mut PlanChange) -> Result<String> {
    change.loaded.problem.take().map_or(Ok(()), Err)?;
    change.apply(session, &EventKind::Start {}.into())?;
    let started = change.decision.actions.iter().find_map(|action| match action {
        Action::StartBranch { branch } => Some(branch.clone()),
        _ => None,
    });
    let branch = started.or(change.loaded.plan.git_branch.clone()).unwrap_or_default();
    let path = path_for(session, &change.loaded.plan);
    check_free(session, &branch, &path).await?;

    let is_new = session.refs.branch(&branch).is_none() && start::published_tip(session, &branch).is_none();
    if session.refs.branch(&branch).is_none() {
        start::create(session, change, &branch)?;
    }
    let (from, files) = (session.repository.root.clone(), own_files(session, change, is_new).await?);
    change.steps.push(Step::AddWorktree { path: path.clone(), branch, from, files, overwrite: is_new });
    start::write_back_in(&mut change.loaded, &path);
    Ok(path)
}

async fn check_free(session: &Session<'_>, branch: &str, path: &str) -> Result<()> {
    let mut users = session.worktrees.iter().filter(|worktree| worktree.uses(branch));
    if let Some(user) = users.find(|user| !(user.is_missing && user.path == path)) {
        return Err(Error::new(
            ErrorCode::Held,
            format!("{branch} is checked out in {}, so it cannot have a worktree of its own", user.path),
            "Switch to another branch there, or run the plan there without --worktree.",
        ));
    }
    if !session.host().list(Path::from(path)).await?.is_empty() {
        let message = format!("{path} is not empty, and is no worktree of this repository");
        return Err(Error::new(
            ErrorCode::NameTaken,
            message,
            "Move it away, or run `git worktree repair` there.",
        ));
    }
    Ok(())
}

/// The plan's own files here, which may never have been committed. A branch with a past has the tracked ones.
async fn own_files(session: &Session<'_>, change: &PlanChange, is_new: bool) -> Result<Vec<String>> {
    let own = whose::own(&change.loaded.plan).into_iter().filter(|path| paths::stays_inside(path));
    let list = session.repository.git(["ls-files", "-z", "--others"]).args(is_new.then_some("--cached"));
    let listed =
        session.repository.ask(list.args(["--"]).args(own.map(|path| format!(":(literal){path}")))).await?;
    Ok(fields(&listed, 0).map(|path| String::from_utf8_lossy(path).into_owned()).collect())
}
