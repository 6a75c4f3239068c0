//! What kind of archive a plan gets, and how long it is kept.

use crate::model::{
    ArchiveCause, ArchiveKind, MergeState, Plan, PlanState, Policy, Retention, RetentionClass, Timestamp,
};

/// A merged branch counts as completed only if it has no open tasks.
pub(crate) fn has_landed(merge: MergeState, open_tasks: u32) -> bool {
    merge.is_merged() && open_tasks == 0
}

/// `commits` counts only for a plan with no tasks.
pub(crate) fn is_substantial(plan: &Plan, policy: &Policy, commits: Option<u32>) -> bool {
    let (summary, limits) = (plan.summary, &policy.retention);
    if summary.total == 0 {
        return commits.is_some_and(|commits| commits >= limits.substantial_commits);
    }
    summary.completed >= limits.substantial_tasks || summary.percent() >= limits.substantial_percent
}

/// What archiving the plan as it stands would mean.
pub(crate) fn of(
    plan: &Plan,
    policy: &Policy,
    cause: ArchiveCause,
    commits: Option<u32>,
    now: Timestamp,
) -> Retention {
    let by_work = if is_substantial(plan, policy, commits) {
        RetentionClass::Substantial
    } else {
        RetentionClass::Minimal
    };
    let (kind, class) = match (cause, plan.working_state()) {
        (ArchiveCause::Merged, _) | (_, PlanState::Completed) => {
            (ArchiveKind::Completed, RetentionClass::Completed)
        }
        (_, PlanState::Abandoned) => (ArchiveKind::Abandoned, by_work),
        (ArchiveCause::Idle, _) => (ArchiveKind::Stale, RetentionClass::Stale),
        (_, PlanState::Failed) => (ArchiveKind::Failed, RetentionClass::Failed),
        _ if plan.state == PlanState::Stale => (ArchiveKind::Stale, by_work),
        _ => (ArchiveKind::Abandoned, by_work),
    };
    // Nobody chose to archive an idle plan, so it is never kept for less than a stale one.
    let is_too_short = cause == ArchiveCause::Idle && days(policy, class) < policy.retention.stale_days;
    lasting(kind, if is_too_short { RetentionClass::Stale } else { class }, policy, now)
}

pub(crate) fn lasting(
    kind: ArchiveKind,
    class: RetentionClass,
    policy: &Policy,
    now: Timestamp,
) -> Retention {
    let days = days(policy, class);
    Retention { kind, class, days, expires_at: now.plus_days(days) }
}

fn days(policy: &Policy, class: RetentionClass) -> u32 {
    let kept = &policy.retention;
    match class {
        RetentionClass::Completed => kept.completed_days,
        RetentionClass::Substantial => kept.substantial_days,
        RetentionClass::Minimal => kept.minimal_days,
        RetentionClass::Failed => kept.failed_days,
        RetentionClass::Stale => kept.stale_days,
        RetentionClass::Backup => kept.backup_days,
    }
}
