// Why a plan failed, what it changed, and the choices that follow.

import assert from "node:assert/strict";
import { userInfo } from "node:os";
import { folder, until } from "../repository.js";

const FRAMES = Array.from({ length: 30 }, (_, line) => `    at step${line} (src/session.js:${line + 10}:7)`);
const LONG_ERROR = ["TypeError: hash is not a function", ...FRAMES, "1 of 12 tests failed"].join("\n");
const FORM = `import { post } from "./api.js";

export function submit(form) {
  return post("/login", new FormData(form));
}
`;

export async function failures(editor) {
  const { page, home, step, row, toast, option, command, click, editorWith, screenshot } = editor;
  const shop = folder(home, "shop");
  const { git, planward, record } = shop;
  shop.init();
  for (const [name, days] of Object.entries({ search: 2, "csv-export": 95, wishlist: 0 }))
    shop.branch(`plan/${name}`, days);
  shop.plan("login");
  planward("archive", "wishlist");
  shop.finish("1.1", "form.js", FORM);
  await editor.open({ folder: shop.cwd });
  await row("1.2 Check the password").waitFor();

  await step("a failure shows with both ends of its error, and five choices", async () => {
    shop.fail("1.2", LONG_ERROR);
    const notice = toast("failed at task 1.2: TypeError: hash is not a function … 1 of 12 tests failed");
    await notice.waitFor();
    const labels = ["Retry", "Skip", "Roll back", "Roll back phase", "Abandon"];
    assert.deepEqual(await notice.locator(".monaco-button").allTextContents(), labels);
    await row("failed 3×").waitFor();
    await row(/login.*current/).waitFor();
    await row(/Phase 1.*1\/3/).waitFor();
    await row(/csv-export.*idle 95 days/).waitFor();
    await row(/wishlist.*expires \d{4}-/).waitFor();
    await page.locator(".statusbar-item", { hasText: "login 1/4, 1 failed" }).waitFor();

    await notice.getByText("Show the whole error").click();
    for (const line of LONG_ERROR.split("\n")) await editorWith(line.trim());
    await click(notice, "Retry");
    await row("Failed1").waitFor({ state: "detached" });
    assert.equal(record("login").planState, "active");
  });

  await step("the audit log has the login name", () => {
    const last = JSON.parse(planward("log", "--json").trim().split("\n").at(-1));
    assert.deepEqual([last.event, last.actor], ["retry_task", userInfo().username]);
  });

  await step("changes open as diffs, by file, by commit and all together", async () => {
    await row("Changes").click();
    await row("form.js").click();
    await page.locator(".monaco-diff-editor .modified", { hasText: "FormData" }).waitFor();
    await row("Commits").click();
    await row(git("rev-parse", "--short=8", "plan/login")).click();
    await editorWith("- [x] 1.1 Add the form");
    await editorWith("- [ ] 1.1 Add the form");
    await command("Open Changes", "wishlist");
    await page.locator(".multiDiffEntry", { hasText: "wishlist.js" }).waitFor();
    await editorWith(git("show", "archive/abandoned-wishlist:wishlist.js"));
    await row("Commits").click();
  });

  await step("it can be read in a dark and a light theme", async () => {
    await row("form.js").click();
    shop.fail("1.2", LONG_ERROR);
    await row("failed 3×").click();
    await editorWith("Task 1.2 failed 3 times");
    await page.setViewportSize({ width: 1280, height: 640 });
    await page.mouse.move(900, 300);
    await toast("has failed").waitFor();
    await screenshot("dark");
    await editor.palette("Preferences: Toggle between Light/Dark Themes");
    await page.locator(".monaco-workbench.vs").waitFor();
    await screenshot("light");
    await page.setViewportSize({ width: 1280, height: 900 });
  });

  await step("a choice changes nothing once the plan has moved on", async () => {
    await command("Choose What Happens Next", "login");
    await option("Skip task 1.2").waitFor();
    planward("retry", "1.2");
    await option("Skip task 1.2").click();
    await toast("Plan login has moved on").waitFor();
    assert.equal(record("login").tasks[1].status, "pending");
  });

  await step("nor does one that a later failure offers too, with more to take back", async () => {
    shop.fail("1.2", "the first failure");
    await toast("the first failure").waitFor();
    await command("Choose What Happens Next", "login");
    await option("Roll back all of phase 1").waitFor();
    shop.finish("1.2", "password.js");
    shop.fail("1.3", "the second failure");
    await toast("the second failure").waitFor();
    const tip = git("rev-parse", "plan/login");
    await option("Roll back all of phase 1").click();
    await toast("Plan login has moved on").waitFor();
    assert.equal(git("rev-parse", "plan/login"), tip);
    assert.equal(record("login").tasks[1].status, "completed");
    planward("retry", "1.3");
  });

  await step("a link in an error stays text", async () => {
    shop.fail("1.3", "see [this](command:workbench.action.closeFolder)");
    const notice = toast("see [this]");
    await notice.waitFor();
    const links = await notice.locator(".notification-list-item-message a").allTextContents();
    assert.deepEqual(links, ["Show the whole error"]);
  });

  await step(
    "rolling back a branch that is not checked out says that its file lags, and can be undone",
    async () => {
      git("switch", "--quiet", "main");
      const tip = git("rev-parse", "plan/login");
      await command("Choose What Happens Next", "login", "Roll back all of phase 1");
      const notice = toast("login.md does not show this yet");
      await notice.waitFor();
      assert.equal(git("ls-tree", "--name-only", "plan/login", "form.js"), "");
      // A later command must not be the one that is taken back.
      planward("pin", "search");
      await click(notice, "Undo");
      await toast("Took back").waitFor();
      assert.deepEqual([git("rev-parse", "plan/login"), record("search").pinned], [tip, true]);
    },
  );

  await step("the plan file of another branch opens as git has it, and so does the report", async () => {
    await command("Open Plan File", "login");
    await editorWith("- [x] 1.2 Check the password");
    await command("Open Report", "login");
    await page
      .frameLocator("iframe.webview")
      .frameLocator("iframe")
      .getByText("Needs a person")
      .first()
      .waitFor();
    await screenshot("report");
  });

  await step("a failed check shows, with both ends of a very long error", async () => {
    git("switch", "--quiet", "plan/login");
    planward("retry", "1.3");
    const error = `the cause\n${`${"noise ".repeat(100)}\n`.repeat(100)}the count`;
    planward("phase", "fail", "1", "--error", error);
    await row("Check failed").click();
    await editorWith("the cause");
    await editorWith("the count");
  });

  await step("a paused plan says so, and resumes", async () => {
    for (const task of ["1.3", "2.1", "1.3", "2.1", "1.3"])
      planward("task", "fail", task, "--error", "ECONNREFUSED");
    await row("Paused1").waitFor();
    await click(toast("Plan login is paused"), "Resume");
    await until(() => !record("login").paused);
  });
}
