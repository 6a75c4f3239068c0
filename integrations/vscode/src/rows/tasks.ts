/** A plan's phases, tasks and checks. */

import type { CheckStatus, PhaseCheck, PlanReport, Task, TaskStatus } from "planward-wasm/manual";
import type * as vscode from "vscode";
import { bothEnds, count, joinFacts, progress } from "../words.js";
import { icon, Row } from "./row.js";

const TASK_ICONS: Record<TaskStatus, vscode.ThemeIcon> = {
  pending: icon("circle-outline"),
  in_progress: icon("play", "blue"),
  completed: icon("check", "green"),
  failed: icon("close", "red"),
  skipped: icon("debug-step-over"),
};

const CHECKS: Record<CheckStatus, [label: string, colour?: string]> = {
  pending: ["Check to come"],
  passed: ["Check passed", "green"],
  waived: ["Check waived"],
  repairing: ["Check failed, being repaired", "yellow"],
  failed: ["Check failed", "red"],
};

/** Opens the error of `task 1.2` or `phase 3`. */
type ShowError = (subject: string) => Promise<void>;

export function taskRows({ tasks, checks = [] }: PlanReport, showError: ShowError): Row[] {
  const ids = new Set(tasks.map(({ id }) => id));
  const parents = new Set(tasks.map(({ parent }) => parent));
  const taskRow = (task: Task): Row => {
    const row = new Row(`${task.id} ${task.title}`, {
      iconPath: TASK_ICONS[task.status],
      description: aboutTask(task),
      tooltip: task.skipReason ?? task.title,
      ...errorFields(task, () => showError(`task ${task.id}`)),
    });
    const subtasks = () => tasks.filter(({ parent }) => parent === task.id).map(taskRow);
    return parents.has(task.id) ? row.withChildren(subtasks, { isOpen: false }) : row;
  };
  const checkRow = (check: PhaseCheck): Row => {
    const [label, colour] = CHECKS[check.status];
    const description = check.repairs > 0 && count(check.repairs, "repair");
    const error = errorFields(check, () => showError(`phase ${check.phase}`));
    return new Row(label, { iconPath: icon("beaker", colour), description, ...error });
  };

  const top = tasks.filter(({ parent }) => !parent || !ids.has(parent));
  const phases = new Set(top.flatMap(({ phase }) => phase ?? []));
  const phaseRow = (phase: string): Row => {
    const [own, check] = [
      top.filter((task) => task.phase === phase),
      checks.filter((it) => it.phase === phase),
    ];
    const completed = own.filter(({ status }) => status === "completed").length;
    const isOpen = own.some(isLeftToDo) || check.some(({ lastError }) => lastError);
    // The key changes with `isOpen`, so that a phase opens when its check fails.
    const fields = {
      key: `${phase} ${isOpen}`,
      description: progress({ completed, totalTasks: own.length }),
    };
    const members = () => [...own.map(taskRow), ...check.map(checkRow)];
    return new Row(`Phase ${phase}`, { ...fields, iconPath: icon("layers") }).withChildren(members, {
      isOpen,
    });
  };
  return [
    ...top.filter(({ phase }) => !phase).map(taskRow),
    ...[...phases].map(phaseRow),
    ...checks.filter(({ phase }) => !phases.has(phase)).map(checkRow),
  ];
}

function isLeftToDo({ status }: Task): boolean {
  return status !== "completed" && status !== "skipped";
}

function aboutTask(task: Task): string {
  if (!isLeftToDo(task)) return "";
  const failed = task.status === "failed" && `failed ${task.failureCount ?? 1}×`;
  return joinFacts(failed, task.hold, task.gate && "for a person", task.optional && "optional");
}

function errorFields({ lastError }: Task | PhaseCheck, open: () => Promise<void>): Partial<Row> {
  return lastError ? { tooltip: `${bothEnds(lastError)}\n\nClick for the whole error.`, open } : {};
}
