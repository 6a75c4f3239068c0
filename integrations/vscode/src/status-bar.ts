/** The current branch's plan, and how many plans are running, asking or failed. */

import * as vscode from "vscode";
import { condition } from "./plan.js";
import type { Projects } from "./projects.js";
import { count, progress } from "./words.js";

export function showStatusBar(projects: Projects): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("plans", vscode.StatusBarAlignment.Left);
  item.name = "Plans";
  item.tooltip = "Show the plans";
  item.command = "planward.plans.focus";

  const listener = projects.onDidChange(() => {
    const plans = projects.all.flatMap((project) => project.plans);
    if (plans.length === 0) return item.hide();
    const current = plans.find((plan) => plan.current);
    const failed = plans.filter((plan) => plan.planState === "failed").length;
    const subject = current ? `${current.name} ${progress(current.summary)}` : count(plans.length, "plan");
    const running = plans.filter((plan) => ["running", "waiting"].includes(condition(plan))).length;
    const asking = plans.filter((plan) => condition(plan) === "asking").length;
    const counts = Object.entries({ running, asking, failed }).filter(([, number]) => number > 0);
    item.text = [
      `$(checklist) ${subject.trimEnd()}`,
      ...counts.map(([what, number]) => `${number} ${what}`),
    ].join(", ");
    item.backgroundColor = failed > 0 ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  });
  return vscode.Disposable.from(listener, item);
}
