/** The short labels of the view. Outcomes, reasons and choices come from the core. */

import { stripVTControlCharacters } from "node:util";
import type { Summary } from "planward-wasm/manual";

const MAX_LINE_CHARS = 160;

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function progress({ completed, totalTasks }: Pick<Summary, "completed" | "totalTasks">): string {
  return totalTasks > 0 ? `${completed}/${totalTasks}` : "";
}

export function cost(dollars: number | null | undefined): string {
  return typeof dollars === "number" ? `$${dollars.toFixed(2)} so far` : "";
}

export function duration(seconds: number): string {
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`;
}

export function day(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function explain(error: unknown): string {
  const { message, hint } = error as { message: string; hint?: string };
  // The core's messages are written to follow "error:".
  const sentence = message
    .replace(/^(plan|there|the|a|no|nothing|that|this) /, capitalised)
    .replace(/\.?$/, ".");
  return hint ? `${sentence} ${hint}` : sentence;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error's first line and its last, since either may name the cause. */
export function bothEnds(error: string): string {
  const lines = stripVTControlCharacters(error).trim().split("\n");
  const [first = "", last = ""] = [lines[0]?.trim(), lines.at(-1)?.trim()];
  if (lines.length === 1 && first.length <= 2 * MAX_LINE_CHARS) return first;
  return `${first.slice(0, MAX_LINE_CHARS)} … ${last.slice(-MAX_LINE_CHARS)}`;
}

/** VS Code makes `[text](command:…)` in a message a link, and names and errors come from the repository. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export function joinFacts(...all: (string | false | null | undefined)[]): string {
  return all.filter(Boolean).join(" · ");
}
