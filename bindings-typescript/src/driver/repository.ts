import { randomBytes } from "node:crypto";
import { realpath } from "node:fs/promises";
import { hostname, userInfo } from "node:os";
import { resolve } from "node:path";
import type * as types from "../generated/types.js";
import { type Callbacks, drive } from "./loop.js";

/** Settings for all of a repository's commands, or for one. */
export interface RunOptions
  extends Callbacks,
    Pick<types.Context, "now" | "dryRun" | "branches" | "detach" | "local"> {
  /** Who to name in the audit log. The default is `PLANWARD_ACTOR`, or the user's login name. */
  actor?: string | undefined;
}

/** The fields of a command or an event, beside those given by position. */
type Options<Fields> = Omit<Fields, "type" | "plan"> & RunOptions;

/** Runs planward's commands on a git repository. A plan that is left out is the current branch's. */
export class Repository {
  /** An absolute path inside the repository. */
  readonly dir: string;
  readonly #defaults: RunOptions;

  constructor(dir = ".", defaults: RunOptions = {}) {
    this.dir = resolve(dir);
    this.#defaults = defaults;
  }

  /** Runs any command. The other methods are short for this one. */
  async run(command: types.Command, options: RunOptions = {}): Promise<types.Report> {
    // Unknown options go on to the core, which refuses them: a misspelt `dryRun` must not run for real.
    const { prompt, progress, actor, ...settings } = { ...this.#defaults, ...withoutUndefined(options) };
    const context: types.Context = {
      ...settings,
      dir: await realpath(this.dir).catch(() => this.dir),
      clock: new Date(),
      actor: actor ?? (process.env.PLANWARD_ACTOR || loginName()),
      pid: process.pid,
      hostName: hostname(),
      nonce: randomBytes(8).toString("hex"),
      interactive: prompt !== undefined,
    };
    return drive(command, context, { prompt, progress });
  }

  /** Lists every plan. */
  status(options?: RunOptions): Promise<types.StatusReport> {
    return this.#command({ type: "status" }, options);
  }

  /** Shows one plan's record. */
  show(plan?: string, options?: RunOptions): Promise<types.PlanReport> {
    return this.#command({ type: "show", plan }, options);
  }

  /** Writes a first planward.toml. It never overwrites one. */
  init(options?: RunOptions): Promise<types.InitReport> {
    return this.#command({ type: "init" }, options);
  }

  /** Makes a plan from a file, or from the current branch alone. */
  add(options?: Options<types.AddCommand>): Promise<types.ChangeReport> {
    return this.#command({ type: "add" }, options);
  }

  /** Applies an event to a plan, and carries out the git actions that follow from it. */
  apply(plan: string | undefined, event: types.Event, options?: RunOptions): Promise<types.ChangeReport> {
    return this.#command({ type: "apply", plan, event }, options);
  }

  /** Tags a plan's branch and deletes it. */
  archive(plan?: string, options: Options<types.ArchiveEvent> = {}): Promise<types.ChangeReport> {
    const [fields, settings] = split(options);
    return this.apply(plan, { ...fields, type: "archive" }, settings);
  }

  /** Gives a plan up. */
  abandon(plan?: string, options: Options<types.AbandonEvent> = {}): Promise<types.ChangeReport> {
    const [fields, settings] = split(options);
    return this.apply(plan, { ...fields, type: "abandon" }, settings);
  }

  /** Says what a plan's runs have come to. With a `format`, `document` has it as text, Markdown or HTML. */
  report(plan?: string, options?: Options<types.ReportCommand>): Promise<types.WorkReport> {
    return this.#command({ type: "report", plan }, options);
  }

  /** Shows one attempt at a task in full: the latest, unless `number` says which. */
  attempt(
    plan: string | undefined,
    task: string,
    options?: Omit<Options<types.AttemptCommand>, "task">,
  ): Promise<types.AttemptReport> {
    return this.#command({ type: "attempt", plan, task }, options);
  }

  /** Lists what can be recovered. */
  archives(options?: Options<types.ArchivesCommand>): Promise<types.ArchivesReport> {
    return this.#command({ type: "archives" }, options);
  }

  /** Brings back the newest archive of a plan, or a tag. */
  recover(plan: string, options?: Options<types.RecoverCommand>): Promise<types.ChangeReport> {
    return this.#command({ type: "recover", plan }, options);
  }

  /** Lists what is merged, idle or expired. With `confirm`, puts it away. */
  cleanup(options?: Omit<types.CleanupCommand, "type"> & RunOptions): Promise<types.CleanupReport> {
    return this.#command({ type: "cleanup" }, options);
  }

  /** Takes back the last command that wrote, or the one with that `operation` in the log. */
  undo(options?: Omit<types.UndoCommand, "type"> & RunOptions): Promise<types.UndoReport> {
    return this.#command({ type: "undo" }, options);
  }

  /** Reads the audit log, whole or for one plan. */
  log(plan?: string, options?: RunOptions): Promise<types.LogReport> {
    return this.#command({ type: "log", plan }, options);
  }

  /** Takes the items of a report's `deliver` out of their outboxes, once they are delivered. */
  acknowledge(ids: string[], options?: RunOptions): Promise<types.AcknowledgedReport> {
    return this.#command({ type: "acknowledge", ids }, options);
  }

  async #command<R extends types.Report>(command: types.Command, options: RunOptions = {}): Promise<R> {
    const [fields, settings] = split(options);
    return (await this.run({ ...fields, ...command }, settings)) as R;
  }
}

/** An editor or a service is often started with neither `LOGNAME` nor `USER`. */
function loginName(): string {
  try {
    return process.env.LOGNAME || process.env.USER || userInfo().username;
  } catch {
    // A container's user may have no entry in the user database.
    return "user";
  }
}

function split<T extends RunOptions>(options: T): [Omit<T, keyof RunOptions>, RunOptions] {
  const { now, dryRun, branches, detach, local, actor, prompt, progress, ...fields } = options;
  return [fields, { now, dryRun, branches, detach, local, actor, prompt, progress }];
}

function withoutUndefined(options: RunOptions): RunOptions {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
