/** A guard for the Vercel AI SDK. It declares the few types that it reads, so that it need not import the SDK. */

import { Guard } from "./generated/functions.js";

/** An adapter's guard has stopped the agent. The message says why. */
export class AgentStuck extends Error {
  override readonly name = "AgentStuck";
}

interface Part {
  type: string;
  toolName?: string;
  input?: unknown;
  output?: unknown;
  error?: unknown;
}

interface StepOptions<Message> {
  steps: readonly { content: readonly Part[] }[];
  messages: Message[];
}

type Nudge = { role: "user"; content: string };

/**
 * For `prepareStep`: nudges a looping agent, and then throws `AgentStuck`.
 * Each run gets a copy of `guard`, so runs share nothing.
 */
export function guardSteps(
  guard: Guard = new Guard(),
): <Message>(options: StepOptions<Message>) => { messages: (Message | Nudge)[] } | undefined {
  const fresh = guard.toJson();
  const runs = new WeakMap<object, Guard>();
  return ({ steps, messages }) => {
    const [first, last] = [steps[0], steps.at(-1)];
    if (!first || !last) return undefined;
    // The SDK gives a run no id, but its first step is the same object in every call.
    const own = runs.get(first) ?? Guard.fromJson(fresh);
    runs.set(first, own);
    let nudge: Nudge | undefined;
    for (const { type, toolName = "", input, output, error } of last.content) {
      if (type !== "tool-result" && type !== "tool-error") continue;
      // A plain result may report a failure too, so `undefined` lets the guard judge.
      const failed = type === "tool-error" ? true : undefined;
      const verdict = own.check(toolName, input, failed ? error : output, {
        failed,
        batch: `${steps.length}`,
      });
      if (verdict.action === "stop") throw new AgentStuck(verdict.message);
      if (verdict.action === "nudge") nudge = { role: "user", content: verdict.message };
    }
    return nudge && { messages: [...messages, nudge] };
  };
}
