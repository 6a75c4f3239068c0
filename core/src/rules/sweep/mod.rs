//! The cleanup plan: what is due for each plan, archive and leftover, and why.

mod hold;
pub(crate) mod leftovers;
pub(crate) mod notify;
pub(crate) mod when_to_archive;
pub(crate) mod worktrees;

pub(crate) use hold::{Hold, Obstacles};

use crate::model::{CleanupItem, Inventory, Plan, PlanFacts, Policy, SweepOptions, Timestamp};

/// One item for each plan, for each one's uncommitted work, and for each archive, folder and piece of
/// trash, in that order.
pub(crate) fn sweep(
    policy: &Policy,
    inventory: &Inventory,
    options: SweepOptions,
    now: Timestamp,
) -> Vec<CleanupItem> {
    let Inventory { plans, archives, outputs, trash } = inventory;
    let judge = |facts: &PlanFacts| {
        let as_hold = |words: &Option<String>| words.as_ref().map(|words| Hold::new(words, ""));
        let obstacles = Obstacles { problem: as_hold(&facts.problem), in_use: as_hold(&facts.hold) };
        when_to_archive::judge(policy, options, facts, &obstacles, now).0
    };
    let mut items: Vec<_> = plans.iter().map(judge).collect();
    let work = plans.iter().zip(&items).filter_map(|(facts, plan)| leftovers::work(policy, facts, plan, now));
    items.extend(work.collect::<Vec<_>>());
    items.extend(archives.iter().map(|archive| leftovers::archive(policy, archive, now)));
    items.extend(outputs.iter().map(|output| leftovers::output(policy, output, now)));
    items.extend(trash.iter().map(|entry| leftovers::trash(policy, entry, now)));
    items
}

/// What the record alone says. Whoever knows the branch adds the rest.
pub(crate) fn facts(plan: &Plan) -> PlanFacts {
    PlanFacts {
        plan: plan.name.clone(),
        branch: plan.git_branch.clone(),
        last_activity_at: plan.last_activity_at,
        open_tasks: plan.summary.open(),
        pin: plan.pin.clone(),
        idle_spell: plan.idle_spell.clone(),
        idle_work: plan.idle_work,
        ..PlanFacts::default()
    }
}
