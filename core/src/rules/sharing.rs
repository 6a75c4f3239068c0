//! How the pins and warnings of one clone meet those of the others: the later one wins.

use std::cmp::Ordering;

use super::idle;
use super::sweep::Hold;
use crate::model::{IdleSpell, Plan, SharedFacts, Timestamp};

/// A notice that still waits in the outbox is not shared: no other clone could deliver it.
pub(crate) fn facts(plan: &Plan) -> SharedFacts {
    let is_waiting = idle::has_waiting_notice(plan);
    SharedFacts {
        last_activity_at: plan.last_activity_at,
        idle_spell: plan.idle_spell.clone().filter(|_| !is_waiting),
        pin: plan.pin.clone(),
        unpinned_at: None,
    }
}

/// The later pin or unpin counts. If both have the same time, that of `new` does.
pub(crate) fn merge(old: &SharedFacts, new: &SharedFacts) -> SharedFacts {
    let idle_spell = match old.last_activity_at.cmp(&new.last_activity_at) {
        Ordering::Less => new.idle_spell.clone(),
        Ordering::Equal => further(old.idle_spell.clone(), new.idle_spell.clone()),
        Ordering::Greater => old.idle_spell.clone(),
    };
    let pin_changed_at =
        |facts: &SharedFacts| facts.pin.as_ref().map(|pin| pin.pinned_at).or(facts.unpinned_at);
    let later = if pin_changed_at(new) >= pin_changed_at(old) { new } else { old };
    SharedFacts {
        last_activity_at: old.last_activity_at.max(new.last_activity_at),
        idle_spell,
        ..later.clone()
    }
}

/// The higher notice; of two final warnings, the later, which promised the later date.
fn further(one: Option<IdleSpell>, other: Option<IdleSpell>) -> Option<IdleSpell> {
    one.into_iter().chain(other).max_by_key(|spell| (spell.notified, spell.final_warning_delivered_at))
}

/// Brings a plan up to date with what the other clones know.
pub(crate) fn absorb(plan: &mut Plan, shared: &SharedFacts, now: Timestamp) {
    let merged = merge(&facts(plan), shared);
    plan.pin = merged.pin;
    if merged.last_activity_at > plan.last_activity_at {
        idle::wake(plan, merged.last_activity_at.min(now));
    }
    let furthest = further(plan.idle_spell.clone(), merged.idle_spell.clone());
    if furthest.is_some() && furthest == merged.idle_spell {
        // Someone has delivered what may still wait here.
        idle::withdraw_notices(plan);
        plan.idle_spell = furthest;
    }
}

/// Whether the others would learn of a pin or a notice, or that a notice no longer counts.
pub(crate) fn is_news(shared: &SharedFacts, ours: &SharedFacts) -> bool {
    let merged = merge(shared, ours);
    merged.pin != shared.pin || merged.idle_spell != shared.idle_spell
}

/// What the remote has of a branch that a cleanup judged by the last fetch.
pub(crate) struct OnRemote<'a> {
    pub remote: &'a str,
    pub branch: &'a str,
    /// Whether it has commits that are neither on the branch here nor fetched.
    pub has_unseen_commits: bool,
    pub shared: Option<&'a SharedFacts>,
}

/// A cleanup that judged by the last fetch still deletes on the remote. So commits, a pin or activity that it
/// missed there hold the plan.
pub(crate) fn hold_for_unseen(plan: &Plan, there: &OnRemote<'_>, now: Timestamp) -> Option<Hold> {
    let OnRemote { remote, branch, .. } = there;
    if there.has_unseen_commits {
        let cause = format!("{branch} has new commits on {remote}");
        return Some(Hold::new(cause, "Fetch them, and run the cleanup again."));
    }
    let shared = there.shared?;
    if merge(&facts(plan), shared).pin.is_some_and(|pin| pin.holds_at(now)) {
        return Some(Hold::new(format!("{branch} is pinned on {remote}"), "`planward unpin` ends that."));
    }
    (shared.last_activity_at.min(now) > plan.last_activity_at).then(|| {
        Hold::new(format!("another clone has seen later activity on {branch}"), "Add --remote to count it.")
    })
}
