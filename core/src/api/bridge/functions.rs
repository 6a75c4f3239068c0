//! Every function that the bindings offer. `cargo xtask generate` makes their methods from this list.
//!
//! A method's first parameter is `this`. A parameter that is an `Option` may be left out.

use super::declare::{classes, functions};
use super::objects::{Kept, New};
use crate::api::*;
use crate::rules::policy;

classes!(Operation, Plan, Policy);

functions! {
    /// Every limit and period. What is left out has its default.
    fn "Policy.new"(settings: Policy) -> New<Policy> {
        policy::validate(&settings)?;
        New(settings)
    }

    /// Loads settings in camelCase, over the defaults.
    fn "Policy.fromJson"(text: String) -> New<Policy> { New(Policy::from_json(&text)?) }

    /// Loads the text of a `planward.toml`, over the defaults.
    fn "Policy.fromToml"(text: String) -> New<Policy> { New(Policy::from_toml(&text)?) }

    /// Every setting, as text to store.
    fn "Policy.toJson"(this: Kept<Policy>) -> String { this.to_json() }

    /// A copy of every setting.
    fn "Policy.data"(this: Kept<Policy>) -> Policy { this.clone() }

    /// A plan's whole state, which events change.
    fn "Plan.new"(plan: NewPlan, now: Timestamp) -> New<Plan> { New(Plan::new(plan, now)?) }

    /// Loads a record.
    fn "Plan.fromJson"(text: String) -> New<Plan> { New(Plan::from_json(&text)?) }

    /// The record as text to store, with every key that it was loaded with.
    fn "Plan.toJson"(this: Kept<Plan>) -> String { this.to_json() }

    /// A copy of the record, to read.
    fn "Plan.data"(this: Kept<Plan>) -> Plan { this.clone() }

    /// Where the plan is in its lifecycle.
    get "Plan.state"(this: Kept<Plan>) -> PlanState { this.state }

    /// Grows with every change, for hosts that write with compare-and-swap.
    get "Plan.revision"(this: Kept<Plan>) -> u32 { this.revision }

    /// Notices and outward actions that have not been acknowledged yet.
    get "Plan.outbox"(this: Kept<Plan>) -> Vec<OutboxItem> { this.outbox.clone() }

    /// Decides what follows from an event. A refused event changes nothing.
    fn "Plan.apply"(this: Kept<Plan>, policy: Kept<Policy>, event: Event, now: Timestamp) -> Decision {
        this.apply(&policy, &event, now)?
    }

    /// The types of the events that the plan's state allows.
    fn "Plan.allowedEvents"(this: Kept<Plan>) -> Vec<&'static str> { this.allowed_events() }

    /// Takes delivered items out of the outbox, and returns the ids that were still there.
    fn "Plan.acknowledge"(this: Kept<Plan>, ids: Vec<String>, now: Timestamp) -> Vec<String> {
        this.acknowledge(&ids, now)
    }

    /// What archiving the plan now would mean. `commits` measures the work of a plan with no tasks.
    fn "Plan.retention"(
        this: Kept<Plan>,
        policy: Kept<Policy>,
        cause: ArchiveCause,
        now: Timestamp,
        commits: Option<u32>,
    ) -> Retention {
        this.retention(&policy, cause, commits, now)
    }

    /// A repository command in progress, for a driver of your own. `Repository` is the usual way.
    fn "Operation.new"(command: Command, context: Context) -> New<Operation> {
        New(Operation::new(command, context))
    }

    /// Runs the command up to its first request.
    fn "Operation.start"(this: Kept<Operation>) -> Turn { this.start()? }

    /// Continues with the reply to the last request.
    fn "Operation.resume"(this: Kept<Operation>, reply: Reply) -> Turn { this.resume(reply)? }
}
