/** The short labels of the view. Outcomes, reasons and choices come from the core. */

import type { Archive, PlanRow, Summary } from "planward-wasm/manual";

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function progress({ completed, totalTasks }: Summary): string {
  return totalTasks > 0 ? `${completed}/${totalTasks}` : "";
}

export function aboutPlan(plan: PlanRow): string {
  const idle = plan.idleDays > 0 && `idle ${count(plan.idleDays, "day")}`;
  return facts(progress(plan.summary), idle, plan.merged && "merged", plan.pinned && "pinned");
}

export function aboutArchive({ backup, expiresAt, hasUncommittedWork, summary }: Archive): string {
  const expiry = expiresAt ? `expires ${expiresAt.toISOString().slice(0, 10)}` : "never expires";
  return facts(progress(summary), backup && "backup", expiry, hasUncommittedWork && "uncommitted work");
}

export function explain(error: unknown): string {
  const { message, hint } = error as { message: string; hint?: string };
  return hint ? `${message}. ${hint}` : message;
}

/** VS Code makes `[text](command:…)` in a message a link, and names and errors come from the repository. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

function facts(...all: (string | false)[]): string {
  return all.filter(Boolean).join(" · ");
}
