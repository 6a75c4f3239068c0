// A live run, which is followed, answered and stopped.

import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { folder, until } from "../repository.js";

const AGENT = fileURLToPath(new URL("../agent.sh", import.meta.url));

export async function runs(editor) {
  const { page, home, step, row, toast, option, command, press, click, type, screenshot } = editor;
  const [shop, own] = [folder(home, "live"), folder(home, ".")];
  const { git, record } = shop;
  const program = join(home, "planward");
  own.write(".config/planward/config.toml", `[run]\nagent = ${JSON.stringify(AGENT)}\n`);
  shop.init();
  shop.plan("login");
  await editor.open({ folder: shop.cwd }, { "planward.command": program });

  await step("without the command, Run says how to install it", async () => {
    await press(/^login/, "Run");
    await option("run.agent").click();
    await toast("cargo install").waitFor();
    symlinkSync(process.env.PLANWARD_COMMAND, program);
  });

  await step("a run starts in a terminal, and the view follows it", async () => {
    await press(/^login/, "Run");
    await option("run.agent").click();
    const terminal = page.locator(".xterm-rows", { hasText: /planward\srun\slogin/ });
    await terminal.waitFor();
    await page.locator(".xterm-helper-textarea").press("Enter");
    await row("Running1").waitFor();
    await row("Task 1.1: Add the form").waitFor();
    await row("Bash: npm test").waitFor();
    await page.locator(".statusbar-item", { hasText: "1 running" }).waitFor();
  });

  await step("a message reaches its agent", async () => {
    await command("Send a Message", "login");
    await type("A message for the agent", "Keep the labels short");
    await toast(/queue/i).waitFor();
  });

  await step("an agent's question is answered, and the run resumed", async () => {
    own.write("go-on", "");
    const question = toast("Which hash should I use?");
    await question.waitFor();
    await row("Waiting for an answer1").waitFor();
    await row("$0.75 so far").waitFor();
    await screenshot("run");
    assert.equal(git("show", "plan/login:form.txt"), "form");
    assert.match(own.read("prompts"), /Keep the labels short/);
    await click(question, "Answer…");
    await type("Which hash", "Use bcrypt");
    await click(toast("Resume the Run"), "Resume the Run");
    await toast("no session store").waitFor();
    assert.equal(git("show", "plan/login:hash.txt"), "bcrypt");
  });

  await step(
    "a choice reaches the run that waits at its prompt, even one that moves its branch",
    async () => {
      await row("Waiting for an answer1").waitFor();
      own.write("mended", "");
      await press(/^login/, "Answer");
      await option("Roll back all of phase 1").click();
      await row("Bash: npm run build").waitFor();
      assert.match(git("log", "--format=%s", "plan/login"), /^Revert .*task 1\.2/m);
    },
  );

  await step("a run that is killed shows as dead, and goes on in a terminal", async () => {
    const { id } = record("login");
    process.kill(JSON.parse(shop.read(`.git/planward/leases/${id}`)).holder.pid, "SIGKILL");
    await row("Run died1").waitFor();
    await row(/died at task 1\.3.*so far/).waitFor();
    const agent = own.read("agent.pid");
    await command("Choose What Happens Next", "login", "Go on with the interrupted run");
    await until(() => own.read("agent.pid") !== agent);
    await row("Running1").waitFor();
  });

  await step("Stop ends it, and its unfinished work is saved", async () => {
    await command("Stop the Run", "login");
    await row("Active1").waitFor();
    assert.ok(!record("login").run && !existsSync(join(shop.cwd, "session.txt")));
    const saved = git("for-each-ref", "--format=%(refname)", "refs/planward/leftovers/").split("\n");
    assert.ok(saved.some((ref) => git("log", "--format=", "--name-only", "-m", ref).includes("session.txt")));
  });

  await step("archiving a running plan offers to stop it first", async () => {
    await command("Resume the Run", "login");
    await row("Running1").waitFor();
    await command("Archive", "login");
    await type("Why is plan login archived?", "");
    await click(editor.dialog("Stop the run of plan login first?"), "Stop the Run");
    await toast("Archived plan login").waitFor();
    assert.deepEqual(shop.branches(), ["main"]);
  });
}
