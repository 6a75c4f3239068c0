/** Why a plan failed, as a document. */

import { stripVTControlCharacters } from "node:util";
import type { PlanReport } from "planward-wasm/manual";
import { tell } from "./dialogs.js";
import { openText } from "./documents.js";
import type { Plan } from "./plan.js";
import type { Project } from "./project.js";
import { count } from "./words.js";

/** Where the core has cut an error. */
const GAP = "\n…\n";

interface Failure {
  /** As in `task 1.2` or `phase 3`. */
  subject: string;
  heading: string;
  error: string;
}

/** Opens all of the plan's errors, or those of one `subject`. */
export async function showErrors(project: Project, plan: Plan, subject?: string): Promise<void> {
  const record = await project.reader.show(plan.key);
  const wanted = failures(record).filter((failure) => !subject || failure.subject === subject);
  const analysis = record.breaker?.open && !subject ? (record.breaker.analysis ?? []) : [];
  const sections = analysis.length > 0 ? [section("The plan is paused", analysis.join("\n"))] : [];
  for (const { subject, heading, error } of wanted) {
    sections.push(section(heading, error));
    if (error.includes(GAP)) sections.push(...(await wholeOutput(project, plan, subject)));
  }
  if (sections.length === 0) return tell("info", `Plan ${plan.name} has no error now.`);
  await openText(project, `${plan.name}, ${subject ?? "errors"}.log`, sections.join("\n"));
}

/** For a notification, which has no room for another button. */
export function linkToErrors({ root }: Project, { key }: Plan): string {
  const target = encodeURIComponent(JSON.stringify([{ root, key }])).replaceAll(")", "%29");
  return `[Show the whole error](command:planward.showErrors?${target})`;
}

function failures({ tasks, checks = [] }: PlanReport): Failure[] {
  const ofTasks = tasks.map(({ id, title, lastError, failureCount }) => ({
    subject: `task ${id}`,
    heading: `Task ${id} failed ${count(failureCount ?? 1, "time")}: ${title}`,
    error: lastError ?? "",
  }));
  const ofChecks = checks.map(({ phase, repairs, lastError }) => ({
    subject: `phase ${phase}`,
    heading: `The check of phase ${phase} failed, with ${count(repairs, "repair")} begun`,
    error: lastError ?? "",
  }));
  return [...ofChecks, ...ofTasks].filter(({ error }) => error);
}

/** A run keeps more of a check's output than the record does. */
async function wholeOutput(project: Project, { key }: Plan, subject: string): Promise<string[]> {
  const kept = await project.reader.attempt(key, subject.replace(/^task /, "")).catch(() => undefined);
  const outputs = (kept?.attempt.checks ?? []).map((check, at) => ({
    ...check,
    text: kept?.checkOutputs[at],
  }));
  const last = outputs.filter((check) => check.subject === subject && check.passed === false).at(-1);
  return last?.text ? [section(`All the output of ${last.command}`, last.text)] : [];
}

function section(heading: string, text: string): string {
  return `${heading}\n${"=".repeat(Math.min(heading.length, 80))}\n\n${stripVTControlCharacters(text).trim()}\n`;
}
