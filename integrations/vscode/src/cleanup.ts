/** The cleanup preview: a tick box for each thing that is due. */

import type { CleanupAction, CleanupItem } from "planward-wasm/manual";
import * as vscode from "vscode";
import { tell } from "./dialogs.js";
import type { Project } from "./project.js";
import { count } from "./words.js";

/** An action with no verb changes nothing. */
const VERBS: Record<CleanupAction, string | undefined> = {
  archive: "Archive",
  expire: "Turn into a backup",
  delete: "Delete for good",
  trash: "Move to the trash",
  stash: "Stash uncommitted work",
  finalWarn: "Warn a last time",
  warn: "Mark as stale",
  notice: "Note as inactive",
  remind: "Remind of uncommitted work",
  hold: undefined,
  report: undefined,
  none: undefined,
};

export async function cleanUp(project: Project): Promise<void> {
  const listed = await sweep(project);
  const due = listed.filter(changesSomething);
  const held = listed.filter(({ action }) => action === "hold" || action === "report");
  if (due.length === 0) return summarise("Nothing can be cleaned up now.", held);

  const boxes = due.map((item) => ({
    label: `${VERBS[item.action]}: ${subject(item)}`,
    detail: item.reason,
    picked: true,
    item,
  }));
  const options = {
    title: "Clean up",
    placeHolder: "Untick what should stay as it is",
    ignoreFocusOut: true,
  };
  const ticked = await vscode.window.showQuickPick(boxes, { ...options, canPickMany: true });
  if (!ticked?.length) return;

  const agreed = ticked.map(({ item }) => item);
  const items = await sweep(project, agreed);
  const wasAgreed = new Set(agreed.map(identity));
  const refused = items.filter((item) => item.action === "hold" && wasAgreed.has(identity(item)));
  summarise(`Cleaned up ${count(items.filter(changesSomething).length, "item")}.`, [...held, ...refused]);
}

/** Lists, or carries out `only`. The core holds an item that has changed since it was listed. */
async function sweep(project: Project, only?: CleanupItem[]): Promise<CleanupItem[]> {
  const report = await project.change((repository) =>
    repository.run({ type: "cleanup", confirm: only !== undefined, only }),
  );
  if (!only) for (const warning of report.warnings) tell("warning", warning);
  return report.type === "cleanup" ? report.items : [];
}

function summarise(result: string, held: CleanupItem[]): void {
  const reasons = held.map((item) => `${subject(item)}: ${item.reason}`);
  tell(held.length > 0 ? "warning" : "info", [result, ...reasons].join(" "));
}

function changesSomething(item: CleanupItem): boolean {
  return VERBS[item.action] !== undefined;
}

function identity(item: CleanupItem): string {
  return `${item.kind} ${subject(item)}`;
}

function subject({ kind, plan, tag, path }: CleanupItem): string {
  return kind === "plan" || kind === "work" ? plan : (tag ?? path ?? plan);
}
