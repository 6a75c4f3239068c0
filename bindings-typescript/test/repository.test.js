// What the scenarios leave out: the driver's own options.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { planward } from "./package.js";

function repositoryWith(context, plans, options) {
  const dir = mkdtempSync(`${tmpdir()}/planward-`);
  context.after(() => rmSync(dir, { recursive: true }));
  const git = (...args) => execFileSync("git", args, { cwd: dir });
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Ada");
  git("config", "user.email", "ada@example.com");
  git("commit", "--allow-empty", "--message=Start");
  for (const plan of plans) git("branch", `plan/${plan}`);
  return new planward.Repository(dir, options);
}

test("a prompt's answer decides, and one that throws changes nothing", async (context) => {
  const repository = repositoryWith(context, ["login"]);
  await assert.rejects(
    repository.abandon("login", { prompt: () => Promise.reject(new Error("closed")) }),
    /closed/,
  );
  const prompt = async ({ options }) => options.find(({ label }) => label.startsWith("Keep")).key;
  assert.equal((await repository.abandon("login", { prompt })).planState, "abandoned");
});

test("commands from one process take turns", async (context) => {
  const repository = repositoryWith(context, ["a", "b", "c"], { actor: "ada" });
  await Promise.all(["a", "b", "c"].map((plan) => repository.archive(plan)));
  const { entries } = await repository.log();
  assert.deepEqual(entries.map(({ actor, plan }) => `${actor} ${plan}`).sort(), ["ada a", "ada b", "ada c"]);
});

test("a dry run stays one, even when it is misspelt", async (context) => {
  const repository = repositoryWith(context, ["login"]);
  const archive = { type: "apply", plan: "login", event: { type: "archive" } };
  await assert.rejects(repository.archive("login", { dry_run: true }), { code: "invalid_input" });
  await assert.rejects(repository.run(archive, { dryrun: true }), { code: "invalid_input" });
  await new planward.Repository(repository.dir, { dryRun: true }).archive("login");
  assert.equal((await repository.show("login")).planState, "active");
});
