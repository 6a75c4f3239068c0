/** The Plans view. */

import * as vscode from "vscode";
import { folderNode, type Node, projectNodes } from "./nodes.js";
import type { Projects } from "./projects.js";

export function showTree(projects: Projects): vscode.Disposable {
  const roots = () => projects.all.flatMap<Node>(projects.all.length > 1 ? folderNode : projectNodes);
  return vscode.window.registerTreeDataProvider<Node>("planward.plans", {
    onDidChangeTreeData: projects.onDidChange,
    getChildren: (node) => (node ? node.children() : roots()),
    getTreeItem: (node) => node,
  });
}
