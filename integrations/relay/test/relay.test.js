// The relay as a process, between a scripted agent, a machine's /health and an SMS gateway.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

async function setUp(t) {
  const cwd = mkdtempSync(join(tmpdir(), "planward-relay-"));
  writeFileSync(
    join(cwd, "login.md"),
    "## Phase 1\n\n- [ ] 1.1 Add the form\n- [ ] 1.2 Check the password\n",
  );
  writeFileSync(join(cwd, "planward.toml"), "[run]\nping_seconds = 1\n");

  const world = { health: 200, bootId: "first", refusedTexts: 0 };
  const events = new EventEmitter();
  const queue = (name) => {
    const all = on(events, name);
    return async () => (await all.next()).value[0];
  };
  const [nextAgent, nextText, nextPing] = ["agent", "sms", "ping"].map(queue);
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url === "/agent") {
      events.emit("agent", {
        prompt: body,
        do: (order) => response.end(order),
        gone: once(response, "close"),
      });
    } else if (request.url === "/health") {
      response.writeHead(world.health).end(JSON.stringify({ bootId: world.bootId }));
      events.emit("ping");
    } else if (world.refusedTexts-- > 0) {
      response.writeHead(503).end();
    } else {
      response.end();
      events.emit("sms", JSON.parse(body).text);
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;

  const env = {
    PATH: process.env.PATH,
    RELAY_PLAN: "login.md",
    RELAY_POLICY: "planward.toml",
    RELAY_AGENT: `"${process.execPath}" "${path("agent.js")}" ${origin}/agent`,
    RELAY_COMMIT: "echo 4f2a9c1e77d0",
    RELAY_HEALTH_URL: `${origin}/health`,
    RELAY_SMS_URL: `${origin}/sms`,
    RELAY_PHONE: "+15555550100",
    RELAY_TOKEN: "secret",
    RELAY_PORT: "0",
  };
  let relay;
  let url;
  const start = async () => {
    relay = spawn(process.execPath, [path("../dist/main.js")], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [line] = await once(createInterface(relay.stdout), "line");
    url = `${line.split(" ").at(-1)}/reply`;
  };
  const kill = async (signal) => relay.kill(signal) && once(relay, "exit");
  const post = (body, token = "secret") =>
    fetch(url, { method: "POST", body, headers: { authorization: `Bearer ${token}` } });
  const reply = async (body) => (await post(body)).text();
  t.after(async () => {
    await kill("SIGTERM");
    server.close().closeAllConnections();
    rmSync(cwd, { recursive: true });
  });
  await start();
  return { world, nextAgent, nextText, nextPing, post, reply, start, kill };
}

describe("the relay", { timeout: 180_000 }, () => {
  test("works messages off in order, after the current task and after the plan", async (t) => {
    const { nextAgent, nextText, reply } = await setUp(t);
    const first = await nextAgent();
    assert.match(await reply("Use tabs"), /queued \(number 1\).*Reply 'abort' to end/);
    assert.match(await reply("Add a logo"), /queued \(number 2\)/);
    first.do("succeed");
    for (const subject of [/Use tabs/, /Add a logo/, /Check the password/]) {
      const agent = await nextAgent();
      assert.match(agent.prompt, subject);
      agent.do("succeed");
    }
    assert.match(await nextText(), /login.*completed/);
    await reply("Write the changelog");
    assert.match((await nextAgent()).prompt, /Write the changelog/);
  });

  test("offers a fresh agent for one that thrashes, and ends it on cancel", async (t) => {
    const { world, nextAgent, nextText, reply } = await setUp(t);
    world.refusedTexts = 1;
    (await nextAgent()).do("thrash");
    assert.match(await nextText(), /may be stuck.*Reply fresh.* or abort/);
    await reply("Fresh.");
    const fresh = await nextAgent();
    assert.match(fresh.prompt, /user is undefined/);
    assert.match(await reply("cancel"), /stopping/);
    await fresh.gone;
  });

  test("texts the choices at a task's limit, and takes a letter", async (t) => {
    const { nextAgent, nextText, reply } = await setUp(t);
    for (const _ of [1, 2, 3]) (await nextAgent()).do("fail");
    assert.match(await nextText(), /has failed.*Reply R.*S.* or A/);
    await reply("s");
    assert.match((await nextAgent()).prompt, /Check the password/);
  });

  for (const [cause, change] of Object.entries({
    restarts: { bootId: "second" },
    "goes down": { health: 503 },
  })) {
    test(`names the last commit when the machine ${cause}, and resumes`, async (t) => {
      const { world, nextAgent, nextText, nextPing, reply } = await setUp(t);
      (await nextAgent()).do("succeed");
      const second = await nextAgent();
      await nextPing();
      Object.assign(world, change);
      assert.match(await nextText(), /interrupted.*4f2a9c1e.*Reply resume/);
      await second.gone;
      world.health = 200;
      await reply("resume");
      assert.match((await nextAgent()).prompt, /Check the password/);
    });
  }

  test("keeps the queue when it is killed", async (t) => {
    const { nextAgent, nextText, reply, start, kill } = await setUp(t);
    const orphan = await nextAgent();
    await reply("Use tabs");
    await kill("SIGKILL");
    orphan.do("succeed");
    await start();
    assert.match(await nextText(), /interrupted/);
    await reply("resume");
    (await nextAgent()).do("succeed");
    assert.match((await nextAgent()).prompt, /Use tabs/);
  });

  test("refuses a wrong token, a huge body and a stray letter", async (t) => {
    const { post, reply } = await setUp(t);
    assert.equal((await post("Use tabs", "guess")).status, 401);
    assert.equal((await post("x".repeat(70_000))).status, 413);
    assert.equal((await post("x")).status, 422);
    assert.match(await reply("Use tabs"), /number 1/);
  });
});
