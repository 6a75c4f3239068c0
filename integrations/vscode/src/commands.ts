/** A command gets its row from the view. From the palette, it asks for one. */

import type { Event, PlanRow } from "planward-wasm/manual";
import * as vscode from "vscode";
import { apply, recover } from "./actions.js";
import { cleanUp } from "./cleanup.js";
import { ask, pick, reporting, tell } from "./dialogs.js";
import { ArchiveNode, PlanNode } from "./nodes.js";
import type { Project } from "./project.js";
import type { Projects } from "./projects.js";

/** The event that each command applies to a plan. With none, it was cancelled. */
const EVENTS: Record<string, (plan: PlanRow) => Event | Promise<Event | null | undefined>> = {
  choose: async ({ name, next }) => (await choose(`What next for plan ${name}?`, next))?.event,
  archive: async ({ name }) => {
    const reason = await ask({
      type: "text",
      question: `Why is plan ${name} archived? This may stay empty.`,
    });
    return reason === undefined ? undefined : { type: "archive", reason: reason || null };
  },
  abandon: () => ({ type: "abandon" }),
  salvage: () => ({ type: "abandon", disposition: "salvage" }),
  pin: () => ({ type: "pin" }),
  unpin: () => ({ type: "unpin" }),
};

export function registerCommands(projects: Projects): vscode.Disposable {
  async function chooseProject(): Promise<Project | undefined> {
    if (projects.all.length === 1) return projects.all[0];
    const items = projects.all.map((project) => ({ label: project.folder.name, project }));
    return (await choose("Which folder?", items))?.project;
  }

  async function chooseRow<Row extends vscode.TreeItem>(title: string, rows: (project: Project) => Row[]) {
    const project = await chooseProject();
    if (!project) return undefined;
    const items = rows(project).map((row) => ({
      label: `${row.label}`,
      description: `${row.description}`,
      row,
    }));
    return (await choose(title, items))?.row;
  }

  const planCommands = Object.entries(EVENTS).map(([name, eventFor]) =>
    register(name, async (clicked) => {
      const row = clicked instanceof PlanNode ? clicked : await chooseRow("Which plan?", planRows);
      const event = row && (await eventFor(row.plan));
      if (event) await apply(row.project, row.plan.name, event);
    }),
  );
  return vscode.Disposable.from(
    ...planCommands,
    register("recover", async (clicked) => {
      const row = clicked instanceof ArchiveNode ? clicked : await chooseRow("Which archive?", archiveRows);
      if (row) await recover(row.project, row.archive.tag ?? row.archive.plan);
    }),
    register("cleanup", async () => {
      const project = await chooseProject();
      if (project) await cleanUp(project);
    }),
    register("refresh", () => projects.scan()),
  );
}

function register(name: string, command: (clicked: unknown) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(`planward.${name}`, (clicked) => reporting(command(clicked)));
}

function planRows(project: Project): PlanNode[] {
  return project.plans.map((plan) => new PlanNode(project, plan));
}

function archiveRows(project: Project): ArchiveNode[] {
  return project.archives.map((archive) => new ArchiveNode(project, archive));
}

async function choose<Item extends vscode.QuickPickItem>(
  title: string,
  items: Item[],
): Promise<Item | undefined> {
  if (items.length > 0) return pick(title, items);
  tell("info", `${title} There is nothing to choose from.`);
  return undefined;
}
