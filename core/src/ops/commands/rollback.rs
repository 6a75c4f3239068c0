//! Undoing tasks with revert commits. All are made first, and then the branch moves once.

use super::archive;
use crate::git::log;
use crate::git::replay::{Applied, Replay};
use crate::model::{Error, ErrorCode, Plan, Result, Step};
use crate::notices::text::listed;
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, LoadedPlan, Proof, Survey};
use crate::ops::{Session, history, holds, obstacles};
use crate::rules::branches;
use crate::rules::ownership::{self, Work};

/// `before` is the plan as it was before the event reset `tasks`.
pub(super) async fn plan_steps(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    before: &Plan,
    tasks: &[String],
) -> Result<()> {
    let Some((branch, tip)) = before.git_branch.as_deref().zip(change.loaded.tip.clone()) else {
        return Ok(());
    };
    survey::detect_merges(session, std::slice::from_mut(&mut change.loaded), Proof::Fresh).await;
    let history = history::read(session, &change.loaded).await?;
    let work = ownership::standing(before, &history);
    let undone = ownership::to_revert(before, &history, &work, tasks)?;
    if undone.is_empty() {
        change.outcome.push("It has no commits to revert.".into());
        return Ok(());
    }
    branches::check_unprotected(&session.policy, branch)?;
    check_exclusive(session, survey, &change.loaded, &tip, &undone).await?;

    let mut replay = Replay::onto(session.repository, &tip, history::plan_file(before)).await?;
    for one in &undone {
        if let Applied::Conflict(paths) = replay.revert(one.commit).await? {
            let later = work.iter().skip_while(|other| other.commit.id != one.commit.id);
            let suspects = later.filter(|other| !other.is_of(tasks)).collect();
            let conflict = history::conflict(session, &history, one, &paths, suspects).await?;
            let first = match conflict.tasks.is_empty() {
                true => String::new(),
                false => {
                    format!("Roll back {} first, the latest first. Or: ", listed("task", &conflict.tasks))
                }
            };
            let hint = format!("{first}{}", ownership::by_hand(one.commit));
            return Err(Error::new(ErrorCode::Conflict, format!("undoing {}", conflict.description), hint));
        }
        change.outcome.push(format!("Reverted {}.", one.commit));
    }

    for worktree in holds::users(session, branch)? {
        match worktree.is_current {
            true => obstacles::check(session, worktree, &[], &replay.tip, "the revert").await?,
            false => archive::detach(session, change, worktree)?,
        }
    }
    change.steps.push(Step::MoveBranch { branch: branch.into(), from: tip, to: replay.tip });
    Ok(())
}

/// A commit that names no plan, on two plans' branches, could be the task of either.
async fn check_exclusive(
    session: &Session<'_>,
    survey: &Survey,
    loaded: &LoadedPlan,
    tip: &str,
    undone: &[&Work<'_>],
) -> Result<()> {
    let others = || survey.live().filter(|other| other.plan.id != loaded.plan.id);
    let unlabelled: Vec<_> = undone.iter().filter(|work| !work.names_plan).map(|work| work.commit).collect();
    let mut tips: Vec<&str> = others().filter_map(|other| other.tip.as_deref()).collect();
    if tips.is_empty() || unlabelled.is_empty() {
        return Ok(());
    }
    tips.extend(session.require_base()?.tips());
    let exclusive = log::ids(session.repository, tip, &tips, &[]).await?;
    let Some(commit) = unlabelled.into_iter().find(|commit| !exclusive.contains(&commit.id)) else {
        return Ok(());
    };
    let holders = log::branches_with(session.repository, &commit.id).await?;
    let sharing =
        others().filter(|other| other.plan.git_branch.as_ref().is_some_and(|it| holders.contains(it)));
    let sharing: Vec<&String> = sharing.map(|other| &other.plan.name).collect();
    Err(Error::new(
        ErrorCode::SharedCommit,
        format!("commit {commit} names no plan, and is also on the branch of {}", listed("plan", &sharing)),
        format!("Check that it is the work of plan {}. {}", loaded.plan.name, ownership::by_hand(commit)),
    ))
}
