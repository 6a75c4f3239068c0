//! What idleness leads to: a notice, staleness, a final warning, and then the archive.

use super::outbox;
use super::transition::{Transition, enter};
use crate::model::{IdleSpell, IdleStage, Notice, NoticeKind, Plan, PlanState, Policy, Timestamp};
use crate::notices;

const NOTICES: [NoticeKind; 3] = [NoticeKind::Inactive, NoticeKind::Stale, NoticeKind::FinalWarning];

fn timeline(policy: &Policy) -> [(u32, IdleStage); 4] {
    [
        (policy.idle.notice_days, IdleStage::Inactive),
        (policy.idle.stale_days, IdleStage::Stale),
        (policy.idle.final_warning_days, IdleStage::FinalWarning),
        (policy.idle.archive_days, IdleStage::Overdue),
    ]
}

/// The highest stage that applies.
pub(crate) fn stage(policy: &Policy, idle_days: u32) -> IdleStage {
    let reached = timeline(policy).into_iter().rfind(|(days, _)| idle_days >= *days);
    reached.map_or(IdleStage::Fresh, |(_, stage)| stage)
}

fn can_idle(plan: &Plan) -> bool {
    plan.git_branch.is_some() && plan.state != PlanState::Archived
}

fn stage_of(plan: &Plan, policy: &Policy, now: Timestamp) -> IdleStage {
    if !can_idle(plan) || plan.is_pinned(now) {
        return IdleStage::Fresh;
    }
    stage(policy, now.days_since(plan.last_activity_at))
}

/// Activity at `time` ends an idle spell, and restores the state that a stale plan had.
pub(crate) fn wake(plan: &mut Plan, time: Timestamp) {
    plan.last_activity_at = plan.last_activity_at.max(time);
    if plan.idle_spell.take().is_some() {
        withdraw_notices(plan);
    }
    if plan.state == PlanState::Stale {
        enter(plan, plan.working_state(), None, time);
    }
}

/// A plan whose branch was deleted by hand has nothing left that could go stale.
pub(crate) fn lose_branch(plan: &mut Plan) {
    if plan.git_branch.take().is_some() {
        wake(plan, plan.last_activity_at);
    }
}

/// Counts activity that only the host saw, and makes the state agree with the idle time.
pub(crate) fn observe(plan: &mut Plan, policy: &Policy, active_at: Option<Timestamp>, now: Timestamp) {
    if let Some(time) = new_activity(plan, active_at, now) {
        wake(plan, time);
    }
    if turns_stale(plan, policy, now) {
        let since = plan.last_activity_at.plus_days(policy.idle.stale_days);
        let reason = format!("No activity since {}", plan.last_activity_at.date());
        enter(plan, PlanState::Stale, Some(reason), since);
    }
}

fn new_activity(plan: &Plan, active_at: Option<Timestamp>, now: Timestamp) -> Option<Timestamp> {
    active_at.map(|time| time.min(now)).filter(|time| can_idle(plan) && *time > plan.last_activity_at)
}

fn turns_stale(plan: &Plan, policy: &Policy, now: Timestamp) -> bool {
    plan.state != PlanState::Stale && stage_of(plan, policy, now) >= IdleStage::Stale
}

/// Each notice goes once for each idle spell. An overdue plan that is still there gets the final warning.
pub(crate) fn due_notice(plan: &Plan, policy: &Policy, now: Timestamp) -> Option<IdleStage> {
    let notified = plan.idle_spell.as_ref().map_or(IdleStage::Fresh, |spell| spell.notified);
    Some(stage_of(plan, policy, now).min(IdleStage::FinalWarning)).filter(|stage| *stage > notified)
}

/// Whether [`check`] would change anything.
pub(super) fn is_due(plan: &Plan, policy: &Policy, active_at: Option<Timestamp>, now: Timestamp) -> bool {
    new_activity(plan, active_at, now).is_some()
        || turns_stale(plan, policy, now)
        || due_notice(plan, policy, now).is_some()
}

pub(super) fn check(change: &mut Transition<'_>, active_at: Option<Timestamp>) {
    let (policy, now) = (change.policy, change.now);
    observe(change.plan, policy, active_at, now);
    let Some(stage) = due_notice(change.plan, policy, now) else { return };
    let archive_at = change.plan.last_activity_at.plus_days(policy.idle.archive_days).max(now);
    let notice = reach(change.plan, stage, archive_at, now);
    change.reason = Some(notice.headline.clone());
    change.notify(notice);
}

/// Notes that the stage's notice goes out, in place of any earlier one that is still waiting.
pub(super) fn reach(plan: &mut Plan, stage: IdleStage, archive_at: Timestamp, now: Timestamp) -> Notice {
    withdraw_notices(plan);
    plan.idle_spell = Some(IdleSpell { notified: stage, final_warning_delivered_at: None });
    notices::idle(plan, stage, archive_at, now)
}

pub(super) fn withdraw_notices(plan: &mut Plan) {
    outbox::withdraw(plan, &NOTICES);
}

pub(super) fn has_waiting_notice(plan: &Plan) -> bool {
    plan.outbox.iter().filter_map(|item| item.notice.as_ref()).any(|notice| NOTICES.contains(&notice.kind))
}

/// When the next stage begins, or the plan's pin ends.
pub(super) fn next_change(plan: &Plan, policy: &Policy, now: Timestamp) -> Option<Timestamp> {
    if !can_idle(plan) {
        return None;
    }
    if plan.is_pinned(now) {
        return plan.pin.as_ref()?.until;
    }
    timeline(policy)
        .into_iter()
        .map(|(days, _)| plan.last_activity_at.plus_days(days))
        .find(|time| *time > now)
}
