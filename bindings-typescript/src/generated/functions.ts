// Made from the core by `cargo xtask generate`. Do not edit.

import { asData } from "../as-data.js";
import { adopt, CoreObject, call } from "../bridge.js";
import type * as types from "./types.js";

/** Reads a plan file of any known format and encoding. `path` only names it; nothing is opened. */
export function readPlanFile(path: string, contents: Uint8Array): types.PlanDocument {
  return call("readPlanFile", { path, contents }, "PlanDocument");
}

/** What is due for everything in `inventory`, with a reason for each item. Nothing is changed. */
export function sweep(policy: Policy, inventory: types.Inventory, now: Date, options: { options?: types.SweepOptions | null | undefined } = {}): types.CleanupItem[] {
  return call("sweep", { ...options, policy, inventory, now }, { each: "CleanupItem" });
}

/**
 * The notices of many plans as messages: one for each destination that has yet to get them.
 * Send each, and acknowledge the receipts of those that went.
 */
export function digests(audience: types.Audience, outbox: types.OutboxItemInput[]): types.Digest[] {
  return call("digests", { audience, outbox }, { each: "Digest" });
}

/** For a `closePullRequest` action: what to do, given how the pull request stands by now. */
export function closing(action: types.ActionInput, pull: types.PullRequestFacts): types.Closing | null {
  return call("closing", { action, pull });
}

/** Guards one agent: nudges it at the first alarm, and stops it at the next. */
export class Guard extends CoreObject {
  constructor(settings: types.GuardSettings = {}) {
    super(call("Guard.new", { settings }));
  }

  /** Goes on from a saved state. */
  static fromJson(text: string): Guard {
    return adopt(Guard, call("Guard.fromJson", { text }));
  }

  /** All of its state, as text to store. */
  toJson(): string {
    return call("Guard.toJson", { self: this });
  }

  /**
   * Takes a tool call and its result, or the error that it raised, as they are.
   * Calls that the model made together share a `batch`. Each subagent has its own `agent`.
   */
  check(tool: string, input: unknown, output: unknown, options: { failed?: boolean | null | undefined; batch?: string | null | undefined; agent?: string | null | undefined } = {}): types.GuardVerdict {
    return call("Guard.check", { ...options, self: this, tool, input: asData(input), output: asData(output) });
  }

  /** Takes one of the events that Claude Code gives a hook. */
  checkHook(event: unknown): types.GuardVerdict {
    return call("Guard.checkHook", { self: this, event: asData(event) });
  }

  /** Starts afresh, as when a person has given new instructions. */
  reset(): null {
    return call("Guard.reset", { self: this });
  }
}

/** A repository command in progress, for a driver of your own. `Repository` is the usual way. */
export class Operation extends CoreObject {
  constructor(command: types.Command, context: types.Context) {
    super(call("Operation.new", { command, context }));
  }

  /** Runs the command up to its first request. */
  start(): types.Turn {
    return call("Operation.start", { self: this }, "Turn");
  }

  /** Continues with the reply to the last request. */
  resume(reply: types.Reply): types.Turn {
    return call("Operation.resume", { self: this, reply }, "Turn");
  }
}

/** A plan's whole state, which events change. */
export class Plan extends CoreObject {
  constructor(plan: types.NewPlan, now: Date) {
    super(call("Plan.new", { plan, now }));
  }

  /** Loads a record. */
  static fromJson(text: string): Plan {
    return adopt(Plan, call("Plan.fromJson", { text }));
  }

  /** The record as text to store, with every key that it was loaded with. */
  toJson(): string {
    return call("Plan.toJson", { self: this });
  }

  /** A copy of the record, to read. */
  data(): types.PlanData {
    return call("Plan.data", { self: this }, "Plan");
  }

  /** Where the plan is in its lifecycle. */
  get state(): types.PlanState {
    return call("Plan.state", { self: this });
  }

  /** Grows with every change, for hosts that write with compare-and-swap. */
  get revision(): number {
    return call("Plan.revision", { self: this });
  }

  /** Notices and outward actions that have not been acknowledged yet. */
  get outbox(): types.OutboxItem[] {
    return call("Plan.outbox", { self: this }, { each: "OutboxItem" });
  }

  /** Decides what follows from an event. A refused event changes nothing. */
  apply(policy: Policy, event: types.Event, now: Date): types.Decision {
    return call("Plan.apply", { self: this, policy, event, now }, "Decision");
  }

  /**
   * Takes its tasks from a plan file, or from the plan `key` in it, and returns the file's warnings.
   * A status that changed there since the last call wins.
   */
  sync(policy: Policy, path: string, contents: Uint8Array, now: Date, options: { key?: string | null | undefined } = {}): string[] {
    return call("Plan.sync", { ...options, self: this, policy, path, contents, now });
  }

  /** Adds tasks after its own, unless it takes them from a file. A completed plan is at work again. */
  addTasks(policy: Policy, tasks: types.TaskInput[], now: Date): null {
    return call("Plan.addTasks", { self: this, policy, tasks, now });
  }

  /**
   * The tasks that could be started now, the most urgent first. None of them is in progress.
   * With `optional`, the optional tasks count too.
   */
  readyTasks(policy: Policy, options: { optional?: boolean | null | undefined } = {}): types.Task[] {
    return call("Plan.readyTasks", { ...options, self: this, policy }, { each: "Task" });
  }

  /** The types of the events that the plan's state allows. */
  allowedEvents(): string[] {
    return call("Plan.allowedEvents", { self: this });
  }

  /** Takes delivered items out of the outbox, and returns the ids that were still there. */
  acknowledge(ids: string[], now: Date): string[] {
    return call("Plan.acknowledge", { self: this, ids, now });
  }

