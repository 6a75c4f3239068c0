// A workspace of two subfolders, which only the plan's branch has.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../repository.js";

export async function folders({ page, home, step, open, row, toast, command, type }) {
  const shop = folder(home, "nested");
  shop.init();
  shop.plan("login");
  shop.commit("web/index.js", "export {};\n", "Add the pages");
  shop.commit("api/index.js", "export {};\n", "Add the server");
  shop.fail("1.2", "expected 401, got 500");
  const workspace = { folders: [{ path: "nested/web" }, { path: "nested/api" }] };
  folder(home, ".").write("nested.code-workspace", JSON.stringify(workspace));
  await open({ workspace: join(home, "nested.code-workspace") });

  await step("each plan shows once", async () => {
    await page.locator(".statusbar-item", { hasText: "login 0/4, 1 failed" }).waitFor();
    await row("1.2 Check the password").waitFor();
    assert.equal(await row(/^login/).count(), 1);
  });

  await step("the view follows a plan file above the folders", async () => {
    shop.write("login.md", shop.read("login.md").replace("[ ] 1.1", "[x] 1.1"));
    await row(/^login1\/4/).waitFor();
  });

  await step("the view goes on when archiving takes the folders away", async () => {
    await command("Archive", "login");
    await type("Why is plan login archived?", "");
    await toast("Archived plan login").waitFor();
    assert.ok(!existsSync(join(shop.cwd, "web")));
    await command("Refresh");
    await command("Recover", "login");
    await row(/^login1\/4 · current/).waitFor();
    assert.equal(shop.git("branch", "--show-current"), "plan/login");
  });
}
