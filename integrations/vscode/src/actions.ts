/** Applies events, and offers the choices that follow from them. */

import { isDeepStrictEqual } from "node:util";
import type { ChangeReport, Choice, Event } from "planward-wasm/manual";
import * as vscode from "vscode";
import { reporting, tell } from "./dialogs.js";
import type { Project } from "./project.js";

/** Five whole labels do not fit on a notification. */
const SHORT: Partial<Record<Event["type"], string>> = {
  retryTask: "Retry",
  retryPhase: "Retry",
  skipTask: "Skip",
  skipPhase: "Skip",
  rollbackTask: "Undo task",
  rollbackPhase: "Undo phase",
  abandon: "Abandon",
};

export async function apply(project: Project, plan: string, event: Event): Promise<void> {
  showOutcome(project, await project.change((repository) => repository.apply(plan, event)));
}

/** `archive` is a tag, or a plan's name for its newest archive. */
export async function recover(project: Project, archive: string): Promise<void> {
  showOutcome(project, await project.change((repository) => repository.recover(archive)));
}

/** A message with a button for each choice. */
export async function offer(
  project: Project,
  plan: string,
  severity: "info" | "warning" | "error",
  text: string,
  choices: Choice[],
): Promise<void> {
  const buttons = choices.map(({ label, event }) => ({
    label: (event && SHORT[event.type]) ?? label,
    event,
  }));
  const choice = await tell(severity, text, vscode.workspace.isTrusted ? buttons : []);
  if (!choice?.event) return;
  // A message can stay open for days, and a late retry would undo work that has been done since.
  await project.refresh();
  const { next } = await project.show(plan);
  if (next.some(({ event }) => isDeepStrictEqual(event, choice.event)))
    await apply(project, plan, choice.event);
  else tell("warning", `Plan ${plan} has moved on since that message, so nothing was changed.`);
}

function showOutcome(project: Project, report: ChangeReport): void {
  for (const warning of report.warnings) tell("warning", warning);
  const undo = report.next.filter(({ event }) => event?.type === "recover");
  if (report.outcome.length > 0)
    reporting(offer(project, report.name, "info", report.outcome.join(" "), undo));
}