  /** The notices in this plan's outbox as messages: one for each destination that has yet to get them. */
  digests(audience: types.Audience = {}): types.Digest[] {
    return call("Plan.digests", { self: this, audience }, { each: "Digest" });
  }

  /** What archiving the plan now would mean. `commits` measures the work of a plan with no tasks. */
  retention(policy: Policy, cause: types.ArchiveCause, now: Date, options: { commits?: number | null | undefined } = {}): types.Retention {
    return call("Plan.retention", { ...options, self: this, policy, cause, now }, "Retention");
  }

  /** Its entry in a sweep's inventory. Add what only the host knows, such as whether it is merged. */
  facts(): types.PlanFacts {
    return call("Plan.facts", { self: this }, "PlanFacts");
  }
}

/** Every limit and period. What is left out has its default. */
export class Policy extends CoreObject {
  constructor(settings: types.PolicyInput = {}) {
    super(call("Policy.new", { settings }));
  }

  /** Loads settings in camelCase, over the defaults. */
  static fromJson(text: string): Policy {
    return adopt(Policy, call("Policy.fromJson", { text }));
  }

  /** Loads the text of a `planward.toml`, over the defaults. */
  static fromToml(text: string): Policy {
    return adopt(Policy, call("Policy.fromToml", { text }));
  }

  /** Every setting, as text to store. */
  toJson(): string {
    return call("Policy.toJson", { self: this });
  }

  /** A copy of every setting. */
  data(): types.PolicyData {
    return call("Policy.data", { self: this });
  }
}

/** Makes the transcript of one job: redacted, and bounded however much the job prints. */
export class Recorder extends CoreObject {
  constructor() {
    super(call("Recorder.new", {  }));
  }

  /** Takes the next bytes of output, cut anywhere, and returns the lines to add to the transcript. */
  feed(chunk: Uint8Array): string {
    return call("Recorder.feed", { self: this, chunk });
  }

  /** What ends the transcript if no more output comes: an unfinished line, or the end of a long output. */
  rest(): string {
    return call("Recorder.rest", { self: this });
  }
}

/** Takes one plan's tasks to agents, and stops them when they are stuck. It keeps this policy. */
export class Run extends CoreObject {
  constructor(policy: Policy) {
    super(call("Run.new", { policy }));
  }

  /** Goes on from a saved state. */
  static fromJson(text: string): Run {
    return adopt(Run, call("Run.fromJson", { text }));
  }

  /** All of its state, as text to store with the plan's. */
  toJson(): string {
    return call("Run.toJson", { self: this });
  }

  /**
   * Decides what follows from an event, and records it in the run's plan, whose revision grows.
   * A refused event changes nothing. With an `id`, nor does sending the event again.
   */
  handle(plan: Plan, event: types.RunEvent, now: Date, options: { id?: string | null | undefined } = {}): types.RunDecision {
    return call("Run.handle", { ...options, self: this, plan, event, now }, "RunDecision");
  }

  /** What should be going on now. */
  get step(): types.RunStep {
    return call("Run.step", { self: this }, "RunStep");
  }

  /** The number of the latest job. */
  get job(): number {
    return call("Run.job", { self: this });
  }

  /** When time alone next changes something: send `tick` then. */
  get deadline(): Date | null {
    return call("Run.deadline", { self: this }, "time");
  }

  /** Whether it has started and not finished. */
  get active(): boolean {
    return call("Run.active", { self: this });
  }

  /** The messages whose work is not over, oldest first. */
  get queue(): string[] {
    return call("Run.queue", { self: this });
  }
}

/** Says when one agent is stuck. Give it the agent's output, or finished steps. */
export class Watcher extends CoreObject {
  constructor(policy: Policy, options: { format?: types.StreamFormat | null | undefined } = {}) {
    super(call("Watcher.new", { ...options, policy }));
  }

  /** Goes on from a saved state. */
  static fromJson(text: string): Watcher {
    return adopt(Watcher, call("Watcher.fromJson", { text }));
  }

  /** All of its state, as text to store. That holds the end of the output, secrets and all. */
  toJson(): string {
    return call("Watcher.toJson", { self: this });
  }

  /** Takes one step, and returns the alarm if there has been one. */
  observe(step: types.AgentStep): types.Signal | null {
    return call("Watcher.observe", { self: this, step });
  }

  /** Takes the next bytes of output, cut anywhere, and returns the alarm if there has been one. */
  feed(chunk: Uint8Array): types.Signal | null {
    return call("Watcher.feed", { self: this, chunk });
  }

  /** Like `feed`, for output that has been decoded. Keep its line breaks. */
  feedText(chunk: string): types.Signal | null {
    return call("Watcher.feedText", { self: this, chunk });
  }

  /** Like `feed`, for standard error where that has a pipe of its own. */
  feedErrors(chunk: Uint8Array): types.Signal | null {
    return call("Watcher.feedErrors", { self: this, chunk });
  }

  /** Call this at the end of the output, whose last line may have no line break. */
  finish(): types.Signal | null {
    return call("Watcher.finish", { self: this });
  }

  /** The signal that raised the alarm. */
  get alarm(): types.Signal | null {
    return call("Watcher.alarm", { self: this });
  }

  /** How many steps there have been. */
  get steps(): number {
    return call("Watcher.steps", { self: this });
  }

  /** The call that the agent is making, as in `Bash: npm test`. */
  get currentCall(): string | null {
    return call("Watcher.currentCall", { self: this });
  }

  /** The alarm, the other signals, and what the provider said of limits, denials and the result. */
  report(): types.WatchReport {
    return call("Watcher.report", { self: this }, "WatchReport");
  }
}
