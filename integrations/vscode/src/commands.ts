/** A command gets its row from the view. From the palette, it asks for one. */

import { basename } from "node:path";
import * as vscode from "vscode";
import { abandon, apply, archive, recover, salvage } from "./actions.js";
import { answer, chooseNext } from "./choices.js";
import { cleanUp } from "./cleanup.js";
import { pick, reportErrors } from "./dialogs.js";
import { showErrors } from "./errors.js";
import { adopt, chooseFile } from "./first-use.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";
import type { Projects } from "./projects.js";
import { ArchiveRow, PlanRow } from "./rows/plans.js";
import { Row } from "./rows/row.js";
import { resume, sendMessage, start, stop } from "./runs.js";
import type { Tree } from "./tree.js";
import { joinFacts } from "./words.js";
import { openChanges, openPlanFile, openReport, type Work } from "./work.js";

/** Each command, with a pattern for a row's `contextValue`. The palette offers only the plans that match it. */
const FOR_PLANS: Record<string, [RegExp, (project: Project, plan: Plan) => Promise<void>]> = {
  choose: [/choices|stopped|asking/, chooseNext],
  showErrors: [/errors/, showErrors],
  run: [/runnable/, start],
  resume: [/runnable|stopped/, resume],
  stop: [/running|stopped/, stop],
  send: [/plan/, sendMessage],
  answer: [/asking/, answer],
  archive: [/plan/, archive],
  abandon: [/plan/, abandon],
  salvage: [/plan/, salvage],
  pin: [/loose/, (project, plan) => apply(project, plan, { type: "pin" })],
  unpin: [/pinned/, (project, plan) => apply(project, plan, { type: "unpin" })],
};

const FOR_PLANS_AND_ARCHIVES: Record<string, [RegExp, (work: Work) => Promise<void>]> = {
  openChanges: [/plan|archive/, openChanges],
  openPlanFile: [/plan|archive/, openPlanFile],
  openReport: [/plan|recorded/, openReport],
};

const FOR_PROJECTS: Record<string, (project: Project) => Promise<void>> = {
  cleanup: cleanUp,
  init: adopt,
  add: chooseFile,
};

export function registerCommands(projects: Projects, tree: Tree): vscode.Disposable {
  async function chooseProject(): Promise<Project> {
    const [only, ...others] = projects.all;
    if (only && others.length === 0) return only;
    const items = projects.all.map((project) => ({ label: basename(project.root), project }));
    return (await pick("Which repository?", items)).project;
  }

  async function chooseRow(clicked: unknown, traits: RegExp, title = "Which plan?") {
    if (clicked instanceof PlanRow || clicked instanceof ArchiveRow) return clicked;
    const rows = await tree.entries();
    // A link in a notification passes its plan's repository and key.
    const { root, key } = (clicked ?? {}) as { root?: string; key?: string };
    const linked = rows.find((row) => row.project.root === root && row.key === key);
    const items = rows
      .filter(({ contextValue = "" }) => traits.test(contextValue))
      .map((row) => {
        const folder = projects.all.length > 1 && basename(row.project.root);
        return {
          label: row.work.name,
          description: joinFacts(folder, `${row.parent?.label}`, `${row.description}`),
          row,
        };
      });
    return linked ?? (await pick(title, items)).row;
  }

  return vscode.Disposable.from(
    ...Object.entries(FOR_PLANS).map(([name, [traits, act]]) =>
      register(name, async (clicked) => {
        const row = await chooseRow(clicked, traits);
        if (row instanceof PlanRow) await act(row.project, row.plan);
      }),
    ),
    ...Object.entries(FOR_PLANS_AND_ARCHIVES).map(([name, [traits, act]]) =>
      register(name, async (clicked) => act((await chooseRow(clicked, traits)).work)),
    ),
    ...Object.entries(FOR_PROJECTS).map(([name, act]) =>
      register(name, async () => act(await chooseProject())),
    ),
    register("recover", async (clicked) => {
      const row = await chooseRow(clicked, /archive/, "Which archive?");
      if (row instanceof ArchiveRow) await recover(row.project, row.archive);
    }),
    register("find", async () =>
      tree.reveal(await chooseRow(undefined, /plan|archive/, "Find a plan or an archive.")),
    ),
    register("open", async (clicked) => clicked instanceof Row && clicked.open?.()),
    register("refresh", () => projects.scan()),
  );
}

function register(name: string, command: (clicked: unknown) => Promise<unknown>): vscode.Disposable {
  return vscode.commands.registerCommand(`planward.${name}`, (clicked) => reportErrors(command(clicked)));
}
