/** The current branch's plan, and how many plans have failed. */

import * as vscode from "vscode";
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
    item.text = `$(checklist) ${subject.trimEnd()}${failed > 0 ? `, ${failed} failed` : ""}`;
    item.backgroundColor = failed > 0 ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  });
  return vscode.Disposable.from(listener, item);
}
