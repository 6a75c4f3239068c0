import assert from "node:assert/strict";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { planward } from "./package.js";
import { replay } from "./replay.js";
import { cases, signatures } from "./snapshots.js";

for (const [name, steps] of cases) test(name, () => replay(planward, signatures, steps));

const sequences = process.env.PLANWARD_SEQUENCES;
test("random sequences give Rust's answers", { skip: !sequences }, async () => {
  let count = 0;
  for await (const line of createInterface(createReadStream(sequences))) {
    replay(planward, signatures, JSON.parse(line));
    count++;
  }
  assert.equal(count, 10_000);
});

test("a different answer fails a case", () => {
  const plan = { call: "Plan.new", args: { plan: { name: "login" }, now: "2026-01-01T00:00:00Z" } };
  for (const wrong of [{ ok: {} }, { has: { planState: "active" } }, { error: { code: "usage" } }]) {
    assert.throws(() => replay(planward, signatures, [plan, { call: "Plan.data", ...wrong }]), /but got/);
  }
});
