/** Making plans of what `status` finds. */

import { join } from "node:path";
import type { InitReport } from "planward-wasm/manual";
import * as vscode from "vscode";
import { change, hasCode, showOutcome } from "./change.js";
import { tell } from "./dialogs.js";
import type { Project } from "./project.js";

const SETTINGS_FILE = "planward.toml";

/** Writes the project's settings. With no `branches`, all the agents' branches that are found become plans. */
export async function adopt(project: Project, pattern?: string, branches?: string[]): Promise<void> {
  const file = vscode.Uri.file(join(project.root, SETTINGS_FILE));
  const open = { title: `Open ${SETTINGS_FILE}`, press: () => vscode.window.showTextDocument(file) };
  try {
    const { isWritten } = await project.run<InitReport>({ type: "init" }, { branches });
    if (isWritten)
      tell("info", `Wrote ${SETTINGS_FILE}. Commit it, so that it counts on every branch.`, [open]);
  } catch (error) {
    if (!hasCode(error, "name_taken")) throw error;
    const edit = pattern
      ? `Add "${pattern}" to its list of branches, beside the plans' own.`
      : "Edit that one.";
    const isHere = await vscode.workspace.fs.stat(file).then(Boolean, () => false);
    tell(
      "info",
      `${isHere ? "This project" : "The base branch"} has a ${SETTINGS_FILE}. ${edit}`,
      isHere ? [open] : [],
    );
  }
}

export async function addFile(project: Project, file: string): Promise<void> {
  showOutcome(await change(project, { type: "add", file }));
}

export async function chooseFile(project: Project): Promise<void> {
  const defaultUri = vscode.Uri.file(project.root);
  const [file] = (await vscode.window.showOpenDialog({ title: "Add a plan file", defaultUri })) ?? [];
  if (file) await addFile(project, file.fsPath);
}
