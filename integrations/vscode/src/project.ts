/** One folder's repository, and what was last read from it. */

import type { Archive, PlanReport, PlanRow } from "planward-wasm/manual";
import { Repository, type RunOptions } from "planward-wasm/repository";
import * as vscode from "vscode";
import { ask } from "./dialogs.js";
import { explain } from "./words.js";

const IN_GIT_FOLDER = "{HEAD,packed-refs,refs/**,reftable/*,worktrees/*/HEAD,planward/plans/**}";
const IN_WORKTREE = "**/{planward.toml,*.md,status.json,tasks.json,prd.json}";
/** One command changes several files. */
const SETTLE_MILLIS = 300;

export class Project implements vscode.Disposable {
  /** Those that are not archived. */
  plans: PlanRow[] = [];
  archives: Archive[] = [];
  problems: string[] = [];
  readonly #changed: () => void;
  readonly #watchers: vscode.FileSystemWatcher[];
  /** The records that have been asked for. They are read again with the rest. */
  #records = new Map<string, PlanReport>();
  #shown = "";
  #timer: NodeJS.Timeout | undefined;
  #reading = Promise.resolve();
  #isReadQueued = false;

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    gitFolder: vscode.Uri,
    changed: () => void,
  ) {
    this.#changed = changed;
    this.#watchers = [this.#watch(gitFolder, IN_GIT_FOLDER), this.#watch(folder.uri, IN_WORKTREE)];
  }

  /** Reads everything again. Calls during a read share the one that follows it. */
  refresh(): Promise<void> {
    if (!this.#isReadQueued) {
      this.#isReadQueued = true;
      this.#reading = this.#reading.then(() => this.#read());
    }
    return this.#reading;
  }

  async show(plan: string): Promise<PlanReport> {
    const record = this.#records.get(plan) ?? (await this.#reader().show(plan));
    this.#records.set(plan, record);
    return record;
  }

  /** The only way to a repository that may be written to. */
  async change<T>(work: (repository: Repository) => Promise<T>): Promise<T> {
    if (!vscode.workspace.isTrusted) throw new Error("Trust this workspace to change its plans.");
    const repository = this.#repository({ prompt: ask });
    try {
      return await vscode.window.withProgress({ location: { viewId: "planward.plans" } }, () =>
        work(repository),
      );
    } finally {
      await this.refresh();
    }
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const watcher of this.#watchers) watcher.dispose();
  }

  async #read(): Promise<void> {
    this.#isReadQueued = false;
    try {
      const repository = this.#reader();
      const [status, { archives }] = await Promise.all([repository.status(), repository.archives()]);
      const plans = status.plans.filter((plan) => plan.planState !== "archived");
      const wanted = plans.filter(({ name }) => this.#records.has(name));
      const read = await Promise.allSettled(wanted.map(({ name }) => repository.show(name)));
      const records = read.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
      this.#records = new Map(records.map((record) => [record.name, record]));
      this.plans = plans;
      this.archives = archives;
      this.problems = status.problems.map(explain);
    } catch (error) {
      [this.plans, this.archives, this.problems] = [[], [], [explain(error)]];
    }
    // A click on a row is lost while VS Code redraws the view, so that happens only for a change.
    const details = [...this.#records.values()].map(({ tasks, failureInfo, breaker }) => [
      tasks,
      failureInfo,
      breaker,
    ]);
    const shown = JSON.stringify([this.plans, this.archives, this.problems, details]);
    if (shown !== this.#shown) this.#changed();
    this.#shown = shown;
  }

  /** Reading happens unasked, so it never calls the remote. */
  #reader(): Repository {
    return this.#repository({ local: true });
  }

  #repository(options: RunOptions): Repository {
    const settings = vscode.workspace.getConfiguration("planward", this.folder);
    const [branches, local] = [settings.get<string[]>("branches"), settings.get<boolean>("local")];
    return new Repository(this.folder.uri.fsPath, { branches, local, ...options });
  }

  #watch(base: vscode.Uri, pattern: string): vscode.FileSystemWatcher {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(base, pattern));
    const refreshSoon = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.refresh(), SETTLE_MILLIS);
    };
    for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) on(refreshSoon);
    return watcher;
  }
}
