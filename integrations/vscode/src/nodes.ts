/** The rows of the Plans view. */

import type { Archive, PlanRow, PlanState, Task, TaskStatus } from "planward-wasm/manual";
import * as vscode from "vscode";
import type { Project } from "./project.js";
import { aboutArchive, aboutPlan, explain } from "./words.js";

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

const icon = (id: string, colour?: string) =>
  new vscode.ThemeIcon(id, colour ? new vscode.ThemeColor(colour) : undefined);

/** In the order of the view: what needs a person comes first. */
const STATES: Record<Exclude<PlanState, "archived">, [heading: string, vscode.ThemeIcon]> = {
  failed: ["Failed", icon("error", "charts.red")],
  active: ["Active", icon("play-circle", "charts.blue")],
  created: ["Not started", icon("circle-large-outline")],
  stale: ["Stale", icon("watch", "charts.yellow")],
  abandoned: ["Abandoned", icon("circle-slash", "charts.yellow")],
  completed: ["Completed", icon("pass", "charts.green")],
};

const TASK_ICONS: Record<TaskStatus, vscode.ThemeIcon> = {
  pending: icon("circle-outline"),
  in_progress: icon("play", "charts.blue"),
  completed: icon("check", "charts.green"),
  failed: icon("close", "charts.red"),
  skipped: icon("debug-step-over"),
};

export class Node extends vscode.TreeItem {
  children: () => Node[] | Promise<Node[]> = () => [];
}

export class PlanNode extends Node {
  constructor(
    readonly project: Project,
    readonly plan: PlanRow,
  ) {
    const isOpen = plan.current || plan.planState === "failed";
    super(plan.name, plan.summary.totalTasks === 0 ? None : isOpen ? Expanded : Collapsed);
    this.description = aboutPlan(plan);
    this.tooltip = plan.gitBranch ?? plan.name;
    this.contextValue = `plan ${plan.pinned ? "pinned" : "loose"}${plan.next.length > 0 ? " choices" : ""}`;
    this.children = () =>
      project.show(plan.name).then(
        ({ tasks }) => taskNodes(tasks),
        (error) => [problemNode(explain(error))],
      );
  }
}

export class ArchiveNode extends Node {
  constructor(
    readonly project: Project,
    readonly archive: Archive,
  ) {
    super(archive.plan);
    this.description = aboutArchive(archive);
    this.tooltip = [archive.tag, archive.reason].filter(Boolean).join("\n");
    this.iconPath = icon("archive");
    this.contextValue = "archive";
  }
}

export function projectNodes(project: Project): Node[] {
  const states = Object.entries(STATES).flatMap(([state, [heading, iconPath]]) => {
    const plans = project.plans.filter((plan) => plan.planState === state);
    const nodes = plans.map((plan) => Object.assign(new PlanNode(project, plan), { iconPath }));
    return group(project, heading, nodes);
  });
  const archives = project.archives.map((archive) => new ArchiveNode(project, archive));
  return [...project.problems.map(problemNode), ...states, ...group(project, "Archived", archives)];
}

export function folderNode(project: Project): Node {
  return Object.assign(new Node(project.folder.name, Expanded), { children: () => projectNodes(project) });
}

/** No group is shown empty. */
function group(project: Project, heading: string, members: Node[]): Node[] {
  if (members.length === 0) return [];
  const id = `${project.folder.uri} ${heading}`;
  const description = String(members.length);
  return [Object.assign(new Node(heading, Expanded), { id, description, children: () => members })];
}

function taskNodes(tasks: Task[]): Node[] {
  const parents = new Set(tasks.map((task) => task.parent));
  const under = (parent: string | null): Node[] =>
    tasks
      .filter((task) => (task.parent ?? null) === parent)
      .map((task) => {
        const node = new Node(`${task.id} ${task.title}`, parents.has(task.id) ? Collapsed : None);
        node.iconPath = TASK_ICONS[task.status];
        node.description = task.status === "failed" && `failed ${task.failureCount ?? 1}×`;
        node.tooltip = task.lastError ?? task.skipReason ?? task.title;
        node.children = () => under(task.id);
        return node;
      });
  return under(null);
}

function problemNode(text: string): Node {
  return Object.assign(new Node(text), { iconPath: icon("warning", "charts.yellow") });
}
