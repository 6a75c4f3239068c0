/** A plan as the view knows it. */

import type { PlanRow, PlanState } from "planward-wasm/manual";

export interface Plan extends PlanRow {
  /** Names the plan in commands. Two plans may share a name, but never a branch. */
  key: string;
  /** For a run that has stopped with work left. */
  stoppedRun?: StoppedRun | undefined;
}

export interface StoppedRun {
  /** Whether its process died without ending the run. */
  isDead: boolean;
  /** As in `task 1.2`. */
  subject: string | undefined;
  headline: string;
  costUsd: number | null;
}

export type Condition =
  Exclude<PlanState, "archived"> | "asking" | "paused" | "dead" | "interrupted" | "waiting" | "running";

/** The one thing that matters most about a plan and its run. */
export function condition({ planState, paused, run, progress, stoppedRun }: Plan): Condition {
  if (run && progress?.waitsFor === "answer") return "asking";
  if (run === "running") return progress?.waitsFor === "reset" ? "waiting" : "running";
  if (paused && planState !== "abandoned" && planState !== "stale") return "paused";
  if (run && planState !== "failed") return stoppedRun?.isDead ? "dead" : "interrupted";
  return planState as Condition;
}

/** Whether nothing goes on until a person decides. */
export function needsPerson(plan: Plan): boolean {
  return ["asking", "failed", "paused"].includes(condition(plan));
}
