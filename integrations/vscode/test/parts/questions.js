// Text reaches only the question that was on show when it was typed.

import assert from "node:assert/strict";
import { hostname } from "node:os";
import { folder } from "../repository.js";

export async function questions({ home, step, open, row, toast, box, command, click, type }) {
  const shop = folder(home, "asking");
  const { planward, record } = shop;
  shop.init();
  shop.plan("login");
  planward("run", "--agent", "echo 'PLANWARD: blocked Shall I go on?'");

  await step("a question can be answered that was announced before its run had let go", async () => {
    // A run stores its question first, and then a lease with no holder.
    const file = `.git/planward/leases/${record("login").id}`;
    const lease = shop.read(file);
    const holder = { pid: process.pid, hostName: hostname(), renewedAt: new Date() };
    shop.write(file, JSON.stringify({ ...JSON.parse(lease), holder }));
    assert.equal(record("login").run, "running");
    await open({ folder: shop.cwd });
    const question = toast("Shall I go on?");
    await question.waitFor();
    shop.write(file, lease);
    await click(question, "Answer…");
    await type("Shall I go on?", "Yes");
    await toast("gets your answer").waitFor();
  });

  await step("a message does not answer a question that came while it was typed", async () => {
    await command("Send a Message", "login");
    await box("A message for the agent").waitFor();
    planward("resume");
    await type("A message for the agent", "Yes, add a logout button");
    await toast("Plan login has moved on").waitFor();
    assert.equal(record("login").progress.waitsFor, "answer");
  });

  await step("an answer does not go to another task that asks in the same words", async () => {
    await command("Send a Message", "login");
    await box("Shall I go on?").waitFor();
    planward("skip", "1.1");
    planward("resume");
    await type("Shall I go on?", "Yes");
    await toast("Plan login has moved on").waitFor();
    assert.equal(record("login").progress.waitsFor, "answer");
  });

  await step("skipping its task closes a question", async () => {
    await row("Waiting for an answer1").waitFor();
    planward("skip", "1.2");
    await row("Interrupted1").waitFor();
  });
}
