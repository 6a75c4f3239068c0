/** Read-only documents: texts that the extension has put together, and files as git has them. */

import * as vscode from "vscode";
import { git } from "./git.js";
import type { Project } from "./project.js";
import type { Projects } from "./projects.js";

const SCHEME = "planward";
const texts = new Map<string, string>();
const changed = new vscode.EventEmitter<vscode.Uri>();

export function provideDocuments(projects: Projects): vscode.Disposable {
  async function provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const query = new URLSearchParams(uri.query);
    const object = query.get("object");
    if (object === null) return texts.get(uri.toString()) ?? "Open this again from the Plans view.";
    // A tab that is restored may ask before the folders are read.
    if (!projects.isLoaded) await projects.scan();
    const project = projects.at(query.get("root"));
    if (!project || !/^[0-9a-f]+$/.test(object)) return "";
    // A submodule's commit is in another repository.
    const text = await git(project.root, ["cat-file", "blob", object]).catch(() => `Object ${object}\n`);
    return text.includes("\0") ? `A binary file, ${object}\n` : text;
  }

  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent,
      onDidChange: changed.event,
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
  );
}

/** The extension of `name` chooses the syntax highlighting. */
export async function openText(project: Project, name: string, text: string): Promise<void> {
  const uri = uriOf(name.replaceAll("/", " "), { root: project.root });
  texts.set(uri.toString(), text);
  changed.fire(uri);
  await vscode.window.showTextDocument(uri);
}

/** An empty `object` stands for a file that is not there. */
export function blobUri({ root }: Project, path: string, object: string): vscode.Uri {
  return uriOf(path, { root, object });
}

function uriOf(path: string, query: Record<string, string>): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${path}`, query: `${new URLSearchParams(query)}` });
}
