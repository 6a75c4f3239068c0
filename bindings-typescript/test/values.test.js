// Values that JSON cannot express, so that no conformance case can.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { planward } from "./package.js";

const { Plan, PlanwardError, Policy } = planward;
const now = new Date("2026-01-01");
const policy = new Policy();
const newPlan = () => new Plan({ name: "login", tasks: [{ id: "1" }], branch: "plan/login" }, now);
const circular = { type: "pin" };
circular.until = circular;

const REFUSED = {
  "no event": ["invalid_input", undefined],
  "null for an event": ["invalid_input", null],
  "a list for an event": ["invalid_input", [{ type: "unpin" }]],
  "a number for an event": ["invalid_input", 7],
  "a function": ["invalid_input", { type: "taskStarted", task: () => "1" }],
  "a symbol": ["invalid_input", { type: "taskStarted", task: Symbol("1") }],
  "a Map": ["invalid_input", new Map([["type", "unpin"]])],
  "a hole in a list": ["invalid_input", { type: "requireChecks", phases: new Array(1) }],
  "a value that holds itself": ["invalid_input", circular],
  NaN: ["invalid_input", { type: "archive", retentionDays: Number.NaN }],
  Infinity: ["invalid_input", { type: "archive", retentionDays: Number.POSITIVE_INFINITY }],
  "a huge number": ["invalid_input", { type: "archive", retentionDays: 1e300 }],
  "a huge BigInt": ["invalid_input", { type: "archive", retentionDays: 10n ** 400n }],
  "an own __proto__": ["invalid_input", JSON.parse('{"type": "archive", "__proto__": {"reason": "x"}}')],
  "an invalid date in an event": ["invalid_time", { type: "pin", until: new Date("soon") }],
  "an invalid date for now": ["invalid_time", { type: "unpin" }, new Date("soon")],
  "a date past 9999": ["invalid_time", { type: "unpin" }, new Date(8e15)],
  "a number for now": ["invalid_time", { type: "unpin" }, now.getTime()],
};

for (const [name, [code, event, time = now]] of Object.entries(REFUSED)) {
  test(`${name} is refused, and the plan still works`, () => {
    const plan = newPlan();
    const isTyped = (error) => error instanceof PlanwardError && error.code === code && error.hint !== "";
    assert.throws(() => plan.apply(policy, event, time), isTyped);
    assert.equal(plan.apply(policy, { type: "taskCompleted", task: "1" }, now).revision, 1);
  });
}

test("only a policy will do for one", () => {
  const plan = newPlan();
  for (const wrong of [undefined, {}, 1, "1", plan, newPlan()]) {
    assert.throws(() => plan.apply(wrong, { type: "unpin" }, now), { code: "invalid_input" });
  }
});

test("undefined means left out", () => {
  const plan = new Plan({ name: "login", tasks: undefined, branch: undefined }, now);
  assert.equal(
    plan.apply(policy, { type: "archive", cause: undefined, id: undefined }, now).state,
    "archived",
  );
});

test("a misspelt option is refused", () => {
  assert.throws(() => newPlan().retention(policy, "requested", now, { comits: 5 }), /comits/);
});

test("a failure whose text was cut inside a character still counts", () => {
  const plan = newPlan();
  plan.apply(policy, { type: "taskFailed", task: "1", error: "😀 and 😀".slice(0, -1) }, now);
  assert.equal(plan.data().tasks[0].lastError, "😀 and \ufffd");
});

test("times become dates, and text that looks like one does not", () => {
  const { title, lastActivityAt } = new Plan({ name: "login", title: now.toISOString() }, now).data();
  assert.deepEqual([title, lastActivityAt], [now.toISOString(), now]);
});

test("dates and objects from another realm are accepted", () => {
  const event = runInNewContext('({ type: "pin", until: new Date("2027-01-01") })');
  assert.deepEqual(newPlan().apply(policy, event, now).askAgainAt, new Date("2027-01-01"));
});

test("a choice's event can be applied as it is", () => {
  const plan = newPlan();
  const failure = { type: "taskFailed", task: "1", error: "" };
  const { verdict } = plan.apply(new Policy({ failures: { taskAttempts: 1 } }), failure, now);
  assert.equal(plan.apply(policy, verdict.choices[0].event, now).state, "active");
});

test("JSON.stringify keeps a plan", () => {
  const plan = newPlan();
  assert.deepEqual(Plan.fromJson(JSON.stringify(plan)).data(), plan.data());
});

test("a freed plan is refused, and freeing twice is harmless", () => {
  const plan = newPlan();
  plan.free();
  plan[Symbol.dispose]();
  assert.throws(() => plan.state, { code: "usage" });
  assert.equal(newPlan().state, "active");
});

test("a guard compares any value by its content", () => {
  const holdsItself = (value) => {
    const holder = { value };
    return Object.assign(holder, { left: holder, right: holder });
  };
  const shapes = [
    BigInt,
    holdsItself,
    (value) => new Map([["key", value]]),
    (value) => new Uint8Array([255, value]),
    (value) => new URL(`https://example.com/${"a".repeat(value)}`),
    (value) => [Number.NaN, undefined, Symbol("a"), () => {}, new Date(Number.NaN), value],
  ];
  for (const shape of shapes) {
    const isNudged = (values) => {
      const guard = new planward.Guard();
      return values.some((value) => guard.check("count", shape(0), shape(value)).action === "nudge");
    };
    assert.deepEqual([isNudged([1, 2, 3, 4, 5, 6, 7, 8]), isNudged(Array(8).fill(1))], [false, true]);
  }
});

test("a guard takes an error from any realm for a failure", () => {
  const guard = new planward.Guard();
  const verdicts = [0, 1, 2].map(() =>
    guard.check("build", undefined, runInNewContext("new Error('no rule')")),
  );
  assert.match(verdicts[2].message, /`build` failed 3 times in a row: .*no rule/);
});

test("a plan in a legacy encoding is read", () => {
  const titles = {
    "Проверить список покупок": "cff0eee2e5f0e8f2fc20f1efe8f1eeea20efeeeaf3efeeea",
    ログイン画面の表示を修正する: "838d834f8343839389e696ca82cc955c8ea682f08f4390b382b782e9",
    修复登录页面的显示问题并添加测试: "d0deb8b4b5c7c2bcd2b3c3e6b5c4cfd4cabececacce2b2a2ccedbcd3b2e2cad4",
    修復登入頁面的顯示問題並新增測試: "add7b45fb56ea44aadb6adb1aabac5e3a5dcb0ddc344a8c3b773bc57b4fab8d5",
    "로그인 화면의 표시 문제를 수정한다":
      "b7ceb1d7c0ce20c8adb8e9c0c720c7a5bdc320b9aec1a6b8a620bcf6c1a4c7d1b4d9",
  };
  for (const [title, hex] of Object.entries(titles)) {
    const contents = Buffer.concat([Buffer.from("- [ ] "), Buffer.from(`${hex}0a`, "hex")]);
    assert.equal(planward.readPlanFile("tasks.md", contents).plans[0].tasks[0].title, title);
  }
});

test("an event's odd keys are refused as in any other host", () => {
  const event = JSON.parse('{"type": "unpin", "__proto__": {"actor": "ada"}}');
  assert.throws(() => newPlan().apply(policy, event, now), /unknown field `__proto__`/);
  assert.equal(newPlan().apply(policy, { type: "unpin", stray: undefined }, now).state, "active");
});
