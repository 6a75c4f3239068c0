// What scenarios cannot reach: the driver's answers when the machine misbehaves.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { entry } from "./package.js";

const { inOrder } = await import(new URL("dist/driver/calls.js", entry));
const dir = fs.mkdtempSync(`${tmpdir()}/planward-`);
after(() => fs.rmSync(dir, { recursive: true }));

const at = (name) => Buffer.from(`${dir}/${name}`, "latin1");
const perform = async (call) => (await inOrder([call]))[0];
const write = (path, text) => ({ type: "writeFile", path, contents: Buffer.from(text), durable: true });
const git = (args, more) =>
  perform({ type: "git", dir, args, input: Buffer.of(), env: [], timeoutMillis: null, ...more });

test("a write keeps permissions, and replaces a link without following it", async () => {
  fs.writeFileSync(at("caf\xe9"), "old", { mode: 0o700 });
  fs.symlinkSync(at("caf\xe9"), at("link"));
  await inOrder([write(at("caf\xe9"), "new"), write(at("link"), "other")]);
  assert.equal(fs.statSync(at("caf\xe9")).mode & 0o777, 0o700);
  assert.equal(`${(await perform({ type: "readFile", path: at("caf\xe9"), limit: 2 })).contents}`, "ne");
  assert.equal((await perform({ type: "stat", path: at("link") })).kind, "file");
});

test("writes stop at the first failure", async () => {
  const move = { type: "move", from: at("a"), to: at("b") };
  const outcomes = await inOrder([write(at("a/1"), ""), write(at("b/2"), ""), move, write(at("c"), "")]);
  assert.deepEqual(
    outcomes.map((outcome) => outcome.failure ?? outcome.type),
    ["done", "done", "exists"],
  );
});

test("a folder whose name is not UTF-8 is removed with all in it", async () => {
  await inOrder([write(at("\xff/\xfe/\xfd"), ""), { type: "remove", path: at("\xff"), recursive: true }]);
  assert.equal((await perform({ type: "list", path: at("\xff") })).failure, "notFound");
});

test("git that hangs is ended", async () => {
  assert.equal(
    (await git(["-c", "alias.hang=!sleep 60", "hang"], { timeoutMillis: 50 })).failure,
    "timedOut",
  );
});

test("git may leave its input unread, and may not start", async () => {
  assert.equal((await git(["--version"], { input: Buffer.alloc(1 << 20) })).status, 0);
  assert.equal((await git(["--version"], { dir: `${dir}/missing` })).failure, "other");
});

test("only a running process is alive", async () => {
  const pids = [process.pid, spawnSync("true").pid, 0, 2 ** 32 - 1];
  const outcomes = await inOrder(pids.map((pid) => ({ type: "isAlive", pid })));
  assert.deepEqual(
    outcomes.map(({ alive }) => alive),
    [true, false, false, false],
  );
});
