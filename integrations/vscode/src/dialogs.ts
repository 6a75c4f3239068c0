/** Questions and messages. */

import { setTimeout as sleep } from "node:timers/promises";
import type { Prompt } from "planward-wasm/manual";
import * as vscode from "vscode";
import { explain, withoutLinks } from "./words.js";

const SHOW = {
  info: "showInformationMessage",
  warning: "showWarningMessage",
  error: "showErrorMessage",
} as const;
const SLOW_MILLIS = 2000;

export type Severity = keyof typeof SHOW;

export interface Button {
  title: string;
  press: () => PromiseLike<unknown>;
}

/** A person closed a question. It ends the command, and is no error. */
export class Cancelled extends Error {}

/** Links in `text` are disabled, since it may come from the repository. `link` is the extension's own Markdown. */
export function tell(severity: Severity, text: string, buttons: Button[] = [], link = ""): void {
  const shown = vscode.window[SHOW[severity]](`${withoutLinks(text)} ${link}`.trimEnd(), ...buttons);
  reportErrors(shown.then((button) => button?.press()));
}

/** Resolves to the button that was pressed. */
export async function confirm(question: string, detail: string, ...buttons: string[]): Promise<string> {
  return answered(await vscode.window.showWarningMessage(question, { modal: true, detail }, ...buttons));
}

export async function askText(question: string, value = ""): Promise<string> {
  const options = { prompt: withoutLinks(question), value, ignoreFocusOut: true };
  return answered(await vscode.window.showInputBox(options));
}

/** Shows a question that the core asks. */
export async function ask(prompt: Prompt): Promise<string> {
  if (prompt.type === "text") return askText(prompt.question);
  return (await pick(prompt.question, prompt.options)).key;
}

export async function pick<Item extends vscode.QuickPickItem>(title: string, items: Item[]): Promise<Item> {
  if (items.length === 0) {
    tell("info", `${title} There is nothing to choose from.`);
    throw new Cancelled();
  }
  const options = { title, matchOnDescription: true, ignoreFocusOut: true };
  return answered(await vscode.window.showQuickPick(items, options));
}

export async function pickMany<Item extends vscode.QuickPickItem>(
  title: string,
  placeHolder: string,
  items: Item[],
): Promise<Item[]> {
  const options = { title, placeHolder, ignoreFocusOut: true, canPickMany: true } as const;
  return answered(await vscode.window.showQuickPick(items, options));
}

/** Waits for work that changes nothing. If that takes long, a person can stop waiting. */
export async function withProgressIfSlow<T>(title: string, work: Promise<T>): Promise<T> {
  const isQuick = await Promise.race([work.then(() => true), sleep(SLOW_MILLIS, false)]);
  if (isQuick) return work;
  const location = vscode.ProgressLocation.Notification;
  return vscode.window.withProgress({ title: withoutLinks(title), location, cancellable: true }, (_, token) =>
    Promise.race([
      work,
      new Promise<T>((_, reject) => token.onCancellationRequested(() => reject(new Cancelled()))),
    ]),
  );
}

/** Runs work that nothing waits for, and shows why it failed. */
export function reportErrors(work: PromiseLike<unknown>): void {
  work.then(undefined, (error) => {
    if (error instanceof Cancelled) return;
    // This error's hint names options of the command line, so it is left out.
    if (error.code === "confirmation_required") tell("info", explain({ message: error.message }));
    else tell(error.code === "changed_since" ? "warning" : "error", explain(error));
  });
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new Cancelled();
  return answer;
}
