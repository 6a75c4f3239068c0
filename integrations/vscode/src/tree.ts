/** The Plans view. */

import * as vscode from "vscode";
import { needsPerson } from "./plan.js";
import type { Projects } from "./projects.js";
import { folderRow, projectRows } from "./rows/groups.js";
import { ArchiveRow, LiveRow, PlanRow } from "./rows/plans.js";
import { attach, problemRow, type Row } from "./rows/row.js";

export class Tree implements vscode.Disposable {
  readonly #projects: Projects;
  readonly #changed = new vscode.EventEmitter<Row | undefined>();
  readonly #view: vscode.TreeView<Row>;
  readonly #listener: vscode.Disposable;
  /** By id. */
  readonly #liveRows = new Map<string | undefined, LiveRow>();

  constructor(projects: Projects) {
    this.#projects = projects;
    const treeDataProvider: vscode.TreeDataProvider<Row> = {
      onDidChangeTreeData: this.#changed.event,
      getChildren: (row) => this.#children(row),
      getParent: (row) => row.parent,
      getTreeItem: (row) => row,
    };
    this.#view = vscode.window.createTreeView("planward.plans", { treeDataProvider });
    this.#view.onDidCollapseElement(({ element }) => {
      if (element instanceof PlanRow) element.project.unfollow(element.plan);
    });
    this.#listener = projects.onDidChange((change) =>
      change === "all" ? this.#redraw() : this.#redrawLive(),
    );
  }

  /** The row of every plan and archive, open or not. */
  async entries(under?: Row): Promise<(PlanRow | ArchiveRow)[]> {
    const rows = (await this.#children(under)).map((row) =>
      row instanceof PlanRow || row instanceof ArchiveRow ? [row] : this.entries(row),
    );
    return (await Promise.all(rows)).flat();
  }

  async reveal(row: Row): Promise<void> {
    await this.#view.reveal(row, { focus: true, expand: true });
  }

  dispose(): void {
    for (const part of [this.#listener, this.#view, this.#changed]) part.dispose();
  }

  async #children(parent: Row | undefined): Promise<Row[]> {
    const { all, problems } = this.#projects;
    const roots = () => [
      ...problems.map(problemRow),
      ...all.flatMap<Row>(all.length > 1 ? folderRow : projectRows),
    ];
    const rows = parent ? await parent.children() : attach(roots());
    for (const row of rows) if (row instanceof LiveRow) this.#liveRows.set(row.id, row);
    return rows;
  }

  #redraw(): void {
    const { all, isLoaded } = this.#projects;
    const value = all.flatMap(({ plans }) => plans).filter(needsPerson).length;
    this.#view.badge = value > 0 ? { value, tooltip: "Plans that need a decision" } : undefined;
    // package.json picks by `planward.found` what the view says when it has no rows, or has yet to draw them.
    const hasPlans = all.some(({ plans }) => plans.length > 0);
    const state = !isLoaded || hasPlans ? undefined : all.length > 0 ? "repository" : "none";
    vscode.commands.executeCommand("setContext", "planward.found", state);
    this.#liveRows.clear();
    this.#changed.fire(undefined);
  }

  #redrawLive(): void {
    for (const row of this.#liveRows.values()) if (row.update()) this.#changed.fire(row);
  }
}
