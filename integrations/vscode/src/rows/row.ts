/** What every row of the Plans view has. */

import * as vscode from "vscode";
import { explain } from "../words.js";

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

export class Row extends vscode.TreeItem {
  parent: Row | undefined;
  /** Tells it from its siblings, so that it stays open or closed across a refresh. */
  key: string;
  /** What a click does. */
  open: (() => PromiseLike<unknown>) | undefined;
  #list: () => Row[] | Promise<Row[]> = () => [];

  constructor(label: string, fields: Partial<Row> = {}) {
    super(label);
    this.key = label;
    Object.assign(this, fields);
    if (this.open) this.command = { title: "Open", command: "planward.open", arguments: [this] };
  }

  withChildren(list: () => Row[] | Promise<Row[]>, { isOpen }: { isOpen: boolean }): this {
    this.collapsibleState = isOpen ? Expanded : Collapsed;
    this.#list = list;
    return this;
  }

  async children(): Promise<Row[]> {
    try {
      return attach(await this.#list(), this);
    } catch (error) {
      return attach([problemRow(explain(error))], this);
    }
  }
}

/** Gives each row its parent and its id. */
export function attach(rows: Row[], parent?: Row): Row[] {
  const seen = new Map<string, number>();
  for (const row of rows) {
    const number = (seen.get(row.key) ?? 0) + 1;
    seen.set(row.key, number);
    Object.assign(row, { parent, id: `${parent?.id ?? ""}/${number} ${row.key}` });
  }
  return rows;
}

export function icon(id: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(`charts.${colour}`) : undefined);
}

export function problemRow(text: string): Row {
  return new Row(text, { iconPath: icon("warning", "yellow"), tooltip: text });
}
