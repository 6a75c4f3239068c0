import { readFile } from "node:fs/promises";
import { load } from "planward-wasm/manual";
import * as vscode from "vscode";
import { registerCommands } from "./commands.js";
import { announceFailures } from "./failures.js";
import { Projects } from "./projects.js";
import { showStatusBar } from "./status-bar.js";
import { showTree } from "./tree.js";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  await load(await readFile(context.asAbsolutePath("dist/planward.wasm")));
  const projects = new Projects();
  context.subscriptions.push(
    projects,
    showTree(projects),
    showStatusBar(projects),
    announceFailures(projects, context.workspaceState),
    registerCommands(projects),
    vscode.workspace.onDidChangeWorkspaceFolders(() => projects.scan()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => projects.scan()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("planward") && projects.scan(),
    ),
    // Idle days grow with no file changing.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && projects.scan()),
  );
  await projects.scan();
}
