// From a folder that is no repository to one with 1,000 plans.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { folder, PLAN, until } from "../repository.js";

export async function firstUse({
  page,
  home,
  step,
  open,
  row,
  toast,
  option,
  input,
  command,
  click,
  screenshot,
}) {
  const [shop, own] = [folder(home, "new"), folder(home, ".")];
  const welcome = (text) => page.locator(".welcome-view", { hasText: text }).waitFor();
  await open({ folder: shop.cwd });

  await step("a folder that is no repository is called that, until it becomes one", async () => {
    await welcome("not a git repository");
    shop.init();
    await command("Refresh");
    await welcome("No plans here");
  });

  await step("agents' branches are adopted in the project's settings", async () => {
    const settings = own.read("data/User/settings.json");
    // Git removes the folder of plans' branches with the last of them, and makes it again below.
    shop.branch("plan/login");
    await row("Active1").waitFor();
    shop.git("branch", "--move", "plan/login", "login");
    // What is found starts collapsed if the view has a plan at that moment.
    await welcome("No plans here");
    for (const name of ["claude/search", "claude/export"]) shop.branch(name);
    shop.git("switch", "--quiet", "main");
    shop.write("docs/plans/checkout.md", PLAN);
    await row("Add docs/plans/checkout.md").waitFor();
    await screenshot("first-use");
    await row(/Adopt claude\/\*2 branches/).click();
    await option("take claude/* for plans").click();
    await row("Active2").waitFor();
    shop.git("branch", "--move", "login", "plan/login");
    await row("Active3").waitFor();
    assert.match(shop.read("planward.toml"), /branches = \["plan\/\*", "claude\/\*"\]/);
    assert.equal(own.read("data/User/settings.json"), settings);
  });

  await step("a plan file is added, and that can be undone", async () => {
    await row("Add docs/plans/checkout.md").click();
    await row("Not started1").waitFor();
    assert.equal(shop.record("checkout").summary.totalTasks, 4);
    await click(toast("checkout"), "Undo");
    await toast("Took back").waitFor();
    assert.doesNotMatch(shop.planward("status", "--json"), /"name": ?"checkout"/);
  });

  await step("one of 1,000 plans is found, and a refresh does not search for merges again", async () => {
    const main = shop.git("rev-parse", "main");
    const commit = (number) => `commit refs/heads/plan/p${number}
committer Ada <ada@example.com> now
data 4
Work
from ${main}
M 644 inline p${number}.txt
data 2
x
`;
    const script = Array.from({ length: 997 }, (_, number) => commit(number)).join("\n");
    const gitCalls = () => own.read("git.log").match(/(?<=built-in: git ).*/g);
    const searchesSince = (earlier) =>
      gitCalls()
        .slice(earlier)
        .filter((call) => /rev-list|patch-id|diff-tree/.test(call));
    const atFirst = gitCalls().length;
    execFileSync("git", ["fast-import", "--quiet", "--date-format=now"], {
      cwd: shop.cwd,
      env: shop.env,
      input: script,
    });
    await row("Active1000").waitFor();
    assert.notDeepEqual(searchesSince(atFirst), []);

    const later = gitCalls().length;
    shop.planward("pin", "claude/export");
    await row(/export.*pinned/).waitFor();
    assert.deepEqual(searchesSince(later), []);

    await command("Find");
    await option("claude/export").waitFor();
    await input.fill("p996");
    await option("p996").click();
    await row("Changes").waitFor();
    await row("Changes").hover();
    await until(async () => {
      await page.mouse.wheel(0, 500);
      return row("p996.txt").isVisible();
    });
  });
}
