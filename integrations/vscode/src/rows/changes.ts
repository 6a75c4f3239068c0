/** The files and the commits of a plan or an archive. */

import { basename, dirname } from "node:path/posix";
import { commits, files, type Range } from "../history.js";
import type { Project } from "../project.js";
import { diffCommand, openRange, rangeOf, type Work } from "../work.js";
import { icon, Row } from "./row.js";

const ICONS: Record<string, [id: string, colour: string]> = {
  A: ["diff-added", "green"],
  D: ["diff-removed", "red"],
  R: ["diff-renamed", "blue"],
};

export async function changeRows(work: Work): Promise<Row[]> {
  const { project, name } = work;
  const range = await rangeOf(work);
  if (!range) return [new Row("No commits beyond the base")];
  const own = (await commits(project.root, range)).map((commit) => {
    const short = commit.to.slice(0, 8);
    const open = () => openRange(project, `${short} ${commit.subject}`, commit);
    return new Row(commit.subject, {
      key: commit.to,
      description: short,
      iconPath: icon("git-commit"),
      open,
    });
  });
  const list = new Row("Commits", { description: `${own.length}`, iconPath: icon("history") });
  return [list.withChildren(() => own, { isOpen: false }), ...(await fileRows(project, range, name))];
}

async function fileRows(project: Project, range: Range, of: string): Promise<Row[]> {
  return (await files(project.root, range)).map((file) => {
    const { path, status } = file;
    return new Row(basename(path), {
      key: path,
      description: path.includes("/") && dirname(path),
      tooltip: path,
      iconPath: icon(...(ICONS[status] ?? ["diff-modified", "blue"])),
      command: diffCommand(project, file, of),
    });
  });
}
