/** Steering a run, which the `planward` command drives in a terminal. */

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { AskRunStep, RunEvent, RunReportVariant } from "planward-wasm/manual";
import { askText, type Button, pick, tell, withProgressIfSlow } from "./dialogs.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";
import { openTerminal } from "./terminal.js";

const AGENTS = ["claude", "codex", "gemini", "opencode"];
const POLL_MILLIS = 500;

interface Question {
  text: string;
  /** All that waits for a person, as in `task 1.2`. Two agents may ask in the same words. */
  subjects: string[];
}

/** The command is typed but not started, so that a person can add checks and a budget before it costs anything. */
export async function start(project: Project, plan: Plan): Promise<void> {
  const named = AGENTS.map((label) => ({ label, options: ["--agent", label] }));
  const agents = [...named, { label: "The one that run.agent names in your planward settings", options: [] }];
  const { options } = await pick(`Which agent should work on plan ${plan.name}?`, agents);
  if (await openTerminal(project, plan, "run", options, { execute: false }))
    tell(
      "info",
      "The command is in the terminal. Add a check, such as --check-phase 'npm test', and press Enter.",
    );
}

export async function resume(project: Project, plan: Plan): Promise<void> {
  await openTerminal(project, plan, "resume", [], { execute: true });
}

/** A button to resume the run, if the plan has one that can go on. */
export async function resumeButtons(project: Project, plan: Plan): Promise<Button[]> {
  const button = { title: "Resume the Run", press: () => resume(project, plan) };
  return sendEvent(project, plan, { type: "resume" }, true).then(
    () => [button],
    () => [],
  );
}

export async function sendMessage(project: Project, plan: Plan): Promise<void> {
  await askAndSend(project, plan, await openQuestion(project, plan));
}

export async function answerAgent(project: Project, plan: Plan): Promise<void> {
  const question = await openQuestion(project, plan);
  if (!question) return tell("info", `Plan ${plan.name} has no open question.`);
  await askAndSend(project, plan, question);
}

/** A run takes any text for the answer to its open question, so that must be the one that the person saw. */
async function askAndSend(project: Project, plan: Plan, question: Question | undefined): Promise<void> {
  const text = await askText(question?.text ?? `A message for the agent of plan ${plan.name}`);
  if (!isDeepStrictEqual(await openQuestion(project, plan), question)) return tellMovedOn(plan);
  await send(project, plan, text);
}

async function openQuestion({ reader }: Project, { key }: Plan): Promise<Question | undefined> {
  const { progress } = await reader.show(key);
  if (progress?.waitsFor !== "answer") return undefined;
  const { needsPerson } = await reader.report(key);
  return { text: progress.activity, subjects: needsPerson.map(({ subject }) => subject) };
}

export async function send(project: Project, plan: Plan, text: string, sent = ""): Promise<void> {
  const { run, isDriver, warnings } = await sendEvent(project, plan, { type: "message", text });
  if (isDriver) {
    // The message has restarted the run in this process, which starts no agents. So it moves to a terminal.
    await sendEvent(project, plan, { type: "interrupt" });
    return resume(project, plan);
  }
  const said = [sent, ...run.outcome, ...warnings].join(" ").trim();
  tell("info", said || `Sent to the run of plan ${plan.name}.`, await resumeButtons(project, plan));
}

export async function stop(project: Project, plan: Plan): Promise<void> {
  const { run } = await sendEvent(project, plan, { type: "message", text: "stop" });
  tell("info", `Plan ${plan.name}: ${run.outcome.join(" ")}`);
}

export async function stopAndWait(project: Project, plan: Plan): Promise<void> {
  await sendEvent(project, plan, { type: "message", text: "stop" });
  let isWanted = true;
  const ended = async () => {
    while (isWanted && (await project.reader.show(plan.key)).run === "running") await sleep(POLL_MILLIS);
  };
  await withProgressIfSlow(`Waiting for the run of plan ${plan.name} to end…`, ended()).finally(() => {
    isWanted = false;
  });
}

/** What the plan's run is asking at its terminal, if anything. */
export async function openPrompt(project: Project, plan: Plan): Promise<AskRunStep | undefined> {
  if ((await project.reader.show(plan.key)).run !== "running") return undefined;
  const { step } = (await sendEvent(project, plan, { type: "message", text: "/plan:status" }, true)).run;
  return step.type === "ask" ? step : undefined;
}

export function tellMovedOn({ name }: Plan): void {
  tell("warning", `Plan ${name} has moved on since that was offered, so nothing was changed.`);
}

function sendEvent(
  project: Project,
  { key }: Plan,
  event: RunEvent,
  dryRun = false,
): Promise<RunReportVariant> {
  return project.run({ type: "run", plan: key, event }, { dryRun, local: dryRun || undefined });
}
