//! Level 1's functions. `cargo xtask generate` makes the bindings' methods from this list.
//!
//! A method's first parameter is `this`. A parameter that is an `Option` may be left out.

use serde_json::Value;

use super::declare::{classes, functions};
use super::objects::{Kept, New};
use crate::api::{guard, *};
use crate::rules::policy;

classes!(Guard, Plan, Policy, Recorder, Run, Watcher);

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

    /// Reads a plan file of any known format and encoding. `path` only names it; nothing is opened.
    fn "readPlanFile"(path: String, contents: Bytes) -> PlanDocument { read_plan_file(&path, &contents.0)? }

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

    /// Takes its tasks from a plan file, or from the plan `key` in it, and returns the file's warnings.
    /// A status that changed there since the last call wins.
    fn "Plan.sync"(
        this: Kept<Plan>,
        policy: Kept<Policy>,
        path: String,
        contents: Bytes,
        now: Timestamp,
        key: Option<String>,
    ) -> Vec<String> {
        let document = read_plan_file(&path, &contents.0)?;
        this.sync(&policy, document.plan(key.as_deref())?, now);
        document.warnings
    }

    /// Adds tasks after its own, unless it takes them from a file. A completed plan is at work again.
    fn "Plan.addTasks"(this: Kept<Plan>, policy: Kept<Policy>, tasks: Vec<Task>, now: Timestamp) -> () {
        this.add_tasks(&policy, tasks, now)?
    }

    /// The tasks that could be started now, the most urgent first. None of them is in progress.
    /// With `optional`, the optional tasks count too.
    fn "Plan.readyTasks"(this: Kept<Plan>, policy: Kept<Policy>, optional: Option<bool>) -> Vec<Task> {
        this.ready_tasks(&policy, optional.unwrap_or_default()).into_iter().cloned().collect()
    }

    /// The types of the events that the plan's state allows.
    fn "Plan.allowedEvents"(this: Kept<Plan>) -> Vec<&'static str> { this.allowed_events() }

    /// Takes delivered items out of the outbox, and returns the ids that were still there.
    fn "Plan.acknowledge"(this: Kept<Plan>, ids: Vec<String>, now: Timestamp) -> Vec<String> {
        this.acknowledge(&ids, now)
    }

    /// The notices in this plan's outbox as messages: one for each destination that has yet to get them.
    fn "Plan.digests"(this: Kept<Plan>, audience: Audience) -> Vec<Digest> { audience.digests(&this.outbox)? }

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

    /// Its entry in a sweep's inventory. Add what only the host knows, such as whether it is merged.
    fn "Plan.facts"(this: Kept<Plan>) -> PlanFacts { this.facts() }

    /// What is due for everything in `inventory`, with a reason for each item. Nothing is changed.
    fn "sweep"(
        policy: Kept<Policy>,
        inventory: Inventory,
        now: Timestamp,
        options: Option<SweepOptions>,
    ) -> Vec<CleanupItem> {
        sweep(&policy, &inventory, now, options.unwrap_or_default())
    }

    /// Takes one plan's tasks to agents, and stops them when they are stuck. It keeps this policy.
    fn "Run.new"(policy: Kept<Policy>) -> New<Run> { New(Run::new(&policy)) }

    /// Goes on from a saved state.
    fn "Run.fromJson"(text: String) -> New<Run> { New(Run::from_json(&text)?) }

    /// All of its state, as text to store with the plan's.
    fn "Run.toJson"(this: Kept<Run>) -> String { this.to_json() }

    /// Decides what follows from an event, and records it in the run's plan, whose revision grows.
    /// A refused event changes nothing. With an `id`, nor does sending the event again.
    fn "Run.handle"(
        this: Kept<Run>,
        plan: Kept<Plan>,
        event: RunEvent,
        now: Timestamp,
        id: Option<String>,
    ) -> RunDecision {
        this.handle_once(&mut plan, &event, id.as_deref(), now)?
    }

    /// What should be going on now.
    get "Run.step"(this: Kept<Run>) -> RunStep { this.step().clone() }

    /// The number of the latest job.
    get "Run.job"(this: Kept<Run>) -> u32 { this.job() }

    /// When time alone next changes something: send `tick` then.
    get "Run.deadline"(this: Kept<Run>) -> Option<Timestamp> { this.deadline() }

    /// Whether it has started and not finished.
    get "Run.active"(this: Kept<Run>) -> bool { this.is_active() }

    /// The messages whose work is not over, oldest first.
    get "Run.queue"(this: Kept<Run>) -> Vec<String> { this.queue() }

    /// Says when one agent is stuck. Give it the agent's output, or finished steps.
    fn "Watcher.new"(policy: Kept<Policy>, format: Option<StreamFormat>) -> New<Watcher> {
        New(Watcher::new(&policy, format.unwrap_or_default()))
    }

    /// Goes on from a saved state.
    fn "Watcher.fromJson"(text: String) -> New<Watcher> { New(Watcher::from_json(&text)?) }

    /// All of its state, as text to store. That holds the end of the output, secrets and all.
    fn "Watcher.toJson"(this: Kept<Watcher>) -> String { this.to_json() }

    /// Takes one step, and returns the alarm if there has been one.
    fn "Watcher.observe"(this: Kept<Watcher>, step: AgentStep) -> Option<Signal> {
        this.observe(&step).cloned()
    }

    /// Takes the next bytes of output, cut anywhere, and returns the alarm if there has been one.
    fn "Watcher.feed"(this: Kept<Watcher>, chunk: Bytes) -> Option<Signal> { this.feed(&chunk.0).cloned() }

    /// Like `feed`, for output that has been decoded. Keep its line breaks.
    fn "Watcher.feedText"(this: Kept<Watcher>, chunk: String) -> Option<Signal> {
        this.feed(chunk.as_bytes()).cloned()
    }

    /// Like `feed`, for standard error where that has a pipe of its own.
    fn "Watcher.feedErrors"(this: Kept<Watcher>, chunk: Bytes) -> Option<Signal> {
        this.feed_errors(&chunk.0).cloned()
    }

    /// Call this at the end of the output, whose last line may have no line break.
    fn "Watcher.finish"(this: Kept<Watcher>) -> Option<Signal> { this.finish().cloned() }

    /// The signal that raised the alarm.
    get "Watcher.alarm"(this: Kept<Watcher>) -> Option<Signal> { this.alarm().cloned() }

    /// How many steps there have been.
    get "Watcher.steps"(this: Kept<Watcher>) -> u32 { this.steps() }

    /// The call that the agent is making, as in `Bash: npm test`.
    get "Watcher.currentCall"(this: Kept<Watcher>) -> Option<String> { this.current_call() }

    /// The alarm, the other signals, and what the provider said of limits, denials and the result.
    fn "Watcher.report"(this: Kept<Watcher>) -> WatchReport { this.report() }

    /// Makes the transcript of one job: redacted, and bounded however much the job prints.
    fn "Recorder.new"() -> New<Recorder> { New(Recorder::new()) }

    /// Takes the next bytes of output, cut anywhere, and returns the lines to add to the transcript.
    fn "Recorder.feed"(this: Kept<Recorder>, chunk: Bytes) -> String { this.feed(&chunk.0) }

    /// What ends the transcript if no more output comes: an unfinished line, or the end of a long output.
    fn "Recorder.rest"(this: Kept<Recorder>) -> String { this.rest() }

    /// Guards one agent: nudges it at the first alarm, and stops it at the next.
    fn "Guard.new"(settings: GuardSettings) -> New<Guard> { New(Guard::new(settings)) }

    /// Goes on from a saved state.
    fn "Guard.fromJson"(text: String) -> New<Guard> { New(Guard::from_json(&text)?) }

    /// All of its state, as text to store.
    fn "Guard.toJson"(this: Kept<Guard>) -> String { this.to_json() }

    /// Takes a tool call and its result, or the error that it raised, as they are.
    /// Calls that the model made together share a `batch`. Each subagent has its own `agent`.
    fn "Guard.check"(
        this: Kept<Guard>,
        tool: String,
        input: Value,
        output: Value,
        failed: Option<bool>,
        batch: Option<String>,
        agent: Option<String>,
    ) -> GuardVerdict {
        this.observe(AgentStep { batch, agent, ..guard::step(tool, &input, &output, failed) })
    }

    /// Takes one of the events that Claude Code gives a hook.
    fn "Guard.checkHook"(this: Kept<Guard>, event: Value) -> GuardVerdict { this.check_hook(&event.to_string())? }

    /// Starts afresh, as when a person has given new instructions.
    fn "Guard.reset"(this: Kept<Guard>) -> () { this.reset() }

    /// The notices of many plans as messages: one for each destination that has yet to get them.
    /// Send each, and acknowledge the receipts of those that went.
    fn "digests"(audience: Audience, outbox: Vec<OutboxItem>) -> Vec<Digest> { audience.digests(&outbox)? }

    /// For a `closePullRequest` action: what to do, given how the pull request stands by now.
    fn "closing"(action: Action, pull: PullRequestFacts) -> Option<Closing> { action.closing(&pull) }
}
