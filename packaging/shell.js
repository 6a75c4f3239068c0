// Running programs, on Windows too.

import { spawnSync } from "node:child_process";

export const isWindows = process.platform === "win32";

/** Returns how the program ended, and what it printed. */
export function attempt(program, args, options = {}) {
  const settings = { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY, ...options };
  // On Windows, npm and the commands that it installs are batch files, which only a shell starts.
  const quoted = [program, ...args].map((word) => (/^[\w./\\:=@-]+$/.test(word) ? word : `"${word}"`));
  const result = isWindows
    ? spawnSync(quoted.join(" "), { ...settings, shell: true })
    : spawnSync(program, args, settings);
  if (result.error) throw result.error;
  return result;
}

/** Returns the program's standard output. Any exit status but 0 is an error. */
export function run(program, args, options = {}) {
  const { status, signal, stdout, stderr } = attempt(program, args, options);
  if (status === 0) return stdout?.trimEnd();
  const line = [program, ...args].join(" ");
  throw new Error(`\`${line}\` failed (${status ?? signal})\n${stdout ?? ""}${stderr ?? ""}`);
}
