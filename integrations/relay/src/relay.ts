/** Gives every event to the run, and carries out the step that it answers with. */

import { setTimeout as sleep } from "node:timers/promises";
import type { Policy, RunDecision, RunEvent } from "planward";
import { Agent } from "./agent.js";
import { lastCommit, ping, sendSms } from "./outside.js";
import type { Settings } from "./settings.js";
import { load, type State, save } from "./store.js";

const RESEND_MILLIS = 2000;

export class Relay {
  readonly #state: State;
  #agent: Agent | undefined;
  #tickTimer: NodeJS.Timeout | undefined;
  #isDelivering = false;

  constructor(
    readonly settings: Settings,
    readonly policy: Policy,
  ) {
    this.#state = load(settings, policy);
  }

  /** Starts a new run. A stored run that was under way has lost its agent, and waits for `resume`. */
  begin(): void {
    const { job } = this.#handle({ type: "lost" });
    const isNew = job === 0;
    if (isNew) this.#start();
  }

  /** Takes a person's message, and returns the answer. */
  reply(text: string): string {
    const { run } = this.#state;
    const queued = run.queue.length;
    const { outcome, step } = this.#handle({ type: "message", text });
    // An interrupted run waits for `resume`.
    const isAtRest = step.type === "finished" ? step.report.outcome !== "interrupted" : step.type === "idle";
    if (isAtRest && run.queue.length > queued) this.#start();
    return outcome.join(" ");
  }

  stopAgent(): void {
    this.#agent?.stop();
  }

  #start(): void {
    const { agent, healthUrl } = this.settings;
    this.#handle({ type: "start", agent, healthUrl, attended: true });
  }

  #handle(event: RunEvent): RunDecision {
    const decision = this.#state.run.handle(this.#state.plan, event, new Date());
    save(this.settings, this.#state);
    const { step, job, deadline, outcome } = decision;
    for (const sentence of outcome) console.log(sentence);

    if (step.type === "stop") this.stopAgent();
    if (step.type === "agent" && !this.#agent)
      this.#work(job, step.command ?? this.settings.agent, step.prompt);
    if (decision.ping) ping(decision.ping).then((health) => this.#handle(health));
    clearTimeout(this.#tickTimer);
    if (deadline) {
      const tick = () => this.#handle(this.#agent?.tick() ?? { type: "tick" });
      this.#tickTimer = setTimeout(tick, deadline.getTime() - Date.now());
    }
    this.#deliver();
    return decision;
  }

  async #work(job: number, command: string, prompt: string): Promise<void> {
    this.#agent = new Agent(command, prompt, this.policy, (event) => this.#handle(event));
    const end = await this.#agent.ended;
    const commit = this.settings.commitCommand && (await lastCommit(this.settings.commitCommand));
    this.#agent = undefined;
    this.#handle({ ...end, job, commit: commit || null });
  }

  /** A notice stays in the plan's outbox until the gateway has taken it. */
  async #deliver(): Promise<void> {
    const { plan } = this.#state;
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    for (;;) {
      const [digest] = plan.digests({ sms: [this.settings.phone] });
      if (digest?.channel !== "sms") break;
      try {
        await sendSms(this.settings.smsUrl, digest);
        plan.acknowledge(digest.receipts, new Date());
        save(this.settings, this.#state);
      } catch (error) {
        console.error(`A text could not be sent: ${(error as Error).message}`);
        await sleep(RESEND_MILLIS);
      }
    }
    this.#isDelivering = false;
  }
}
