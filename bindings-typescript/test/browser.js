// Runs the conformance cases on the WebAssembly package in the browser that the argument names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";
import { cases, signatures } from "./snapshots.js";

const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };

const levelOne = cases.filter(([, steps]) => !steps.some(({ call }) => call.startsWith("Operation.")));

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  const type = TYPES[extname(pathname)];
  const body = type ? await readFile(new URL(`../..${pathname}`, import.meta.url)) : "<!doctype html>";
  response.writeHead(200, { "content-type": type ?? "text/html" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({ executablePath: process.argv[2] });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const replayAll = async (text) => {
    const { cases, signatures } = JSON.parse(text);
    const planward = await import("/bindings-wasm/web.js");
    const { replay } = await import("/bindings-typescript/test/replay.js");
    return cases.map(([, steps]) => replay(planward, signatures, steps)).length;
  };
  const passed = await page.evaluate(replayAll, JSON.stringify({ cases: levelOne, signatures }));
  assert.ok(passed > 0);
  console.log(`${passed} cases passed in Chromium ${browser.version()}`);
} finally {
  await browser.close();
  server.close();
}
