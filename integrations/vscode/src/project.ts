/** One repository, and what was last read from it. */

import type { Archive, Command, PlanReport, PlanRow, Report, StatusReport } from "planward-wasm/manual";
import { Repository, type RunOptions } from "planward-wasm/repository";
import * as vscode from "vscode";
import { ask } from "./dialogs.js";
import { git, type Location } from "./git.js";
import type { Plan, StoppedRun } from "./plan.js";
import { explain } from "./words.js";

const IN_GIT_FOLDER =
  "{HEAD,packed-refs,refs/**,reftable/*,worktrees/*/HEAD,planward/leases/*,planward/plans/*/status.json}";
const IN_WORKTREE = "**/{planward.toml,*.md,*.json,*.jsonl,*.yaml,*.yml}";
const NOT_PLANS = /\/(node_modules|\.git)\//;
/** One command changes several files, so a read waits this long after the first change. */
const SETTLE_MILLIS = 300;
/** A run that is killed changes no file, so running plans are polled. */
const POLL_MILLIS = 2000;
/** VS Code's watcher can lose a folder of branches that git removes and makes again, so they are polled too. */
const BRANCH_POLL_MILLIS = 5000;
/** A read is followed by a pause this many times as long, so that reading takes at most a third of the time. */
const PAUSE_PER_READ = 2;
/** What changes from one moment to the next while an agent works. */
const LIVE_KEYS = new Set(["call", "seconds", "usage"]);

/** What must be redrawn: everything, or only the `live` rows about running agents. */
export type Change = "all" | "live";

