/** The loop that every host runs: perform each of an operation's requests, and reply. */

import { Operation } from "../generated/functions.js";
import type {
  Command,
  Context,
  ProgressRequest,
  Prompt,
  Reply,
  Report,
  Request,
} from "../generated/types.js";
import { inOrder, sideBySide } from "./calls.js";

/** How a command reaches a person. */
export interface Callbacks {
  /** Returns the text, an option's key, or nothing to cancel. Without it, what needs an answer is refused. */
  prompt?: ((prompt: Prompt) => Answer | Promise<Answer>) | undefined;
  progress?: ((progress: ProgressRequest) => void) | undefined;
}

type Answer = string | null | undefined;

export async function drive(command: Command, context: Context, callbacks: Callbacks): Promise<Report> {
  const thrown: unknown[] = [];

  async function answer(request: Request): Promise<Reply> {
    switch (request.type) {
      case "read":
        return { type: "outcomes", outcomes: await sideBySide(request.calls) };
      case "write":
        return { type: "outcomes", outcomes: await inOrder(request.calls) };
      case "prompt":
        return { type: "answer", text: await callbacks.prompt?.(request.prompt) };
      case "progress":
        try {
          callbacks.progress?.(request);
        } catch (error) {
          // Throwing now would keep the repository locked for as long as this process lives.
          thrown.push(error);
        }
        return { type: "continue" };
    }
  }

  const operation = new Operation(command, context);
  try {
    let turn = operation.start();
    while (turn.type === "need") turn = operation.resume(await answer(turn.value));
    if (thrown.length > 0) throw thrown[0];
    return turn.value;
  } finally {
    operation.free();
  }
}
