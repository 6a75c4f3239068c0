/** Says once that a plan needs a person, with the core's choices. */

import type { PlanReport, PlanRow } from "planward-wasm/manual";
import type * as vscode from "vscode";
import { offer } from "./actions.js";
import { reporting } from "./dialogs.js";
import type { Project } from "./project.js";
import type { Projects } from "./projects.js";

const MAX_ERROR_CHARS = 200;

export function announceFailures(projects: Projects, memory: vscode.Memento): vscode.Disposable {
  // The outbox is no help here: the command empties it as soon as it has printed a notice.
  async function announce(project: Project, { name }: PlanRow): Promise<void> {
    const plan = await project.show(name);
    const key = `announced ${project.folder.uri} ${plan.id}`;
    const at = plan.breaker?.open
      ? plan.breaker.recent?.at(-1)?.at.toISOString()
      : plan.failureInfo?.lastFailureAt.toISOString();
    if (!at || memory.get(key) === at) return;
    memory.update(key, at);
    reporting(offer(project, name, plan.breaker?.open ? "warning" : "error", describe(plan), plan.next));
  }

  return projects.onDidChange(() => {
    for (const project of projects.all) {
      // The view shows why a plan cannot be read.
      for (const plan of project.plans.filter(mayBeStuck)) announce(project, plan).catch(() => {});
    }
  });
}

/** A plan with an open breaker is still active, and offers to resume. */
function mayBeStuck({ planState, next }: PlanRow): boolean {
  return planState === "failed" || (planState === "active" && next[0]?.event?.type === "resume");
}

function describe({ name, breaker, failureInfo }: PlanReport): string {
  if (breaker?.open) return `Plan ${name} is paused. ${breaker.analysis?.join(" ")}`;
  const { failedTaskId, failedPhase, lastError = "" } = failureInfo ?? {};
  const place = failedTaskId ? `task ${failedTaskId}` : `the check of phase ${failedPhase}`;
  const end = lastError.trim().slice(-MAX_ERROR_CHARS);
  return `Plan ${name} has failed at ${place}: ${end}`;
}