export class Project implements vscode.Disposable {
  /** Absent until it has been read. */
  status: StatusReport | undefined;
  /** Those that are not archived. */
  plans: Plan[] = [];
  archives: Archive[] = [];
  problems: string[] = [];
  readonly root: string;
  readonly #changed: (change: Change) => void;
  readonly #watchers: vscode.FileSystemWatcher[];
  /** The records whose tasks are on show, by key. They are read again with the rest. */
  #records = new Map<string, PlanReport>();
  /** A cache, keyed by the JSON of the plan's row: while that is the same, so is its stopped run. */
  #stoppedRuns = new Map<string, StoppedRun>();
  #shown = "";
  /** Each branch with its commit, as last read. */
  #tips = "";
  readonly #branchPoll = setInterval(() => this.#pollBranches(), BRANCH_POLL_MILLIS);
  #timer: NodeJS.Timeout | undefined;
  #pauseMillis = 0;
  #reading = Promise.resolve();
  #isReadQueued = false;
  #isDisposed = false;

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    { root, gitFolder }: Location,
    changed: (change: Change) => void,
  ) {
    this.root = root;
    this.#changed = changed;
    this.#watchers = [this.#watch(gitFolder, IN_GIT_FOLDER), this.#watch(root, IN_WORKTREE)];
  }

  get settings(): vscode.WorkspaceConfiguration {
    return vscode.workspace.getConfiguration("planward", this.folder.uri);
  }

  /** For reads. They happen without a person asking, so they never call the remote. */
  get reader(): Repository {
    return this.#repository({ local: true });
  }

  /** Reads everything again. Calls during a read share the one that follows it. */
  refresh(): Promise<void> {
    if (!this.#isReadQueued) {
      this.#isReadQueued = true;
      this.#reading = this.#reading.then(() => this.#read());
    }
    return this.#reading;
  }

  /** The plan's record, which the view follows from now on. */
  async follow({ key }: Plan): Promise<PlanReport> {
    const record = this.#records.get(key) ?? (await this.reader.show(key));
    this.#records.set(key, record);
    return record;
  }

  unfollow({ key }: Plan): void {
    this.#records.delete(key);
  }

  /** The only way to a command that may write, or call the remote. */
  async run<R extends Report>(command: Command, options: RunOptions = {}): Promise<R> {
    if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace to change its plans.");
    const work = this.#repository({ prompt: ask }).run(command, options) as Promise<R>;
    if (options.dryRun) return work;
    try {
      return await vscode.window.withProgress({ location: { viewId: "planward.plans" } }, () => work);
    } finally {
      this.#stoppedRuns.clear();
      await this.refresh();
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    clearTimeout(this.#timer);
    clearInterval(this.#branchPoll);
    for (const watcher of this.#watchers) watcher.dispose();
  }

  async #read(): Promise<void> {
    this.#isReadQueued = false;
    const began = performance.now();
    let hasRecordChanged = false;
    try {
      const { reader } = this;
      const [status, { archives }, tips] = await Promise.all([
        reader.status(),
        reader.archives(),
        this.#readTips(),
      ]);
      const plans = await this.#withRuns(status.plans.filter((plan) => plan.planState !== "archived"));
      hasRecordChanged = await this.#readRecords(plans);
      [this.status, this.plans, this.archives, this.#tips] = [status, plans, archives, tips];
      this.problems = status.problems.map(explain);
    } catch (error) {
      [this.status, this.plans, this.archives, this.problems] = [undefined, [], [], [explain(error)]];
    }
    this.#pauseMillis = PAUSE_PER_READ * (performance.now() - began);
    if (this.plans.some(({ run }) => run === "running")) this.#refreshIn(POLL_MILLIS);

    // A click on a row is lost while VS Code redraws the view, so that happens only for a change.
    const shown = steadyText([this.status, this.plans, this.archives, this.problems, this.#tips]);
    const change = shown === this.#shown && !hasRecordChanged ? "live" : "all";
    this.#shown = shown;
    this.#changed(change);
    // A watcher misses the first files of a new folder, so the reading goes on until nothing changes.
    if (change === "all") this.#refreshIn(SETTLE_MILLIS);
  }

  #readTips(): Promise<string> {
    return git(this.root, ["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads/"]);
  }

  /** A window that gets the focus reads everything anyway. */
  async #pollBranches(): Promise<void> {
    if (!vscode.window.state.focused) return;
    const tips = await this.#readTips().catch(() => this.#tips);
    if (tips !== this.#tips) this.#refreshIn(SETTLE_MILLIS);
  }

  async #withRuns(rows: PlanRow[]): Promise<Plan[]> {
    const known = this.#stoppedRuns;
    this.#stoppedRuns = new Map();
    const plans = rows.map(async (row): Promise<Plan> => {
      const key = row.gitBranch ? `refs/heads/${row.gitBranch}` : row.name;
      if (row.run !== "interrupted") return { ...row, key };
      const text = JSON.stringify(row);
      const stoppedRun = known.get(text) ?? (await this.#readStoppedRun(key).catch(() => undefined));
      if (stoppedRun) this.#stoppedRuns.set(text, stoppedRun);
      return { ...row, key, stoppedRun };
    });
    return Promise.all(plans);
  }

  async #readStoppedRun(key: string): Promise<StoppedRun> {
    const { outcome, attempts, headline, costUsd } = await this.reader.report(key);
    return { isDead: outcome === null, subject: attempts.at(-1)?.subject, headline, costUsd };
  }

  /** Returns whether one of them has changed. A row that was opened or closed is no change. */
  async #readRecords(plans: Plan[]): Promise<boolean> {
    const keys = new Set(plans.map(({ key }) => key));
    const details = ({ tasks, checks, breaker }: PlanReport) => steadyText([tasks, checks, breaker]);
    const again = [...this.#records].map(async ([key, before]) => {
      // A record that cannot be read is dropped. Its row then reads it itself, and shows the error.
      const record = keys.has(key) && (await this.reader.show(key).catch(() => undefined));
      if (record && this.#records.has(key)) this.#records.set(key, record);
      else this.#records.delete(key);
      return !record || details(record) !== details(before);
    });
    return (await Promise.all(again)).includes(true);
  }

  /** It works at the root, since a change of branch may take the open folder away. */
  #repository(options: RunOptions): Repository {
    const [branches, local] = [this.settings.get<string[]>("branches"), this.settings.get<boolean>("local")];
    return new Repository(this.root, { branches, local, ...options });
  }

  #refreshIn(millis: number): void {
    if (this.#timer || this.#isDisposed) return;
    const refresh = () => {
      this.#timer = undefined;
      this.refresh();
    };
    this.#timer = setTimeout(refresh, Math.max(millis, this.#pauseMillis));
  }

  #watch(folder: string, pattern: string): vscode.FileSystemWatcher {
    const base = vscode.Uri.file(folder);
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(base, pattern));
    for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
      on(({ path }) => NOT_PLANS.test(path.slice(base.path.length)) || this.#refreshIn(SETTLE_MILLIS));
    }
    return watcher;
  }
}

/** JSON, without what changes from one moment to the next. */
function steadyText(value: unknown): string {
  return JSON.stringify(value, (key, part) => (LIVE_KEYS.has(key) ? undefined : part));
}
