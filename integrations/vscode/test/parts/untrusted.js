// A workspace that is not trusted is only read.

import assert from "node:assert/strict";
import { folder } from "../repository.js";

export async function untrusted({ page, home, step, open, row, toast, option, input, editorWith }) {
  const shop = folder(home, "stranger");
  shop.init();
  shop.branch("claude/search");
  shop.plan("login");
  await open({ folder: shop.cwd }, { "security.workspace.trust.enabled": true });

  await step("a failure can be read, and has no choices", async () => {
    await row("1.2 Check the password").waitFor();
    shop.fail("1.2", "expected 401, got 500");
    const notice = toast("Plan login has failed");
    await notice.waitFor();
    assert.equal(await notice.locator(".monaco-button").count(), 0);
    await notice.getByText("Show the whole error").click();
    await editorWith("expected 401, got 500");
  });

  await step("nothing changes it, and nothing runs", async () => {
    await row("Not plans yet").click();
    await row("Adopt claude/*").click();
    await toast("Trust this workspace").waitFor();
    assert.equal(shop.git("status", "--porcelain"), "");

    await row(/^login0/).hover();
    assert.ok(
      await row(/^login0/)
        .getByRole("button", { name: "Archive" })
        .isDisabled(),
    );
    await page.keyboard.press("F1");
    await input.fill(">Plans: ");
    await option("Plans: Refresh").waitFor();
    assert.equal(await option(/Plans: (Archive|Abandon|Clean Up|Recover|Run|Resume|Send)/).count(), 0);
  });
}
