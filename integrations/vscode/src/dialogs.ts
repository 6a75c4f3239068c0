/** Questions and messages. */

import type { Prompt } from "planward-wasm/manual";
import * as vscode from "vscode";
import { explain, withoutLinks } from "./words.js";

const SHOW = {
  info: "showInformationMessage",
  warning: "showWarningMessage",
  error: "showErrorMessage",
} as const;

/** Resolves to the button that was pressed, if any is. */
export async function tell<Button extends { label: string }>(
  severity: keyof typeof SHOW,
  text: string,
  buttons: Button[] = [],
): Promise<Button | undefined> {
  const items = buttons.map((button) => ({ title: button.label, button }));
  return (await vscode.window[SHOW[severity]](withoutLinks(text), ...items))?.button;
}

export async function ask(prompt: Prompt): Promise<string | undefined> {
  if (prompt.type === "text") {
    return vscode.window.showInputBox({ prompt: withoutLinks(prompt.question), ignoreFocusOut: true });
  }
  const items = prompt.options.map(({ key, label }) => ({ label, description: key }));
  return (await pick(prompt.question, items))?.description;
}

export async function pick<Item extends vscode.QuickPickItem>(
  title: string,
  items: Item[],
): Promise<Item | undefined> {
  return vscode.window.showQuickPick(items, { title, matchOnDescription: true, ignoreFocusOut: true });
}

/** Runs work that nothing waits for, and shows why it failed. */
export function reporting(work: Promise<unknown>): void {
  work.catch((error) => tell("error", explain(error)));
}
