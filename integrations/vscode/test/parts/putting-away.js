// Archiving, abandoning, salvaging, recovering and cleaning up.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { folder } from "../repository.js";

export async function puttingAway(editor) {
  const { page, home, step, row, toast, option, dialog, command, press, click, type, accept, editorWith } =
    editor;
  const [shop, origin] = [folder(home, "store"), folder(home, "origin.git")];
  const { git, planward, record, branches } = shop;
  const archive = async (plan, reason = "") => {
    await command("Archive", plan);
    await type(`Why is plan ${plan} archived?`, reason);
  };
  shop.init();
  const idleDays = {
    search: 2,
    bare: 0,
    shared: 0,
    quiet: 35,
    "csv-export": 95,
    "dark-mode": 120,
    busy: 100,
  };
  for (const [name, days] of Object.entries(idleDays)) shop.branch(`plan/${name}`, days);
  shop.branch("scratch", 100);
  shop.plan("login");
  shop.finish("1.1", "form.js");
  shop.finish("1.2", "password.js");
  origin.git("init", "--quiet", "--bare");
  git("remote", "add", "origin", origin.cwd);
  git("push", "--quiet", "--set-upstream", "origin", "main", "plan/shared");
  shop.env.GIT_COMMITTER_DATE = new Date(Date.now() - 100 * 86_400_000).toISOString();
  for (const branch of ["plan/busy", "scratch"]) git("worktree", "add", "--quiet", `../${branch}`, branch);
  delete shop.env.GIT_COMMITTER_DATE;
  await editor.open({ folder: shop.cwd });
  await row("1.3 Keep the session").waitFor();

  await step("an unsaved editor is saved with the archive, and comes back with it", async () => {
    const tip = git("rev-parse", "plan/login");
    await command("Open Plan File", "login");
    await editorWith("Keep the session");
    await page.keyboard.type("Draft ");
    await page.locator(".tab.dirty").waitFor();
    await press(/^login/, "Archive");
    await type("Why is plan login archived?", "Superseded");
    await click(dialog("Save login.md first?"), "Save");
    await toast("Archived plan login").waitFor();
    assert.equal(git("status", "--porcelain", "--branch"), "## main...origin/main");
    assert.match(git("tag", "--list", "--format=%(contents)", "archive/abandoned-login"), /Superseded/);

    await press(/^login.*expires/, "Recover");
    await toast("Recovered plan login").waitFor();
    assert.equal(git("rev-parse", "HEAD"), tip);
    assert.match(shop.read("login.md"), /^Draft # Log in/);
    git("checkout", "--quiet", "--", ".");
  });

  await step("a recovered plan and its archives can be told apart", async () => {
    await row("Earlier copies1").waitFor();
    assert.equal(await row("Archived1").count(), 0);
    planward("archive", "login");
    await row("Archived1").waitFor();
    await editor.expand("Earlier copies1");
    await row(/^loginabandoned-login ·/).waitFor();
    await row(/^loginabandoned-login-2 ·/).waitFor();
    planward("recover", "login");
    planward("start", "login");
    await row("Earlier copies2").waitFor();
  });

  await step("Escape in Abandon does nothing, and a choice there is carried out", async () => {
    await command("Abandon", "search");
    await option("Keep the branch").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(record("search").planState, "active");
    await command("Abandon", "search", "Keep the branch");
    await toast("is abandoned").waitFor();
    assert.equal(await page.locator(".notification-toast").count(), 1);
    assert.equal(record("search").planState, "abandoned");
  });

  await step("a salvage changes nothing if its list lacks a task that is completed by now", async () => {
    await command("Salvage", "login");
    await option("1.2 Check the password").waitFor();
    shop.finish("1.3", "session.js");
    await accept();
    await toast("Plan login has moved on").waitFor();
    assert.equal(record("login").planState, "active");
  });

  await step("a salvage leaves out what is unticked", async () => {
    await command("Salvage", "login", "1.2 Check the password", "1.3 Keep the session");
    await accept();
    await toast("Salvaged task 1.1").waitFor();
    assert.equal(git("ls-tree", "--name-only", "plan/login-v2", "form.js", "password.js"), "form.js");
  });

  await step("a salvage of a branch with no tasks asks first", async () => {
    await command("Salvage", "bare", "No, leave it as it is");
    await toast("stays as it is").waitFor();
    assert.ok(branches().includes("plan/bare"));
  });

  await step("cleanup does only what is ticked, lists the rest, and can be undone", async () => {
    const before = branches();
    await command("Clean Up", "Archive: csv-export", `the worktree ${join(home, "scratch")}`);
    await accept();
    const notice = toast("Archived: 1. Moved to the trash: 1. Notices for the outbox: 1. Held: 1.");
    await notice.waitFor();
    assert.deepEqual(
      before.filter((name) => !branches().includes(name)),
      ["plan/dark-mode"],
    );
    assert.deepEqual([existsSync(join(home, "scratch")), existsSync(join(home, "plan/busy"))], [false, true]);
    await click(notice, "Show the List");
    for (const line of ["- dark-mode", "Held", "- busy"]) await editorWith(line);
    await click(toast("Cleanup is over"), "Undo");
    await toast("Took back").waitFor();
    assert.deepEqual([branches(), existsSync(join(home, "scratch"))], [before, true]);
  });

  await step("a branch in another worktree gets a button that detaches it", async () => {
    await archive("busy");
    await click(dialog("Detach the other worktree?"), "Detach");
    await toast("Archived plan busy").waitFor();
    assert.ok(!branches().includes("plan/busy") && existsSync(join(home, "plan/busy/busy.js")));
  });

  await step("archiving a published branch asks first, and Recover offers to push", async () => {
    const tip = git("rev-parse", "plan/shared");
    await archive("shared");
    await dialog("also deletes origin/plan/shared").waitFor();
    assert.deepEqual(origin.branches(), ["main", "plan/shared"]);
    await click(dialog("Delete on the remote too?"), "Delete There Too");
    await toast("Archived plan shared").waitFor();
    assert.deepEqual(origin.branches(), ["main"]);
    await command("Recover", "shared");
    await click(toast("no longer on origin"), "Push to origin");
    await toast("Pushed plan/shared").waitFor();
    assert.equal(origin.git("rev-parse", "plan/shared"), tip);
  });

  await step("a remote that hangs stops neither the view nor the work", async () => {
    const sockets = [];
    const silent = createServer((socket) => sockets.push(socket.on("error", () => {}))).listen(
      0,
      "127.0.0.1",
    );
    await once(silent, "listening");
    try {
      git("remote", "set-url", "origin", `git://127.0.0.1:${silent.address().port}/store`);
      shop.write("planward.toml", "[publish]\ntimeout_seconds = 600\n");
      await archive("shared");
      await toast("Asking git").waitFor();
      planward("pin", "search", "--local");
      await row(/^search.*pinned/).waitFor();
      await click(toast("Asking git"), "Cancel");
      assert.ok(branches().includes("plan/shared"));

      shop.write("planward.toml", "[publish]\ntimeout_seconds = 1\n");
      await archive("shared");
      await click(dialog("Go on without the remote?"), "Leave the Remote Alone");
      await toast("was left on the remote").waitFor();
      assert.deepEqual(
        [branches().includes("plan/shared"), origin.branches()],
        [false, ["main", "plan/shared"]],
      );
    } finally {
      for (const socket of sockets) socket.destroy();
      silent.close();
    }
  });
}
