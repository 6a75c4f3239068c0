/** The commits and the files that a branch or an archive has beyond the base. */

import { git, lines } from "./git.js";

export interface Range {
  from: string;
  to: string;
}

export interface Commit extends Range {
  subject: string;
}

export interface FileChange {
  path: string;
  /** Git's letter: `A`, `D`, `M`, `R` or `T`. */
  status: string;
  /** Object ids. They are empty where there is no file. */
  before: string;
  after: string;
}

/** From where `revision` left the base. Absent if it has no commits of its own that git can tell. */
export async function ownRange(root: string, base: string, revision: string): Promise<Range | undefined> {
  const [[to], bases] = await Promise.all([
    lines(root, ["rev-list", "--max-count=1", "--ignore-missing", "--end-of-options", revision, "--"]),
    lines(root, ["for-each-ref", "--format=%(objectname)", `refs/heads/${base}`, `refs/remotes/*/${base}`]),
  ]);
  if (!to) return undefined;
  const before = await Promise.all(bases.map((tip) => beforeMerge(root, tip, to)));
  // It fails for histories that have nothing in common.
  const [from] = await lines(root, ["merge-base", to, ...before]).catch(() => []);
  return from && from !== to ? { from, to } : undefined;
}

/** The base as it was before `tip` was merged into it, if it ever was. */
async function beforeMerge(root: string, base: string, tip: string): Promise<string> {
  const later = await lines(root, ["rev-list", "--ancestry-path", "--parents", `${tip}..${base}`]);
  const firstParents = new Map(later.map((line) => line.split(" ") as [string, string]));
  let commit = base;
  while (firstParents.has(commit)) commit = firstParents.get(commit) ?? "";
  return commit;
}

/** The oldest first, without merges. */
export async function commits(root: string, { from, to }: Range): Promise<Commit[]> {
  const format = ["--no-commit-header", "--format=%H %P %s"];
  const listed = await lines(root, [
    "rev-list",
    "--reverse",
    "--no-merges",
    "--min-parents=1",
    ...format,
    `${from}..${to}`,
  ]);
  return listed.map((line) => {
    const [to = "", from = "", ...words] = line.split(" ");
    return { from, to, subject: words.join(" ") };
  });
}

export async function files(root: string, { from, to }: Range): Promise<FileChange[]> {
  const fields = (await git(root, ["diff-tree", "-r", "-z", "--find-renames", from, to]))
    .split("\0")
    .reverse();
  const changes: FileChange[] = [];
  const present = (id = "") => id.replace(/^0+$/, "");
  for (let header = fields.pop(); header; header = fields.pop()) {
    const [, , before, after, [status = ""] = ""] = header.split(" ");
    // A renamed file's old path comes first.
    if (status === "R") fields.pop();
    changes.push({ path: fields.pop() ?? "", status, before: present(before), after: present(after) });
  }
  return changes;
}
