/** The calls that touch processes. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import type { GitCall, Outcome } from "../generated/types.js";

/** How long git gets to remove its lock files before it is killed. */
const GRACE_MILLIS = 500;

export async function git({ dir, args, input, env, timeoutMillis }: GitCall): Promise<Outcome> {
  const changes = Object.fromEntries(env.map(([name, value]) => [name, value ?? undefined]));
  // Only the terminal's own process group can ask for a password there.
  const ownGroup = timeoutMillis !== null && !isatty(0);
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = spawn("git", args, { cwd: dir, env: { ...process.env, ...changes }, detached: ownGroup });
    await once(child, "spawn");
    // A process that stops reading says why in its exit status.
    child.stdin.on("error", () => {}).end(input);
    const finished = Promise.all([buffer(child.stdout), buffer(child.stderr), once(child, "exit")]);
    const late = new Promise<void>((resolve) => {
      if (timeoutMillis !== null) timer = setTimeout(resolve, timeoutMillis);
    });
    const output = await Promise.race([finished, late]);
    if (output) return { type: "exited", status: child.exitCode, stdout: output[0], stderr: output[1] };
    await end(child, ownGroup);
    return { type: "failed", failure: "timedOut", message: `git did not end within ${timeoutMillis} ms` };
  } catch (error) {
    return {
      type: "failed",
      failure: "other",
      message: `cannot run git in ${dir}: ${(error as Error).message}`,
    };
  } finally {
    clearTimeout(timer);
  }
}

async function end(child: ChildProcess, ownGroup: boolean): Promise<void> {
  const send = (signal: NodeJS.Signals) =>
    ownGroup && child.pid ? sendSignal(-child.pid, signal) : child.kill(signal);
  send("SIGTERM");
  await sleep(GRACE_MILLIS);
  send("SIGKILL");
  child.stdout?.destroy();
  child.stderr?.destroy();
}

export async function isAlive(pid: number): Promise<boolean> {
  // Where nothing reaps a killed process, as in many containers, it stays on as a zombie.
  const stat = await readFile(`/proc/${pid}/stat`, "latin1").catch(() => "");
  const isZombie = stat.startsWith(") Z", stat.lastIndexOf(") "));
  return pid > 0 && !isZombie && sendSignal(pid, 0);
}

/** Returns whether there is such a process, even one that this user may not signal. */
function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
