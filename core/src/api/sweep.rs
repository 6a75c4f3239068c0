//! Level 1: cleanup, for a host with its own storage.

use crate::model::{CleanupItem, Inventory, Plan, PlanFacts, Policy, SweepOptions, Timestamp};
use crate::rules;

/// What is due for everything in `inventory`, with a reason for each item. Nothing is changed.
///
/// ```
/// use planward_core::{CleanupAction, Inventory, NewPlan, Plan, Policy, SweepOptions, sweep};
///
/// let mut new = NewPlan::new("login", Vec::new());
/// new.branch = Some("plan/login".into());
/// let mut inventory = Inventory::default();
/// inventory.plans.push(Plan::new(new, "2026-01-01".parse()?)?.facts());
/// let items = sweep(&Policy::default(), &inventory, "2026-04-01".parse()?, SweepOptions::default());
/// assert_eq!(items[0].action, CleanupAction::Archive);
/// # Ok::<(), planward_core::Error>(())
/// ```
pub fn sweep(
    policy: &Policy,
    inventory: &Inventory,
    now: Timestamp,
    options: SweepOptions,
) -> Vec<CleanupItem> {
    rules::sweep::sweep(policy, inventory, options, now)
}

impl Plan {
    /// Its entry in a sweep's inventory. Add what only the host knows, such as whether it is merged.
    pub fn facts(&self) -> PlanFacts {
        rules::sweep::facts(self)
    }
}
