/** The repositories that the workspace's folders are in, each once. */

import * as vscode from "vscode";
import { locate } from "./git.js";
import { type Change, Project } from "./project.js";
import { explain } from "./words.js";

export class Projects implements vscode.Disposable {
  /** In the order of their first folders. */
  all: Project[] = [];
  /** Why git could not say whether a folder is in a repository. */
  problems: string[] = [];
  /** Whether every folder has been read once. */
  isLoaded = false;
  readonly #changed = new vscode.EventEmitter<Change>();
  readonly onDidChange = this.#changed.event;
  #scanning = Promise.resolve();

  at(root: unknown): Project | undefined {
    return this.all.find((project) => project.root === root);
  }

  /** Follows the workspace's folders, and reads each repository again. */
  scan(): Promise<void> {
    this.#scanning = this.#scanning.then(() => this.#scan());
    return this.#scanning;
  }

  async #scan(): Promise<void> {
    const byGitFolder = new Map<string, Project>();
    const problems: string[] = [];
    for (const folder of vscode.workspace.workspaceFolders ?? []) {
      const location = await locate(folder.uri.fsPath).catch((error) => void problems.push(explain(error)));
      if (!location || byGitFolder.has(location.gitFolder)) continue;
      const known = this.all.find((project) => project.root === location.root && project.folder === folder);
      byGitFolder.set(
        location.gitFolder,
        known ?? new Project(folder, location, (change) => this.#changed.fire(change)),
      );
    }
    const all = [...byGitFolder.values()];
    const gone = this.all.filter((project) => !all.includes(project));
    for (const project of gone) project.dispose();
    const isNews = !this.isLoaded || gone.length > 0 || `${problems}` !== `${this.problems}`;
    [this.all, this.problems] = [all, problems];
    await Promise.all(all.map((project) => project.refresh()));
    this.isLoaded = true;
    if (isNews) this.#changed.fire("all");
  }

  dispose(): void {
    for (const project of this.all) project.dispose();
    this.#changed.dispose();
  }
}
