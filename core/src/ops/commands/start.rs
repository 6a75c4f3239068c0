//! Checking a plan's branch out, and what that means for the plan that is left behind.

use crate::formats::record;
use crate::git::refs::{head, tracking};
use crate::model::{Offer, OutboxItem, PlanState, Result, Step};
use crate::notices;
use crate::ops::plan_change::PlanChange;
use crate::ops::survey::{self, FileCopy, LoadedPlan, Survey};
use crate::ops::{Session, holds, obstacles};
use crate::rules::{outbox, sync};

/// Returns what there is to deliver for the plan that is left behind.
pub(super) async fn plan_steps(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
    branch: &str,
) -> Result<Option<Vec<OutboxItem>>> {
    if session.current_branch() == Some(branch) && change.loaded.tip.is_some() {
        return Ok(None);
    }
    let here = holds::worktree_to_enter(session, branch).await?;
    let tip = match session.refs.branch(branch) {
        Some(found) => found.object.clone(),
        None => create(session, change, branch)?,
    };
    let deliver = leave_behind(session, survey, change).await?;
    if tip != here.head {
        obstacles::check(session, here, &change.steps, &tip, &format!("checking out {branch}")).await?;
    }
    change.steps.push(Step::EnterBranch { worktree: here.path.clone(), branch: branch.into(), saved: None });
    write_back_in(&mut change.loaded, &here.path);
    Ok(deliver)
}

/// Returns the new branch's commit.
pub(in crate::ops) fn create(session: &Session<'_>, change: &mut PlanChange, branch: &str) -> Result<String> {
    holds::check_branch_is_free(session, branch, "Rename that branch, or add the plan under another name.")?;
    // Work that was pushed from elsewhere is continued, not shadowed.
    let published = published_tip(session, branch);
    let object = published.or(session.require_base()?.tips().next()).unwrap_or_default();
    change.steps.push(Step::CreateRef { name: head(branch), object: object.into() });
    Ok(object.into())
}

pub(in crate::ops) fn published_tip<'a>(session: &'a Session<'_>, branch: &str) -> Option<&'a str> {
    session.refs.get(&tracking(&session.policy.remote, branch)).map(|tip| tip.object.as_str())
}

/// The plan's file is written in the worktree that now has its branch.
pub(crate) fn write_back_in(loaded: &mut LoadedPlan, worktree: &str) {
    let is_dispensable = loaded.file.as_ref().is_none_or(|file| file.is_dispensable);
    loaded.file = loaded.plan.plan_file.as_ref().map(|_| FileCopy {
        worktree: worktree.into(),
        is_dispensable,
        ..FileCopy::default()
    });
}

/// Starting a plan never abandons the current one: a person is asked, or told.
async fn leave_behind(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
) -> Result<Option<Vec<OutboxItem>>> {
    let Some(mut left) = set_aside_write_back(session, survey, change).await? else { return Ok(None) };
    let plan = &mut left.loaded.plan;
    if matches!(plan.working_state(), PlanState::Active | PlanState::Failed) {
        plan.revise();
        let notice = outbox::post_notice(plan, notices::left_behind(plan, session.now));
        change.offer = Some(Offer { plan: plan.name.clone(), choices: notice.choices });
    }
    Ok(Some(save_other_plan(left, change)))
}

/// planward's own write-back must not block a checkout, nor travel to another branch. The record holds
/// all of it, and writes it again when the plan is next worked on. Returns the current branch's plan.
pub(super) async fn set_aside_write_back(
    session: &Session<'_>,
    survey: &Survey,
    change: &mut PlanChange,
) -> Result<Option<PlanChange>> {
    let on_this_branch = |loaded: &&LoadedPlan| {
        loaded.tip.is_some() && loaded.plan.git_branch.as_deref() == session.current_branch()
    };
    let Some(current) = survey.live().find(on_this_branch).filter(|loaded| loaded.problem.is_none()) else {
        return Ok(None);
    };
    let mut left = survey::load_one(session, current.clone()).await?;
    if let Some(file) =
        left.file.take().filter(|file| file.is_ours && file.is_dispensable && file.is_committed)
        && let (Ok(contents), Some(link)) = (String::from_utf8(file.contents), &left.plan.plan_file)
    {
        change.steps.push(Step::SetAsideFile { worktree: file.worktree, path: link.path.clone(), contents });
        sync::forget_write_back(&mut left.plan);
    }
    Ok(Some(PlanChange::new(session, left)))
}

/// Saves the other plan as a part of `change`, and returns its outbox.
pub(super) fn save_other_plan(other: PlanChange, change: &mut PlanChange) -> Vec<OutboxItem> {
    let plan = other.loaded.plan;
    change.audit.splice(0..0, other.audit);
    change.steps.push(Step::SaveRecord { id: plan.id.clone(), record: record::write(&plan) });
    plan.outbox
}
