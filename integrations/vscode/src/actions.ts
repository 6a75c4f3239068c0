/** Putting a plan away, and bringing it back. */

import { isDeepStrictEqual } from "node:util";
import type {
  AbandonEvent,
  Archive,
  ChangeReport,
  ConfigReport,
  Disposition,
  Event,
} from "planward-wasm/manual";
import { change, type Done, hasCode, showOutcome } from "./change.js";
import { askText, confirm, pick, pickMany, tell, withProgressIfSlow } from "./dialogs.js";
import { git, lines } from "./git.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";
import { resumeButtons, stopAndWait, tellMovedOn } from "./runs.js";
import { explain } from "./words.js";

const DISPOSITIONS: { label: string; detail: string; disposition: Disposition }[] = [
  { label: "Archive it", detail: "Keep a tag, and delete the branch", disposition: "archive" },
  { label: "Keep the branch", detail: "Only mark the plan as abandoned", disposition: "keep" },
  { label: "Delete it", detail: "Keep only a short-lived backup", disposition: "delete" },
  {
    label: "Salvage it",
    detail: "Copy its good tasks to a new branch, and archive it",
    disposition: "salvage",
  },
];

export async function apply(project: Project, plan: Plan, event: Event): Promise<void> {
  const command = { type: "apply", plan: plan.key, event } as const;
  const done = await change(project, command).catch(async (error) => {
    if (!hasCode(error, "held") || (await project.reader.show(plan.key)).run !== "running") throw error;
    await confirm(
      `Stop the run of plan ${plan.name} first?`,
      "Its unfinished work is saved.",
      "Stop the Run",
    );
    await stopAndWait(project, plan);
    return change(project, command);
  });
  showOutcome(done, ...(event.ifOffered ? await resumeButtons(project, plan) : []));
}

export async function archive(project: Project, plan: Plan): Promise<void> {
  const reason = await askText(`Why is plan ${plan.name} archived? This may stay empty.`);
  await apply(project, plan, { type: "archive", reason: reason || null });
}

/** The questions are asked here and not by the core, because the dry run before the change needs the answers. */
export async function abandon(project: Project, plan: Plan, ifOffered = false): Promise<void> {
  const ways = DISPOSITIONS.filter(
    ({ disposition }) => disposition !== "salvage" || plan.summary.completed > 0,
  );
  const { disposition } = await pick(`What should become of plan ${plan.name}?`, ways);
  if (disposition === "salvage") return salvage(project, plan, ifOffered);
  const event: AbandonEvent = { type: "abandon", disposition, ifOffered };
  await apply(project, plan, event).catch(async (error) => {
    if (!hasCode(error, "confirmation_required")) throw error;
    const confirmName = await askText(
      explain({ message: error.message, hint: "Type its name to delete it." }),
    );
    await apply(project, plan, { ...event, confirmName });
  });
}

export async function salvage(project: Project, plan: Plan, ifOffered = false): Promise<void> {
  const readCompleted = async () =>
    (await project.reader.show(plan.key)).tasks
      .filter(({ status }) => status === "completed")
      .map(({ id, parent, title }) => ({ id, parent, title }));
  const completed = await readCompleted();
  // A task brings its subtasks along.
  const boxes = completed
    .filter(({ parent }) => !completed.some(({ id }) => id === parent))
    .map(({ id, title }) => ({ label: `${id} ${title}`, picked: true, id }));
  const ticked =
    boxes.length > 0 ? await pickMany(`Salvage plan ${plan.name}`, "Untick what to leave out", boxes) : [];
  // A task that was completed meanwhile has no box, and would be left out unseen.
  if (!isDeepStrictEqual(await readCompleted(), completed)) return tellMovedOn(plan);
  const tasks = ticked.map(({ id }) => id);
  await apply(project, plan, { type: "abandon", disposition: "salvage", tasks, ifOffered });
}

export async function recover(project: Project, archive: Archive): Promise<void> {
  // The view lists only the archives that this clone has, so recovering one needs no remote.
  const command = { type: "recover", plan: archive.worktree ?? archive.tag ?? archive.plan } as const;
  const done: Done<ChangeReport> = await change(project, command, { local: true }).catch(async (error) => {
    if (!hasCode(error, "name_taken") || archive.worktree) throw error;
    const question = explain({ message: error.message, hint: "Recover the archive under which name?" });
    const asName = await askText(question, `${archive.plan}-old`);
    return change(project, { ...command, asName }, { local: true });
  });
  const { gitBranch: branch } = done.report;
  if (!archive.isPublished || !branch || branch !== archive.branch) return showOutcome(done);

  const { policy } = (await project.reader.run({ type: "config" })) as ConfigReport;
  const { remote, publish } = policy;
  const there = await lines(project.root, ["for-each-ref", `refs/remotes/${remote}/${branch}`]);
  if (there.length > 0) return showOutcome(done);
  const push = async () => {
    const args = ["push", "--set-upstream", "--", remote, `refs/heads/${branch}`];
    await withProgressIfSlow(`Pushing ${branch}…`, git(project.root, args, publish.timeoutSeconds));
    tell("info", `Pushed ${branch} to ${remote}.`);
  };
  done.report.outcome.push(`The branch is no longer on ${remote}.`);
  showOutcome(done, { title: `Push to ${remote}`, press: push });
}
