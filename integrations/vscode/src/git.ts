/** Git itself, for what is no rule of planward's: finding a repository, showing its commits, and pushing. */

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";

const MAX_OUTPUT_BYTES = 256 << 20;

export interface Location {
  /** The worktree's top folder. */
  root: string;
  /** The git folder that all worktrees share. */
  gitFolder: string;
}

export async function git(cwd: string, args: string[], timeoutSeconds = 0): Promise<string> {
  const env = { ...process.env, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0" };
  const options = { cwd, env, maxBuffer: MAX_OUTPUT_BYTES, timeout: timeoutSeconds * 1000 };
  try {
    return (await promisify(execFile)("git", args, options)).stdout;
  } catch (error) {
    const { killed, stderr, message } = error as { killed?: boolean; stderr?: string; message: string };
    const cause = killed ? `no answer in ${timeoutSeconds} seconds` : stderr?.trim() || message;
    throw new Error(`git ${args[0]} failed: ${cause}`);
  }
}

export async function lines(cwd: string, args: string[]): Promise<string[]> {
  return (await git(cwd, args)).split("\n").filter(Boolean);
}

/** The repository that a folder is in, or was in until a change of branch took the folder away. */
export async function locate(folder: string): Promise<Location | undefined> {
  if (!existsSync(folder) && dirname(folder) !== folder) return locate(dirname(folder));
  try {
    const question = ["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"];
    const [root = "", gitFolder = ""] = await lines(folder, question);
    return { root, gitFolder };
  } catch (error) {
    if ((error as Error).message.includes("not a git repository")) return undefined;
    throw error;
  }
}
