//! Taking the current worktree off a branch that is about to go, without losing its uncommitted work.

use super::plan_change::PlanChange;
use super::survey::Survey;
use super::{Session, holds, obstacles};
use crate::formats::{paths, policy_files};
use crate::git::changes::{self, FileChange};
use crate::git::refs::SAVED_WORK;
use crate::git::snapshot;
use crate::git::worktrees::Worktree;
use crate::model::{Result, Step};

/// Where the current worktree goes instead of the base.
pub(super) struct Onward<'a> {
    pub branch: &'a str,
    /// Untracked files at or under these paths stay in the worktree.
    pub staying: Vec<String>,
}

/// Saves the current worktree's uncommitted work and moves it to the base. Returns whether there was any.
pub(super) async fn leave(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    here: &Worktree,
    key: &str,
    onward: Option<&Onward<'_>>,
) -> Result<bool> {
    let Some(branch) = here.branch.clone() else { return Ok(false) };
    let base = session.require_base()?;
    let changes = changes::read(session.repository, &here.path).await?;
    holds::check_resolved(&changes)?;
    obstacles::check_newly_ignored(session, here, &changes, base.tips().next().unwrap_or_default()).await?;
    let nested = changes.iter().filter(|change| change.is_nested);
    change.loaded.warnings.extend(
        nested.map(|FileChange { path, .. }| {
            format!("{path} is a repository of its own, and was left in place.")
        }),
    );

    let mut except = not_this_plans(survey, change, &changes);
    except.extend(onward.iter().flat_map(|onward| onward.staying.clone()));
    let taken: Vec<&FileChange> = changes.iter().filter(|change| snapshot::takes(change, &except)).collect();
    let plan_file = change.loaded.plan.plan_file.as_ref().map(|file| file.path.as_bytes());
    change.loaded.file.take_if(|_| taken.iter().any(|change| Some(change.path.as_ref()) == plan_file));
    let saved = (!taken.is_empty()).then(|| format!("{SAVED_WORK}{key}"));
    if let Some(into) = saved.clone() {
        let size = snapshot::size(session.repository, &here.path, &taken).await?;
        let sentence =
            format!("Saved the uncommitted work to {into} ({size}); recovering the plan gives it back.");
        change.outcome.push(sentence);
        change.saved_work = Some(size);
        change.steps.push(Step::SaveWork {
            worktree: here.path.clone(),
            head: here.head.clone(),
            into,
            except,
        });
    }

    let name = onward.map_or(base.name.as_str(), |onward| onward.branch);
    let detached = onward.is_none()
        && (base.local.is_none() || session.worktrees.iter().any(|worktree| worktree.uses(name)));
    let to = if detached { base.tips().next().unwrap_or_default() } else { name };
    change.outcome.push(format!(
        "{} worktree is now {} {}.",
        if super::own_worktree::made_for(here).is_some() { "The plan's" } else { "This" },
        if detached { "detached at" } else { "on" },
        name
    ));
    change.steps.push(Step::LeaveBranch {
        worktree: here.path.clone(),
        branch,
        saved,
        to: to.into(),
        detached,
    });
    Ok(!taken.is_empty())
}

/// Untracked files that the repository needs whichever plan is current: settings and other plans' files.
fn not_this_plans(survey: &Survey, change: &PlanChange, changes: &[FileChange]) -> Vec<String> {
    let others =
        survey.plans.iter().map(|loaded| &loaded.plan).filter(|plan| plan.name != change.loaded.plan.name);
    let own_file = change.loaded.plan.plan_file.as_ref().map(|file| &file.path);
    let theirs = others.flat_map(|plan| {
        let file = plan.plan_file.as_ref().map(|file| &file.path).filter(|path| Some(*path) != own_file);
        file.cloned().into_iter().chain([paths::output_folder(&plan.name)])
    });
    let own_folder = paths::output_folder(&change.loaded.plan.name);
    let candidates = policy_files::FILES.into_iter().map(String::from).chain(theirs);
    let is_in_use = |left: &String| {
        changes.iter().any(|change| change.is_untracked && change.path.0.starts_with(left.as_bytes()))
    };
    candidates.filter(|left| is_in_use(left) && paths::inside(left, &own_folder).is_none()).collect()
}
