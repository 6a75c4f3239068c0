// The packaged extension in code-server, on a real repository. `cargo xtask e2e vscode` runs this.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { startEditor } from "./editor.js";

const PLAN = `# Log in with a password

## Phase 1: The form

- [ ] 1.1 Add the form
- [ ] 1.2 Check the password
- [ ] 1.3 Keep the session
- [ ] 1.4 Limit the attempts
`;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
};

/** A repository in which `login` is one failure short of its limit, open in an editor. */
async function openShop(t, { trusted }) {
  const home = mkdtempSync(join(tmpdir(), "planward-vscode-"));
  const cwd = join(home, "shop");
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (...words) => execFileSync("git", words, { cwd, env, encoding: "utf8" }).trim();
  const planward = (...words) => {
    const { status, stdout, stderr } = spawnSync(process.env.PLANWARD_COMMAND, words, { cwd, env });
    assert.ok(status === 0 || status === 3, `${stderr}`);
    return `${stdout}`;
  };
  const commit = (file, text, message) => {
    writeFileSync(join(cwd, file), text);
    git("add", "--all");
    git("commit", "--quiet", "--message", message);
  };

  mkdirSync(cwd);
  mkdirSync(join(home, "data/User"), { recursive: true });
  writeFileSync(join(home, "data/User/settings.json"), JSON.stringify(SETTINGS));
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Ada\nemail = ada@example.com\n");
  git("init", "--quiet", "--initial-branch=main");
  commit("README.md", "A shop\n", "Start");
  for (const [name, days] of Object.entries({ search: 2, "csv-export": 95, "dark-mode": 120, wishlist: 0 })) {
    env.GIT_AUTHOR_DATE = new Date(Date.now() - days * 86_400_000).toISOString();
    env.GIT_COMMITTER_DATE = env.GIT_AUTHOR_DATE;
    git("switch", "--quiet", "--create", `plan/${name}`, "main");
    commit(`${name}.js`, "export {};\n", `Begin ${name}`);
  }
  git("switch", "--quiet", "--create", "plan/login", "main");
  planward("archive", "wishlist");
  commit("plan.md", PLAN, "Plan the login");
  planward("add", "plan.md");
  planward("task", "done", "1.1");
  commit("form.js", "export {};\n", "task 1.1: Add the form");
  const fail = (error) => planward("task", "fail", "1.2", "--error", error);
  fail("expected 401, got 500");
  fail("expected 401, got 500");

  const { url, page, stop } = await startEditor(home, env, { trusted });
  t.after(async () => {
    await stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const payload = JSON.stringify([["openFile", `vscode-remote://${new URL(url).host}${cwd}/plan.md`]]);
  await page.goto(`${url}?${new URLSearchParams({ folder: cwd, payload })}`);
  await page.locator(".statusbar-item", { hasText: "login 1/4" }).click();

  const row = (text) => page.locator(".sidebar .monaco-list-row", { hasText: text });
  const toast = (text) => page.locator(".notification-toast", { hasText: text });
  const option = (text) => page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const press = async (text, button) => {
    await row(text).hover();
    await row(text).getByRole("button", { name: button }).click();
  };
  const command = async (name, ...answers) => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(`>Plans: ${name}`);
    for (const text of [`Plans: ${name}`, ...answers]) await option(text).first().click();
  };
  const record = (plan) => JSON.parse(planward("status", plan, "--json"));
  await row("1.2 Check the password").waitFor();
  page.setDefaultTimeout(60_000);
  return { cwd, page, git, planward, fail, record, row, toast, option, press, command };
}

test("in a trusted workspace", async (t) => {
  const { cwd, page, git, planward, fail, record, row, toast, option, press, command } = await openShop(t, {
    trusted: true,
  });
  const branches = () => git("branch", "--format=%(refname:short)").split("\n");
  const tip = git("rev-parse", "plan/login");

  await t.test("a failure that the command records shows, with five choices", async () => {
    fail("expected 401, got 500");
    const notice = toast("Plan login has failed at task 1.2: expected 401, got 500");
    await notice.waitFor();
    const labels = ["Retry", "Skip", "Undo task", "Undo phase", "Abandon"];
    assert.deepEqual(await notice.locator(".monaco-button").allTextContents(), labels);
    await row("failed 3×").waitFor();
    await row(/csv-export.*idle 95 days/).waitFor();
    await row(/wishlist.*expires \d{4}-/).waitFor();
    await page.locator(".statusbar-item", { hasText: "1 failed" }).waitFor();
    await page.mouse.move(600, 300);
    await page.screenshot({ path: process.env.PLANWARD_SCREENSHOT, animations: "disabled" });
  });

  await t.test("a button on the notice applies its event", async () => {
    await toast("has failed").getByRole("button", { name: "Retry" }).click();
    await row("Failed1").waitFor({ state: "detached" });
    assert.equal(record("login").planState, "active");
  });

  await t.test("a button on an outdated notice changes nothing", async () => {
    for (const _ of [1, 2, 3]) fail("timed out");
    await toast("timed out").waitFor();
    planward("retry", "1.2");
    await toast("timed out").getByRole("button", { name: "Skip" }).click();
    await toast("has moved on").waitFor();
    await row("Failed1").waitFor({ state: "detached" });
    assert.equal(record("login").tasks[1].status, "pending");
  });

  await t.test("a link in an error stays text", async () => {
    for (const _ of [1, 2, 3]) fail("see [this](command:workbench.action.closeFolder)");
    await toast("see [this]").waitFor();
    await row("failed 3×").waitFor();
    assert.equal(await toast("see [this]").locator(".notification-list-item-message a").count(), 0);
  });

  await t.test("archiving and recovering lose nothing", async () => {
    writeFileSync(join(cwd, "draft.txt"), "not committed\n");
    await press(/login/, "Archive");
    await page.getByText("Why is plan login archived?").waitFor();
    await page.locator(".quick-input-box input").fill("Superseded");
    await page.keyboard.press("Enter");
    await row(/login.*expires/).waitFor();
    assert.equal(git("rev-parse", "archive/failed-login^{commit}"), tip);
    assert.match(git("tag", "--list", "--format=%(contents)", "archive/failed-login"), /Superseded/);
    assert.ok(!branches().includes("plan/login"));

    await press(/login.*expires/, "Recover");
    await row("1.2 Check the password").waitFor();
    assert.equal(git("rev-parse", "plan/login"), tip);
    assert.equal(readFileSync(join(cwd, "draft.txt"), "utf8"), "not committed\n");
    rmSync(join(cwd, "draft.txt"));
  });

  await t.test("cleanup does only what is ticked", async () => {
    await command("Clean Up", "Archive: csv-export");
    await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await row(/dark-mode.*expires/).waitFor();
    assert.deepEqual(branches(), ["main", "plan/csv-export", "plan/login", "plan/search"]);
  });

  await t.test("pinning, abandoning and salvaging", async () => {
    await command("Pin", "csv-export");
    await row(/csv-export.*pinned/).waitFor();
    await command("Abandon", "search", "Keep the branch");
    await row("Abandoned").waitFor();
    assert.equal(record("search").planState, "abandoned");
    await command("Salvage", "login");
    await option("Salvage task 1.1").click();
    await row("login-v2").waitFor();
    assert.equal(git("show", "plan/login-v2:form.js"), "export {};");
  });
});

test("an untrusted workspace is shown, and offers no change", async (t) => {
  const { page, fail, row, toast, option } = await openShop(t, { trusted: false });
  fail("expected 401, got 500");
  await toast("Plan login has failed").waitFor();
  assert.equal(await toast("Plan login has failed").locator(".monaco-button").count(), 0);

  await row(/search/).hover();
  assert.ok(
    await row(/search/)
      .getByRole("button", { name: "Archive" })
      .isDisabled(),
  );
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(">Plans: ");
  await option("Plans: Refresh").waitFor();
  assert.equal(await option(/Plans: (Archive|Abandon|Clean Up|Recover)/).count(), 0);
});
