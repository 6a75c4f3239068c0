//! A plan's commits, for the commands that revert or copy them.

use super::Session;
use super::survey::LoadedPlan;
use crate::formats::commit_log::Commit;
use crate::formats::paths;
use crate::git::log;
use crate::model::{Error, ErrorCode, Plan, Result};
use crate::notices::text::listed;
use crate::rules::ownership::{History, Work};

const MAX_BRANCH_COMMITS: usize = 100_000;
/// How far back the base is searched for a plan's work.
const BASE_COMMITS: usize = 2000;
/// How many of a conflict's files are traced to their commits.
const MAX_PATHS: usize = 100;

pub(super) async fn read(session: &Session<'_>, loaded: &LoadedPlan) -> Result<History> {
    let repository = session.repository;
    let Some((branch, tip)) = loaded.plan.git_branch.as_deref().zip(loaded.tip.as_deref()) else {
        return Ok(History::default());
    };
    let bases: Vec<&str> = session.require_base()?.tips().collect();
    let on_branch = log::commits(repository, &[tip], &bases, MAX_BRANCH_COMMITS + 1).await?;
    if on_branch.len() > MAX_BRANCH_COMMITS {
        let message = format!("{branch} is more than {MAX_BRANCH_COMMITS} commits ahead of the base");
        return Err(Error::new(ErrorCode::LimitExceeded, message, "Check `base` in `planward config`."));
    }
    // At a shallow clone's edge a commit seems to add every file, and what came before is out of sight.
    if on_branch.iter().any(|commit| commit.parents.is_empty()) && log::is_shallow(repository).await? {
        return Err(Error::new(
            ErrorCode::ShallowClone,
            format!("this clone is shallow, and lacks a part of the history of {branch}"),
            "Run `git fetch --unshallow`, then this command again.",
        ));
    }
    Ok(History {
        tip: Some(tip.into()),
        on_branch,
        on_base: log::commits(repository, &bases, &[], BASE_COMMITS).await?,
        made_here: log::made_on(repository, branch).await?,
        is_merged: loaded.merge.is_merged(),
    })
}

/// The plan file's path, if it is inside the repository, so that a commit could hold it.
pub(super) fn plan_file(plan: &Plan) -> Option<&str> {
    plan.plan_file.as_ref().map(|file| file.path.as_str()).filter(|path| paths::stays_inside(path))
}

/// Says where `work` conflicts, and with whom among `suspects`.
pub(super) async fn conflict(
    session: &Session<'_>,
    history: &History,
    work: &Work<'_>,
    paths: &[String],
    suspects: Vec<&Work<'_>>,
) -> Result<Conflict> {
    let bases: Vec<&str> = session.require_base()?.tips().collect();
    let named = paths.get(..MAX_PATHS).unwrap_or(paths);
    let touching =
        log::ids(session.repository, history.tip.as_deref().unwrap_or_default(), &bases, named).await?;
    let involved: Vec<&Work<'_>> =
        suspects.into_iter().filter(|other| touching.contains(&other.commit.id)).collect();
    let mut tasks: Vec<String> = Vec::new();
    for task in involved.iter().flat_map(|other| &other.tasks) {
        if !tasks.contains(task) {
            tasks.push(task.clone());
        }
    }
    let of_no_task: Vec<&Commit> =
        involved.iter().filter(|other| other.tasks.is_empty()).map(|other| other.commit).collect();
    let parties = [
        (!tasks.is_empty()).then(|| listed("task", &tasks)),
        (!of_no_task.is_empty()).then(|| listed("commit", &of_no_task)),
        involved.is_empty().then(|| "changes from the base branch".into()),
    ];
    let parties = parties.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let subject = match work.tasks.is_empty() {
        true => format!("commit {}", work.commit),
        false => format!("{} ({:.8})", listed("task", &work.tasks), work.commit.id),
    };
    let place = if paths.is_empty() { "a renamed folder".into() } else { listed("file", paths) };
    Ok(Conflict { description: format!("{subject} conflicts with {parties} in {place}"), tasks })
}

pub(super) struct Conflict {
    pub description: String,
    /// The other tasks involved.
    pub tasks: Vec<String>,
}
