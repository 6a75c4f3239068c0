/** Opening what a plan or an archive holds: its changes, its plan file and its report. */

import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import * as vscode from "vscode";
import { tell } from "./dialogs.js";
import { blobUri } from "./documents.js";
import { lines } from "./git.js";
import { type FileChange, files, ownRange, type Range } from "./history.js";
import type { Project } from "./project.js";

/** What a plan and an archive have in common. */
export interface Work {
  project: Project;
  name: string;
  /** Names its record in commands. */
  key: string;
  /** Its branch or its commit, if it has one. */
  revision: string | null;
  /** Whether its files are the worktree's. */
  isHere: boolean;
}

export async function rangeOf({ project, revision }: Work): Promise<Range | undefined> {
  const base = project.status?.base;
  return base && revision ? ownRange(project.root, base, revision) : undefined;
}

export async function openChanges(work: Work): Promise<void> {
  const range = await rangeOf(work);
  if (range) await openRange(work.project, `Changes of ${work.name}`, range);
  else tell("info", `Plan ${work.name} has no commits that git can tell from the base's.`);
}

export async function openRange(project: Project, title: string, range: Range): Promise<void> {
  const all = (await files(project.root, range)).map(({ path, before, after }) => {
    const side = (object: string) => (object ? blobUri(project, path, object) : undefined);
    return [blobUri(project, path, after), side(before), side(after)];
  });
  await vscode.commands.executeCommand("vscode.changes", title, all);
}

export function diffCommand(
  project: Project,
  { path, before, after }: FileChange,
  of: string,
): vscode.Command {
  const sides = [blobUri(project, path, before), blobUri(project, path, after)];
  return {
    title: "Open Changes",
    command: "vscode.diff",
    arguments: [...sides, `${basename(path)} (${of})`],
  };
}

export async function openPlanFile({ project, name, key, revision, isHere }: Work): Promise<void> {
  const path = (await project.reader.show(key)).planFile?.path;
  if (!path) return tell("info", `Plan ${name} has no plan file.`);
  const inGit = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}:${path}`];
  const [object] = revision && !isHere ? await lines(project.root, inGit).catch(() => []) : [];
  const onDisk = resolve(project.root, path);
  if (!object && !existsSync(onDisk))
    return tell("warning", `${path} is neither here nor in a commit of plan ${name}.`);
  await vscode.window.showTextDocument(object ? blobUri(project, path, object) : vscode.Uri.file(onDisk));
}

/** The report has no script and loads nothing, so its panel is allowed neither. */
export async function openReport({ project, name, key }: Work): Promise<void> {
  const { document } = await project.reader.report(key, { format: "html" });
  const options = { enableFindWidget: true, localResourceRoots: [] };
  const panel = vscode.window.createWebviewPanel(
    "planward.report",
    `Report of ${name}`,
    vscode.ViewColumn.Active,
    options,
  );
  panel.webview.html = document ?? "";
}
