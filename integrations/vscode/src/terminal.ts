/** The `planward` command, in a terminal. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { tell } from "./dialogs.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";

const INSTALL = "cargo install --locked --path cli";
/** Words that no shell needs quoted. */
const PLAIN = /^[\w./=-]+$/;

/** Resolves to whether the command is installed. If not, it says how to install it. */
export async function openTerminal(
  project: Project,
  plan: Plan,
  verb: string,
  options: string[],
  { execute }: { execute: boolean },
): Promise<boolean> {
  const program = project.settings.get<string>("command") || "planward";
  if (!(await isInstalled(program))) return false;
  const isUnique = project.plans.filter(({ name }) => name === plan.name).length === 1;
  const isUsable = isUnique && PLAIN.test(plan.name) && !plan.name.startsWith("-");
  const name = isUsable ? plan.name : (await project.reader.show(plan.key)).id;
  const branches = project.settings.get<string[]>("branches", []).map((pattern) => `--branches=${pattern}`);
  const local = project.settings.get<boolean>("local") ? ["--local"] : [];
  const words = [program, verb, name, ...branches, ...local, ...options];

  const terminal = vscode.window.createTerminal({ name: `Plan ${plan.name}`, cwd: project.root });
  terminal.show();
  terminal.sendText(words.map(quote).join(" "), execute);
  return true;
}

async function isInstalled(program: string): Promise<boolean> {
  try {
    await promisify(execFile)(program, ["--version"]);
    return true;
  } catch {
    const openSetting = () =>
      vscode.commands.executeCommand("workbench.action.openSettings", "planward.command");
    const text = `Runs need the planward command, and "${program}" cannot be started. Install it with "${INSTALL}" in a clone of planward.`;
    tell("warning", text, [
      { title: "Copy That Command", press: () => vscode.env.clipboard.writeText(INSTALL) },
      { title: "Set Its Path", press: openSetting },
    ]);
    return false;
  }
}

/** A control character would act as a key, even between quotes. */
function quote(word: string): string {
  return PLAIN.test(word) ? word : `'${word.replace(/\p{Cc}/gu, "").replace(/['\\]/g, "'\\$&'")}'`;
}
