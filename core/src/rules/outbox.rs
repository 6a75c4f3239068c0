//! At-least-once delivery: what goes out is stored with the transition, until it is acknowledged.

use std::collections::BTreeSet;

use crate::model::{Action, Notice, NoticeKind, OutboxItem, Plan, Timestamp};

/// A host that never acknowledges must not grow the record for ever. Only notices are dropped.
const MAX_ITEMS: usize = 100;

pub(crate) fn post_notice(plan: &mut Plan, mut notice: Notice) -> Notice {
    if plan.outbox.len() >= MAX_ITEMS
        && let Some(oldest) = plan.outbox.iter().position(|item| item.notice.is_some())
    {
        plan.outbox.remove(oldest);
    }
    notice.id = next_id(plan);
    plan.outbox.push(OutboxItem {
        id: notice.id.clone(),
        notice: Some(notice.clone()),
        ..OutboxItem::default()
    });
    notice
}

/// `action` is called with the new item's id.
pub(super) fn post_action(plan: &mut Plan, action: impl FnOnce(String) -> Action) -> Action {
    let id = next_id(plan);
    let action = action(id.clone());
    plan.outbox.push(OutboxItem { id, action: Some(action.clone()), ..OutboxItem::default() });
    action
}

fn next_id(plan: &Plan) -> String {
    let prefix = format!("{}:{}:", plan.id, plan.revision);
    let posted = plan.outbox.iter().filter(|item| item.id.starts_with(&prefix)).count();
    format!("{prefix}{}", posted + 1)
}

/// The id of the plan whose item a receipt is for, if that is an id such as planward makes.
pub(crate) fn plan_of(receipt: &str) -> Option<String> {
    Some(receipt.split_once(':')?.0).filter(|id| super::creation::is_valid_id(id)).map(String::from)
}

/// What acknowledges `item` for one of the `left` destinations that it has yet to reach.
pub(crate) fn receipt(item: &OutboxItem, destination: &str, left: usize) -> String {
    match left {
        1 => item.id.clone(),
        _ => format!("{} {destination} {}", item.id, item.sent_to.len() + left),
    }
}

/// Notes the item's receipts, and says whether it has now reached every destination.
fn take_receipts(item: &mut OutboxItem, receipts: &BTreeSet<String>) -> bool {
    let prefix = format!("{} ", item.id);
    let mut is_delivered = receipts.contains(&item.id);
    for receipt in receipts.range(prefix.clone()..).map_while(|receipt| receipt.strip_prefix(&prefix)) {
        let Some((destination, Ok(total))) = receipt.split_once(' ').map(|(to, total)| (to, total.parse()))
        else {
            continue;
        };
        if !item.sent_to.iter().any(|reached| reached == destination) {
            item.sent_to.push(destination.into());
        }
        is_delivered |= item.sent_to.len() >= total;
    }
    is_delivered
}

/// Takes items' ids and digests' receipts, and returns the ids of the items that left the outbox.
/// What is not waiting is ignored, so acknowledging twice is harmless.
pub(crate) fn acknowledge(plan: &mut Plan, receipts: &BTreeSet<String>, now: Timestamp) -> Vec<String> {
    let before = plan.outbox.clone();
    let delivered: Vec<OutboxItem> =
        plan.outbox.extract_if(.., |item| take_receipts(item, receipts)).collect();
    let mut notices = delivered.iter().filter_map(|item| item.notice.as_ref());
    if notices.any(|notice| notice.kind == NoticeKind::FinalWarning)
        && let Some(spell) = &mut plan.idle_spell
    {
        spell.final_warning_delivered_at = Some(now);
    }
    if plan.outbox != before {
        plan.revise();
    }
    delivered.into_iter().map(|item| item.id).collect()
}

/// Takes back undelivered notices that are no longer true.
pub(super) fn withdraw(plan: &mut Plan, kinds: &[NoticeKind]) {
    plan.outbox.retain(|item| item.notice.as_ref().is_none_or(|notice| !kinds.contains(&notice.kind)));
}
