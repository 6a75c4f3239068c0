import { readFile } from "node:fs/promises";
import { load } from "planward-wasm/manual";
import * as vscode from "vscode";
import { announce } from "./announcements.js";
import { registerCommands } from "./commands.js";
import { provideDocuments } from "./documents.js";
import { Projects } from "./projects.js";
import { showStatusBar } from "./status-bar.js";
import { Tree } from "./tree.js";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  await load(await readFile(context.asAbsolutePath("dist/planward.wasm")));
  const projects = new Projects();
  const tree = new Tree(projects);
  const newRepositories = vscode.workspace.createFileSystemWatcher("**/.git/HEAD", false, true, true);
  context.subscriptions.push(
    projects,
    tree,
    newRepositories,
    showStatusBar(projects),
    provideDocuments(projects),
    announce(projects, context.workspaceState),
    registerCommands(projects, tree),
    newRepositories.onDidCreate(() => projects.scan()),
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
