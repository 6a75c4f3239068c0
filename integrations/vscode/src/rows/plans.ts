/** The rows of plans and archives. */

import type { Archive } from "planward-wasm/manual";
import { showErrors } from "../errors.js";
import { condition, needsPerson, type Plan } from "../plan.js";
import type { Project } from "../project.js";
import { cost, count, day, duration, joinFacts, progress } from "../words.js";
import type { Work } from "../work.js";
import { changeRows } from "./changes.js";
import { icon, Row } from "./row.js";
import { taskRows } from "./tasks.js";

export class PlanRow extends Row {
  readonly work: Work;

  constructor(
    readonly project: Project,
    readonly plan: Plan,
    isOpen = false,
  ) {
    super(plan.name, { key: plan.key, description: aboutPlan(plan), contextValue: traits(plan) });
    const { name, key, gitBranch, current } = plan;
    this.work = { project, name, key, revision: gitBranch && key, isHere: current };
    this.tooltip = gitBranch ?? name;
    if (current) this.label = { label: name, highlights: [[0, name.length]] };
    if (gitBranch || plan.summary.totalTasks > 0) this.withChildren(() => this.#details(), { isOpen });
  }

  async #details(): Promise<Row[]> {
    const { project, plan, work } = this;
    const tasks = taskRows(await project.follow(plan), (subject) => showErrors(project, plan, subject));
    if (!work.revision) return [...runRows(project, plan), ...tasks];
    const changes = new Row("Changes", { iconPath: icon("diff-multiple") });
    changes.withChildren(() => changeRows(work), { isOpen: tasks.length === 0 });
    return [...runRows(project, plan), ...tasks, changes];
  }
}

/** The line about a running agent, which is redrawn on its own. */
export class LiveRow extends Row {
  constructor(
    readonly project: Project,
    readonly planKey: string,
  ) {
    super("", { key: "live", iconPath: icon("pulse") });
    this.update();
  }

  /** Sets the label anew, and returns whether it has changed. */
  update(): boolean {
    const { usage, seconds, call } =
      this.project.plans.find(({ key }) => key === this.planKey)?.progress ?? {};
    const tokens = usage && `${count(usage.inputTokens + usage.outputTokens, "token")} so far`;
    const spent = cost(usage?.costUsd) || tokens || "No cost reported";
    const [before, text] = [
      this.label,
      joinFacts(spent, typeof seconds === "number" && duration(seconds), call),
    ];
    this.label = text;
    return text !== before;
  }
}

export class ArchiveRow extends Row {
  readonly work: Work;

  constructor(
    readonly project: Project,
    readonly archive: Archive,
    isEarlier = false,
  ) {
    const { plan, tag, worktree, commit, archivedAt, reason } = archive;
    super(plan, { key: worktree ?? tag ?? plan, description: aboutArchive(archive) });
    this.work = { project, name: plan, key: plan, revision: commit, isHere: false };
    this.tooltip = [this.key, `Archived ${archivedAt.toLocaleString()}`, reason].filter(Boolean).join("\n");
    this.iconPath = icon(worktree ? "trash" : "archive");
    // Only the latest plan of a name has a record, so an earlier archive has no report to open.
    this.contextValue = worktree || isEarlier ? "archive" : "archive recorded";
    if (commit) this.withChildren(() => changeRows(this.work), { isOpen: false });
  }
}

function runRows(project: Project, plan: Plan): Row[] {
  const { run, progress, stoppedRun } = plan;
  const rows: Row[] = [];
  if (run && progress) {
    const look = { answer: "question", reset: "watch", work: "sync~spin" }[progress.waitsFor ?? "work"];
    rows.push(new Row(progress.activity, { iconPath: icon(look), tooltip: progress.activity }));
    rows.push(new LiveRow(project, plan.key));
  } else if (stoppedRun) {
    const { isDead, subject, costUsd, headline } = stoppedRun;
    const label = `${isDead ? "Its process died" : "Stopped"}${subject ? ` at ${subject}` : ""}`;
    rows.push(
      new Row(label, { description: cost(costUsd), tooltip: headline, iconPath: icon("debug-pause") }),
    );
  }
  if (plan.paused) {
    const open = () => showErrors(project, plan);
    rows.push(new Row("Too many attempts in a row failed", { iconPath: icon("warning", "yellow"), open }));
  }
  return rows;
}

/** The row's `contextValue`, which the menus in package.json match with patterns. */
function traits(plan: Plan): string {
  const { pinned, next, run, paused, planState, summary } = plan;
  const isAsking = condition(plan) === "asking";
  const canRun =
    run !== "running" && summary.totalTasks > 0 && !["completed", "abandoned"].includes(planState);
  const all = {
    plan: true,
    pinned,
    // Not `unpinned`, which the pattern for `pinned` would match too.
    loose: !pinned,
    asking: isAsking,
    choices: next.length > 0 && !isAsking && (run !== "interrupted" || needsPerson(plan)),
    errors: paused || planState === "failed" || summary.failed > 0,
    running: run === "running",
    stopped: run === "interrupted",
    runnable: canRun,
    ready: canRun && !run && !needsPerson(plan),
  };
  return Object.entries(all)
    .flatMap(([trait, isSo]) => (isSo ? trait : []))
    .join(" ");
}

function aboutPlan({ current, summary, idleDays, merged, pinned }: Plan): string {
  const idle = idleDays > 0 && `idle ${count(idleDays, "day")}`;
  return joinFacts(progress(summary), current && "current", idle, merged && "merged", pinned && "pinned");
}

/** The tag comes first, since nothing else tells two archives of one day apart. */
function aboutArchive({ tag, worktree, backup, expiresAt, hasUncommittedWork, summary }: Archive): string {
  const expiry = expiresAt ? `expires ${day(expiresAt)}` : "never expires";
  const name = worktree ? "worktree" : tag?.split("/").at(-1);
  return joinFacts(
    name,
    progress(summary),
    backup && "backup",
    expiry,
    hasUncommittedWork && "uncommitted work",
  );
}
