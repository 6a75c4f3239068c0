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

  show(plan: string): Promise<PlanReport> {
    return this.#reader().show(plan);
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
      this.plans = status.plans.filter((plan) => plan.planState !== "archived");
      this.archives = archives;
      this.problems = status.problems.map(explain);
    } catch (error) {
      [this.plans, this.archives, this.problems] = [[], [], [explain(error)]];
    }
    this.#changed();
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
