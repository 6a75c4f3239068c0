/** What the relay asks of the agent's machine and of the SMS gateway. */

import { exec } from "node:child_process";
import { promisify } from "node:util";
import type { HealthRunEvent, SmsDigest } from "planward";

const TIMEOUT_MILLIS = 10_000;

/** The machine may answer with `{ "bootId": … }`. A new id shows that it has restarted between two pings. */
export async function ping(url: string): Promise<HealthRunEvent> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
    const body = (await response.json().catch(() => null)) as { bootId?: unknown } | null;
    return { type: "health", alive: response.ok, bootId: body?.bootId?.toString() };
  } catch {
    return { type: "health", alive: false };
  }
}

export async function lastCommit(command: string): Promise<string | undefined> {
  const output = await promisify(exec)(command, { timeout: TIMEOUT_MILLIS }).catch(() => undefined);
  return output?.stdout.trim() || undefined;
}

export async function sendSms(url: string, { to, text }: SmsDigest): Promise<void> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ to, text }),
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the gateway answered ${response.status}`);
}
