/** One agent's process, and the watcher that reads its output. */

import { type ChildProcess, spawn } from "node:child_process";
import { type JobEndedRunEvent, Policy, type RunEvent, type TickRunEvent, Watcher } from "planward";

const STDERR_CHARS = 4000;

export class Agent {
  readonly ended: Promise<JobEndedRunEvent>;
  readonly #process: ChildProcess;
  readonly #watcher: Watcher;
  #lastOutputAt: Date | undefined;

  constructor(command: string, prompt: string, policy: Policy, send: (event: RunEvent) => void) {
    this.#watcher = new Watcher(new Policy({ watch: { ...policy.data().watch, ignoreDenials: true } }));
    const child = spawn(command, { shell: true, detached: true });
    this.#process = child;
    // An agent that does not read its prompt says why in its exit status.
    child.stdin.on("error", () => {}).end(prompt);

    let stderr = "";
    let isWaiting = false;
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#lastOutputAt = new Date();
      stderr = (stderr + text).slice(-STDERR_CHARS);
    });
    child.stdout.on("data", (chunk: Buffer) => {
      this.#lastOutputAt = new Date();
      const signal = this.#watcher.feed(chunk);
      const tick = this.tick();
      if (signal) send({ type: "alarm", signal });
      else if (Boolean(tick.wait) !== isWaiting) send(tick);
      isWaiting = Boolean(tick.wait);
    });

    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve({ type: "jobEnded", error: error.message }));
      child.on("close", (status, signal) => {
        this.#watcher.finish();
        const error = status === 0 ? null : `The agent ended with ${status ?? signal}.\n${stderr}`;
        resolve({ type: "jobEnded", error, watch: this.#watcher.report() });
      });
    });
  }

  tick(): TickRunEvent {
    return { type: "tick", lastOutputAt: this.#lastOutputAt, wait: this.#watcher.report().wait };
  }

  /** Ends the agent and all that it started. */
  stop(): void {
    try {
      if (this.#process.pid) process.kill(-this.#process.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}
