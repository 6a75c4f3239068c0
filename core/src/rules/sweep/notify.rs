//! Posting the notices that a sweep calls for, so that the next sweep knows of them.

use crate::model::{CleanupAction, CleanupItem, IdleStage, IdleWork, Notice, NoticeKind, Plan, Timestamp};
use crate::notices;
use crate::rules::{idle, outbox};

/// For an item whose action is a notice or a warning.
pub(crate) fn of_idleness(plan: &mut Plan, item: &CleanupItem, now: Timestamp) -> Notice {
    let stage = match item.action {
        CleanupAction::Notice => IdleStage::Inactive,
        CleanupAction::Warn => IdleStage::Stale,
        _ => IdleStage::FinalWarning,
    };
    plan.revise();
    let notice = idle::reach(plan, stage, item.archive_at.unwrap_or(now), now);
    outbox::post_notice(plan, notice)
}

/// `stash` is the ref that holds the work, once it is saved.
pub(crate) fn of_work(plan: &mut Plan, edited_at: Timestamp, stash: Option<&str>, now: Timestamp) -> Notice {
    plan.revise();
    plan.idle_work = Some(IdleWork { edited_at, is_stashed: stash.is_some() });
    outbox::withdraw(plan, &[NoticeKind::Uncommitted]);
    outbox::post_notice(plan, notices::idle_work(plan, edited_at, stash, now))
}
