/** Says once that a plan needs a person, with the core's choices. */

import type { PlanReport } from "planward-wasm/manual";
import * as vscode from "vscode";
import { answer, buttons } from "./choices.js";
import { type Button, tell } from "./dialogs.js";
import { linkToErrors } from "./errors.js";
import { needsPerson, type Plan } from "./plan.js";
import type { Project } from "./project.js";
import type { Projects } from "./projects.js";
import { bothEnds } from "./words.js";

/** If more plans than this need a person at once, they share one notification. */
const MAX_AT_ONCE = 3;

export function announce(projects: Projects, memory: vscode.Memento): vscode.Disposable {
  /** Stores `value`, and returns whether it differs from the last. */
  function remember(key: string, value: string): boolean {
    const isNews = memory.get(key) !== value;
    memory.update(key, value);
    return isNews;
  }

  // This reads the record and not the outbox: the command empties that once it has printed a notice.
  async function announcePlan(project: Project, plan: Plan): Promise<void> {
    const record = await project.reader.show(plan.key);
    const { id, breaker, failureInfo, progress, run } = record;
    const key = `announced ${project.folder.uri} ${id}`;
    const ifTrusted = (all: Button[]) => (vscode.workspace.isTrusted ? all : []);
    const failedAt = breaker?.open ? breaker.recent.at(-1)?.at : failureInfo?.lastFailureAt;
    if (failedAt && remember(key, failedAt.toISOString())) {
      const choices = ifTrusted(buttons(project, plan, record));
      tell(breaker?.open ? "warning" : "error", describe(record), choices, linkToErrors(project, plan));
    }
    // A run that prompts at a limit asks about the failure, which has its notification already.
    const isQuestion = progress?.waitsFor === "answer" && !(failedAt && run === "running");
    if (
      isQuestion &&
      remember(`${key} question`, `${record.lastActivityAt.getTime()} ${progress.activity}`)
    ) {
      const button = { title: "Answer…", press: () => answer(project, plan) };
      tell("warning", `Plan ${plan.name}: ${bothEnds(progress.activity)}`, ifTrusted([button]));
    }
  }

  function announceProject(project: Project): void {
    const [stuck, key] = [project.plans.filter(needsPerson), `stuck ${project.folder.uri}`];
    const earlier = new Set(memory.get<string[]>(key));
    memory.update(
      key,
      stuck.map((plan) => plan.key),
    );
    // With only a few, those already announced are read too: one may have failed again since the last refresh.
    const news = stuck.length > MAX_AT_ONCE ? stuck.filter((plan) => !earlier.has(plan.key)) : stuck;
    if (news.length > MAX_AT_ONCE) {
      const show = { title: "Show", press: () => vscode.commands.executeCommand("planward.plans.focus") };
      tell("warning", `${news.length} plans need a decision.`, [show]);
    } else {
      // The view shows why a plan cannot be read.
      for (const plan of news) announcePlan(project, plan).catch(() => {});
    }
  }

  return projects.onDidChange((change) => {
    if (change === "all") projects.all.filter(({ status }) => status).forEach(announceProject);
  });
}

function describe({ name, breaker, failureInfo }: PlanReport): string {
  if (breaker?.open) return `Plan ${name} is paused. ${breaker.analysis?.join(" ")}`;
  const { failedTaskId, failedPhase, lastError = "" } = failureInfo ?? {};
  const place = failedTaskId ? `task ${failedTaskId}` : `the check of phase ${failedPhase}`;
  return `Plan ${name} has failed at ${place}: ${bothEnds(lastError)}`;
}
