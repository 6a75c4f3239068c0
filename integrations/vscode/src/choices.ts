/** The core's choices, and where each goes: to a waiting run, to a terminal, or to the plan. */

import { isDeepStrictEqual } from "node:util";
import type { Choice, Event, PlanReport } from "planward-wasm/manual";
import { abandon, apply } from "./actions.js";
import { type Button, pick } from "./dialogs.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";
import { answerAgent, openPrompt, resume, send, tellMovedOn } from "./runs.js";

/** Five whole labels do not fit on a notification. */
const SHORT_LABELS: Partial<Record<Event["type"], string>> = {
  retryTask: "Retry",
  retryPhase: "Retry",
  skipTask: "Skip",
  skipPhase: "Skip",
  rollbackTask: "Roll back",
  rollbackPhase: "Roll back phase",
  resume: "Resume",
  abandon: "Abandon",
};

export async function chooseNext(project: Project, plan: Plan): Promise<void> {
  const [record, prompt] = await Promise.all([project.reader.show(plan.key), openPrompt(project, plan)]);
  const { next, run } = record;
  // With no run to end, "Abort" would do nothing.
  const resumeChoice = run === "interrupted" ? next[0] : undefined;
  const choices = prompt?.choices ?? next.filter((choice) => choice.event || choice === resumeChoice);
  const items = choices.map((choice) => ({ label: choice.label, choice }));
  const { choice } = await pick(prompt?.question ?? `What next for plan ${plan.name}?`, items);
  if (choice === resumeChoice) await resume(project, plan);
  else await applyChoice(project, plan, record, choice);
}

/** A run's prompt has choices, and an agent's question takes text. `plan` may be too old to tell which is open. */
export async function answer(project: Project, plan: Plan): Promise<void> {
  return (await openPrompt(project, plan)) ? chooseNext(project, plan) : answerAgent(project, plan);
}

export function buttons(project: Project, plan: Plan, record: PlanReport): Button[] {
  // An interrupted run's first choice is to go on with it, which is no answer to the failure.
  return record.next.slice(record.run === "interrupted" ? 1 : 0).flatMap((choice) =>
    choice.event
      ? [
          {
            title: SHORT_LABELS[choice.event.type] ?? choice.label,
            press: () => applyChoice(project, plan, record, choice),
          },
        ]
      : [],
  );
}

async function applyChoice(project: Project, plan: Plan, seen: PlanReport, choice: Choice): Promise<void> {
  // A later failure may offer the same choice, which would then take back more than the person saw.
  const { summary } = await project.reader.show(plan.key);
  if (summary.completed !== seen.summary.completed) return tellMovedOn(plan);
  // A run would archive the plan without asking what should become of it.
  if (choice.event?.type === "abandon") return abandon(project, plan, true);
  const prompt = await openPrompt(project, plan);
  if (prompt?.choices.some((offered) => isDeepStrictEqual(offered, choice)))
    await send(project, plan, choice.key, `Told the run of plan ${plan.name}: ${choice.label}.`);
  else if (choice.event) await apply(project, plan, { ...choice.event, ifOffered: true });
  else tellMovedOn(plan);
}
