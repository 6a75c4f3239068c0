/** Running a command that writes: its dry run shows what a person must be asked first. */

import { realpath } from "node:fs/promises";
import { basename, sep } from "node:path";
import type { ChangeReport, Command, ErrorCode, Report, Step, UndoReport } from "planward-wasm/manual";
import type { RunOptions } from "planward-wasm/repository";
import * as vscode from "vscode";
import { type Button, confirm, tell, withProgressIfSlow } from "./dialogs.js";
import type { Project } from "./project.js";
import { explain } from "./words.js";

const LEAVE_REMOTE = "Leave the Remote Alone";

export interface Done<R> {
  report: R;
  undo: Button;
}

export async function change<R extends Report = ChangeReport>(
  project: Project,
  command: Command,
  given: RunOptions = {},
): Promise<Done<R>> {
  let { steps, options } = await preview(project, command, given);
  if (await choosesToKeepRemote(steps)) options = { ...options, local: true };
  await saveEditors(project, steps);
  const now = new Date();
  const report = await project.run<R>(command, { ...options, now });
  return { report, undo: { title: "Undo", press: () => undo(project, now) } };
}

export function showOutcome({ report, undo }: Done<ChangeReport>, ...more: Button[]): void {
  const text = [...report.outcome, ...report.warnings].join(" ");
  tell(report.warnings.length > 0 ? "warning" : "info", text, [...more, undo]);
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return (error as { code?: string }).code === code;
}

export function dryRun<R extends Report>(project: Project, command: Command, options: RunOptions = {}) {
  const work = project.run<R>(command, { ...options, dryRun: true });
  return withProgressIfSlow("Asking git. A remote that does not answer can take a while.", work);
}

/** Dry-runs the command. Returns its steps, and any options that a person agreed to so that it can run. */
async function preview(
  project: Project,
  command: Command,
  options: RunOptions,
): Promise<{ steps: Step[]; options: RunOptions }> {
  try {
    const { program = [] } = await dryRun(project, command, options);
    return { steps: program.flatMap(({ steps }) => steps), options };
  } catch (error) {
    const cause = explain({ message: (error as Error).message });
    if (hasCode(error, "remote") && !options.local) {
      await confirm(
        "Go on without the remote?",
        `${cause} Its branches would stay as they are.`,
        LEAVE_REMOTE,
      );
      return preview(project, command, { ...options, local: true });
    }
    if (!hasCode(error, "held") || options.detach) throw error;
    // Detaching ends only some holds. For any other this throws, before a person is asked.
    const detached = await preview(project, command, { ...options, detach: true });
    await confirm("Detach the other worktree?", `${cause} Its files would stay as they are.`, "Detach");
    return detached;
  }
}

async function choosesToKeepRemote(steps: Step[]): Promise<boolean> {
  const branches = steps.flatMap((step) =>
    step.type === "deleteRemoteRef" && step.name.startsWith("refs/heads/")
      ? [step.name.replace("refs/heads", step.remote)]
      : [],
  );
  if (branches.length === 0) return false;
  const detail = `This also deletes ${firstFew(branches)}, for everyone. What can bring it back is pushed first.`;
  return (
    (await confirm("Delete on the remote too?", detail, "Delete There Too", LEAVE_REMOTE)) === LEAVE_REMOTE
  );
}

/** Saves unsaved editors first. Once their worktree has switched, they would be saved onto another branch. */
async function saveEditors(project: Project, steps: Step[]): Promise<void> {
  const folders = steps.flatMap((step) => {
    if (step.type === "leaveBranch" || step.type === "enterBranch") return [step.worktree];
    if (step.type === "trashWorktree" || step.type === "removeWorktree") return [step.path];
    const isHere = ({ current, gitBranch }: { current: boolean; gitBranch: string | null }) =>
      current && step.type === "moveBranch" && step.branch === gitBranch;
    return project.plans.some(isHere) ? [project.root] : [];
  });
  const unsaved: vscode.TextDocument[] = [];
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    // Git's paths have no symbolic links, and the editor's may.
    const path = await realpath(document.fileName).catch(() => document.fileName);
    if (folders.some((folder) => path.startsWith(folder + sep))) unsaved.push(document);
  }
  if (unsaved.length === 0) return;
  const names = firstFew(unsaved.map(({ fileName }) => basename(fileName)));
  await confirm(
    `Save ${names} first?`,
    "This changes the files on disk, and keeps only what is saved.",
    "Save",
  );
  for (const document of unsaved) {
    if (!(await document.save()))
      throw new Error(`${document.fileName} was not saved, so nothing was changed`);
  }
}

/** Takes back the command that acted at this very time, whatever has run since. */
async function undo(project: Project, time: Date): Promise<void> {
  const { entries } = await project.reader.log();
  const operation = entries.find((entry) => entry.time.getTime() === time.getTime())?.operation;
  if (!operation) return tell("info", "That changed nothing, so there is nothing to take back.");
  const { report } = await change<UndoReport>(project, { type: "undo", operation });
  const caveats = [...report.left, ...report.warnings];
  tell(caveats.length > 0 ? "warning" : "info", [...report.outcome, ...caveats].join(" "));
}

function firstFew(names: string[]): string {
  const SHOWN = 5;
  return names.slice(0, SHOWN).join(", ") + (names.length > SHOWN ? ` and ${names.length - SHOWN} more` : "");
}
