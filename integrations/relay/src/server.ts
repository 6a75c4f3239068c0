/** `POST /reply` takes a person's text, and answers with the text to send back. */

import { createHash, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { text } from "node:stream/consumers";
import { PlanwardError } from "planward";
import type { Relay } from "./relay.js";

const MAX_BODY_BYTES = 64 * 1024;

export function serve(relay: Relay): Server {
  async function answer(request: IncomingMessage): Promise<[status: number, text: string]> {
    if (request.method !== "POST" || request.url !== "/reply") return [404, "Post to /reply."];
    // Whoever can post here can put an agent to work.
    if (!isSame(request.headers.authorization ?? "", `Bearer ${relay.settings.token}`)) {
      return [401, "The token is missing or wrong."];
    }
    if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES)) {
      return [413, `Send a Content-Length of ${MAX_BODY_BYTES} at most.`];
    }
    return [200, relay.reply(await text(request))];
  }

  return createServer(async (request, response) => {
    const [status, body] = await answer(request).catch(refusal);
    response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(body);
  });
}

function refusal(error: unknown): [status: number, text: string] {
  if (error instanceof PlanwardError) return [422, `${error.message}. ${error.hint}`];
  console.error(error);
  return [500, "The relay failed."];
}

function isSame(given: string, wanted: string): boolean {
  const hash = (secret: string) => createHash("sha256").update(secret).digest();
  return timingSafeEqual(hash(given), hash(wanted));
}
