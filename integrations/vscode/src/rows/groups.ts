/** A repository's groups: plans by condition, what could become a plan, and archives. */

import { basename } from "node:path";
import * as vscode from "vscode";
import { addFile, adopt } from "../first-use.js";
import { type Condition, condition, needsPerson } from "../plan.js";
import type { Project } from "../project.js";
import { joinFacts, progress } from "../words.js";
import { ArchiveRow, PlanRow } from "./plans.js";
import { icon, problemRow, Row } from "./row.js";

/** How many plans of a group start expanded. Each expanded plan's record is read at every refresh. */
const MAX_OPEN_PLANS = 5;

/** In the order of the view: what needs a person comes first. */
const GROUPS: Record<Condition, [heading: string, vscode.ThemeIcon]> = {
  asking: ["Waiting for an answer", icon("question", "yellow")],
  failed: ["Failed", icon("error", "red")],
  paused: ["Paused", icon("debug-pause", "yellow")],
  dead: ["Run died", icon("debug-disconnect", "red")],
  interrupted: ["Interrupted", icon("debug-stop", "yellow")],
  running: ["Running", icon("play-circle", "green")],
  waiting: ["Waiting for the provider", icon("watch", "blue")],
  active: ["Active", icon("circle-large-filled", "blue")],
  created: ["Not started", icon("circle-large-outline")],
  stale: ["Stale", icon("watch", "yellow")],
  abandoned: ["Abandoned", icon("circle-slash", "yellow")],
  completed: ["Completed", icon("pass", "green")],
};

export function projectRows(project: Project): Row[] {
  const { plans, archives, problems } = project;
  const byCondition = Object.entries(GROUPS).flatMap(([wanted, [heading, iconPath]]) => {
    const members = plans.filter((plan) => condition(plan) === wanted);
    const rows = members.map((plan) => {
      const isOpen = plan.current || (members.length <= MAX_OPEN_PLANS && (needsPerson(plan) || !!plan.run));
      return Object.assign(new PlanRow(project, plan, isOpen), { iconPath });
    });
    return group(heading, rows, true);
  });

  // The core lists each plan's newest archive first.
  const names = new Set(plans.map(({ name }) => name));
  const [latest, earlier]: [Row[], Row[]] = [[], []];
  for (const archive of archives) {
    const isEarlier = !archive.worktree && names.has(archive.plan);
    (isEarlier ? earlier : latest).push(new ArchiveRow(project, archive, isEarlier));
    if (!archive.worktree) names.add(archive.plan);
  }
  return [
    ...problems.map(problemRow),
    ...byCondition,
    ...group("Not plans yet", foundRows(project), plans.length === 0),
    ...group("Archived", latest, true),
    ...group("Earlier copies", earlier, false),
  ];
}

export function folderRow(project: Project): Row {
  const row = new Row(basename(project.root), { key: project.root, tooltip: project.root });
  const rows = projectRows(project);
  row.description = project.status && rows.length === 0 ? "no plans" : "";
  return row.withChildren(() => rows, { isOpen: true });
}

function foundRows(project: Project): Row[] {
  const { candidates = [], otherBranches = [], planFiles = [] } = project.status ?? {};
  const patterns = project.settings.get<string[]>("branches", []);
  if (patterns.length > 0) {
    const open = () => vscode.commands.executeCommand("workbench.action.openSettings", "planward.branches");
    const label = `The setting planward.branches shows only ${patterns.join(", ")}`;
    return project.plans.length > 0 ? [] : [new Row(label, { iconPath: icon("settings-gear"), open })];
  }
  const branchRow = (pattern: string, count: number, more: string, branches?: string[]) =>
    new Row(`Adopt ${pattern}`, {
      description: joinFacts(`${count} ${count === 1 ? "branch" : "branches"}`, more),
      iconPath: icon("git-branch"),
      open: () => adopt(project, pattern, branches),
    });
  const ofAgents = candidates.map(({ pattern, branches, merged, stale }) =>
    branchRow(pattern, branches, joinFacts(merged > 0 && `${merged} merged`, stale > 0 && `${stale} stale`)),
  );
  // This leaves out the entry for all branches, and that for the plans which only the remote has.
  const prefixes = otherBranches.filter(
    ({ pattern, command }) => pattern !== "*" && command.includes("--branches"),
  );
  const others = prefixes.map(({ pattern, count }) => branchRow(pattern, count, "", [pattern]));
  const files = planFiles.map(({ path, format, summary }) => {
    const fields = { description: joinFacts(progress(summary), format), iconPath: icon("checklist") };
    return new Row(`Add ${path}`, { ...fields, open: () => addFile(project, path) });
  });
  return [...(ofAgents.length > 0 ? ofAgents : others), ...files];
}

/** No group is shown empty. */
function group(heading: string, members: Row[], isOpen: boolean): Row[] {
  if (members.length === 0) return [];
  return [new Row(heading, { description: `${members.length}` }).withChildren(() => members, { isOpen })];
}
