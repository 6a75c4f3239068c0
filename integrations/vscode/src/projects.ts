/** The workspace's folders that are in a git repository. */

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { Project } from "./project.js";

export class Projects implements vscode.Disposable {
  readonly #byFolder = new Map<vscode.WorkspaceFolder, Project>();
  readonly #changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;

  get all(): Project[] {
    return [...this.#byFolder.values()].sort((a, b) => a.folder.index - b.folder.index);
  }

  /** Follows the workspace's folders, and reads each again. */
  async scan(): Promise<void> {
    const folders = vscode.workspace.workspaceFolders ?? [];
    for (const [folder, project] of this.#byFolder) {
      if (folders.includes(folder)) continue;
      project.dispose();
      this.#byFolder.delete(folder);
      this.#changed.fire();
    }
    await Promise.all(folders.map((folder) => this.#open(folder)));
    await Promise.all(this.all.map((project) => project.refresh()));
  }

  async #open(folder: vscode.WorkspaceFolder): Promise<void> {
    if (this.#byFolder.has(folder)) return;
    const gitFolder = await commonGitFolder(folder);
    // Another scan may have come first.
    if (!gitFolder || this.#byFolder.has(folder)) return;
    this.#byFolder.set(folder, new Project(folder, gitFolder, () => this.#changed.fire()));
  }

  dispose(): void {
    for (const project of this.all) project.dispose();
    this.#changed.dispose();
  }
}

function commonGitFolder(folder: vscode.WorkspaceFolder): Promise<vscode.Uri | undefined> {
  const question = ["rev-parse", "--path-format=absolute", "--git-common-dir"];
  return promisify(execFile)("git", question, { cwd: folder.uri.fsPath }).then(
    ({ stdout }) => vscode.Uri.file(stdout.replace(/\n$/, "")),
    () => undefined,
  );
}
