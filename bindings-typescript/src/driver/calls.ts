/** Makes the calls of a request. */

import { setTimeout as sleep } from "node:timers/promises";
import type { Call, Outcome } from "../generated/types.js";
import * as files from "./files.js";
import { git, isAlive } from "./processes.js";

const MAX_AT_ONCE = 8;

export async function sideBySide(calls: Call[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const queue = calls.entries();
  const work = async () => {
    for (const [index, call] of queue) outcomes[index] = await attempt(call);
  };
  await Promise.all(Array.from({ length: MAX_AT_ONCE }, work));
  return outcomes;
}

export async function inOrder(calls: Call[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const call of calls) {
    outcomes.push(await attempt(call));
    if (outcomes.at(-1)?.type === "failed") break;
  }
  return outcomes;
}

function attempt(call: Call): Promise<Outcome> {
  return perform(call).catch((error) => ({
    type: "failed",
    failure: files.failureOf(error),
    message: error.message,
  }));
}

async function perform(call: Call): Promise<Outcome> {
  switch (call.type) {
    case "git":
      return git(call);
    case "readFile":
      return files.read(Buffer.from(call.path), call.limit);
    case "list":
      return files.list(Buffer.from(call.path));
    case "stat":
      return files.stat(Buffer.from(call.path));
    case "writeFile":
      return files.replace(Buffer.from(call.path), call.contents, call.durable);
    case "append":
      return files.append(Buffer.from(call.path), call.contents);
    case "move":
      return files.move(Buffer.from(call.from), Buffer.from(call.to));
    case "remove":
      return files.remove(Buffer.from(call.path), call.recursive);
    case "makeDir":
      return files.makeDir(Buffer.from(call.path));
    case "isAlive":
      return { type: "alive", alive: await isAlive(call.pid) };
    case "sleep":
      return sleep(call.millis, { type: "done" });
  }
}
