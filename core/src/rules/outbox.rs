//! At-least-once delivery: what goes out is stored with the transition, until it is acknowledged.

use crate::model::{Notice, NoticeKind, OutboxItem, Plan, Timestamp};

/// A host that never acknowledges must not grow the record for ever. Only notices are dropped.
const MAX_ITEMS: usize = 100;

pub(crate) fn post_notice(plan: &mut Plan, mut notice: Notice) -> Notice {
    if plan.outbox.len() >= MAX_ITEMS
        && let Some(oldest) = plan.outbox.iter().position(|item| item.notice.is_some())
    {
        plan.outbox.remove(oldest);
    }
    notice.id = next_id(plan);
    plan.outbox.push(OutboxItem { id: notice.id.clone(), notice: Some(notice.clone()), action: None });
    notice
}

fn next_id(plan: &Plan) -> String {
    let prefix = format!("{}:{}:", plan.id, plan.revision);
    let posted = plan.outbox.iter().filter(|item| item.id.starts_with(&prefix)).count();
    format!("{prefix}{}", posted + 1)
}

/// Returns the ids that were waiting. Others are ignored, so acknowledging twice is harmless.
pub(crate) fn acknowledge(
    plan: &mut Plan,
    is_delivered: impl Fn(&str) -> bool,
    now: Timestamp,
) -> Vec<String> {
    let delivered: Vec<OutboxItem> = plan.outbox.extract_if(.., |item| is_delivered(&item.id)).collect();
    let mut notices = delivered.iter().filter_map(|item| item.notice.as_ref());
    if notices.any(|notice| notice.kind == NoticeKind::FinalWarning)
        && let Some(spell) = &mut plan.idle_spell
    {
        spell.final_warning_delivered_at = Some(now);
    }
    if !delivered.is_empty() {
        plan.revision = plan.revision.saturating_add(1);
    }
    delivered.into_iter().map(|item| item.id).collect()
}

/// Takes back undelivered notices that are no longer true.
pub(super) fn withdraw(plan: &mut Plan, kinds: &[NoticeKind]) {
    plan.outbox.retain(|item| item.notice.as_ref().is_none_or(|notice| !kinds.contains(&notice.kind)));
}
