/** The cleanup preview, with a tick box for each thing that is due, and the list of what was done. */

import type { CleanupAction, CleanupItem, CleanupReport } from "planward-wasm/manual";
import { change, dryRun } from "./change.js";
import { type Button, pickMany, tell } from "./dialogs.js";
import { openText } from "./documents.js";
import type { Project } from "./project.js";

const NOTICES = "Notices for the outbox";
const HELD = "Held";

/** Each action's verb in the preview, and its heading in the summary. An action with no verb changes nothing. */
const ACTIONS: Record<CleanupAction, { verb?: string; heading?: string }> = {
  archive: { verb: "Archive", heading: "Archived" },
  expire: { verb: "Turn into a backup", heading: "Turned into backups" },
  delete: { verb: "Delete for good", heading: "Deleted" },
  trash: { verb: "Move to the trash", heading: "Moved to the trash" },
  stash: { verb: "Stash uncommitted work", heading: "Stashed" },
  finalWarn: { verb: "Warn a last time", heading: NOTICES },
  warn: { verb: "Mark as stale", heading: NOTICES },
  notice: { verb: "Note as inactive", heading: NOTICES },
  remind: { verb: "Remind of uncommitted work", heading: NOTICES },
  hold: { heading: HELD },
  report: { heading: "Left for you" },
  none: {},
};

export async function cleanUp(project: Project): Promise<void> {
  const command = { type: "cleanup", worktrees: true } as const;
  const listed = await dryRun<CleanupReport>(project, command);
  const due = listed.items.filter(changesSomething);
  const held = listed.items.filter((item) => !changesSomething(item));
  if (due.length === 0) return summarise(project, "Nothing can be cleaned up now.", held, listed.warnings);

  const boxes = due.map((item) => ({
    label: `${ACTIONS[item.action].verb}: ${subject(item)}`,
    detail: item.reason,
    // A worktree goes only if a person asks for that.
    picked: item.kind !== "worktree",
    item,
  }));
  const only = (await pickMany("Clean up", "Untick what should stay as it is", boxes)).map(
    ({ item }) => item,
  );
  if (only.length === 0) return;

  // The core holds an item that has changed since it was listed.
  const { report, undo } = await change<CleanupReport>(project, { ...command, confirm: true, only });
  const agreed = new Set(only.map(identity));
  const tried = report.items.filter((item) => changesSomething(item) || agreed.has(identity(item)));
  const stillHeld = held.filter((item) => !tried.some((other) => identity(other) === identity(item)));
  const buttons = tried.some(changesSomething) ? [undo] : [];
  summarise(project, "Cleanup is over.", [...tried, ...stillHeld], report.warnings, buttons);
}

function summarise(
  project: Project,
  result: string,
  items: CleanupItem[],
  warnings: string[],
  more: Button[] = [],
) {
  const lists = new Map<string, string[]>();
  for (const { heading } of Object.values(ACTIONS)) {
    const members = items.filter(({ action }) => ACTIONS[action].heading === heading);
    if (heading && members.length > 0)
      lists.set(
        heading,
        members.map((item) => `${subject(item)}\n    ${item.reason}`),
      );
  }
  if (warnings.length > 0) lists.set("Warnings", warnings);
  const counts = [...lists].map(([heading, { length }]) => `${heading}: ${length}.`);
  const text = [...lists].map(([heading, members]) => `${heading}\n\n- ${members.join("\n- ")}\n`).join("\n");
  const open = async () => {
    // Pressing a button closes the notification. Undo is offered again, for after the list has been read.
    if (more.length > 0) tell("info", result, more);
    await openText(project, "Cleanup.txt", text);
  };
  const show = { title: "Show the List", press: open };
  const severity = lists.has(HELD) || warnings.length > 0 ? "warning" : "info";
  tell(severity, [result, ...counts].join(" "), lists.size > 0 ? [show, ...more] : more);
}

function changesSomething(item: CleanupItem): boolean {
  return ACTIONS[item.action].verb !== undefined;
}

function identity(item: CleanupItem): string {
  return `${item.kind} ${subject(item)}`;
}

function subject({ kind, plan, tag, path }: CleanupItem): string {
  if (kind === "worktree") return `the worktree ${path}`;
  return kind === "plan" || kind === "work" ? plan : (tag ?? path ?? plan);
}
