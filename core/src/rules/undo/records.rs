//! Putting a record back. Delivering its notices is no change to it, and is not taken back.

use crate::model::{Action, OutboxItem, Pin, Plan, SharedFacts, Timestamp};
use crate::rules::sharing;

/// Whether the two differ in nothing but what was delivered.
pub(crate) fn is_same(one: Option<&Plan>, other: Option<&Plan>) -> bool {
    let gist = |plan: &Plan| {
        let mut plan = Plan { revision: 0, outbox: Vec::new(), loaded_from: None, ..plan.clone() };
        plan.idle_spell.iter_mut().for_each(|spell| spell.final_warning_delivered_at = None);
        plan
    };
    one.map(gist) == other.map(gist)
}

/// `before` as it is to be stored again. `after` is what the command made of it, and `current` what is
/// stored.
pub(crate) fn restored(before: &Plan, after: Option<&Plan>, current: Option<&Plan>) -> Plan {
    let outbox = before.outbox.iter().filter_map(|item| match waiting(after, item) {
        Some(_) => waiting(current, item),
        // The command withdrew it.
        None => Some(item),
    });
    let revision = before.revision.max(current.map_or(0, |current| current.revision));
    let mut plan = Plan { outbox: outbox.cloned().collect(), revision, ..before.clone() };
    plan.revise();
    plan
}

/// What the command posted that has gone out since, as sentences.
pub(crate) fn sent(before: Option<&Plan>, after: Option<&Plan>, current: Option<&Plan>) -> Vec<String> {
    let posted = after.iter().flat_map(|plan| &plan.outbox).filter(|item| waiting(before, item).is_none());
    let sent = posted.filter(|item| waiting(current, item).is_none_or(|item| !item.sent_to.is_empty()));
    let sentences = sent.filter_map(|item| match (&item.notice, &item.action) {
        (Some(notice), _) => Some(format!("A notice was sent: {}", notice.headline)),
        (_, Some(Action::ClosePullRequest(request))) => {
            Some(format!("Pull request {} is not reopened.", request.number))
        }
        _ => None,
    });
    sentences.collect()
}

/// The pin of a restored plan, or its lack of one, dated now, so that it wins over what the command shared.
pub(crate) fn shared_again(restored: Option<&Plan>, shared: &SharedFacts, now: Timestamp) -> SharedFacts {
    let pin = restored.and_then(|plan| plan.pin.clone()).map(|pin| Pin { pinned_at: now, ..pin });
    let unpinned_at = pin.is_none().then_some(now);
    SharedFacts { pin, unpinned_at, ..restored.map_or_else(|| shared.clone(), sharing::facts) }
}

fn waiting<'a>(plan: Option<&'a Plan>, item: &OutboxItem) -> Option<&'a OutboxItem> {
    plan?.outbox.iter().find(|other| other.id == item.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(revision: u32, waiting: &[&str]) -> Plan {
        let outbox = waiting.iter().map(|id| OutboxItem { id: (*id).into(), ..OutboxItem::default() });
        Plan { revision, outbox: outbox.collect(), ..Plan::default() }
    }

    #[test]
    fn nothing_is_delivered_twice_or_lost() {
        let before = plan(1, &["waiting", "delivered", "withdrawn"]);
        let after = plan(2, &["waiting", "delivered", "posted"]);
        let current = plan(3, &["waiting", "posted"]);
        assert!(is_same(Some(&after), Some(&current)));
        assert_eq!(restored(&before, Some(&after), Some(&current)), plan(4, &["waiting", "withdrawn"]));
    }
}
