// The packaged extension in one code-server, on real repositories. `cargo xtask e2e vscode` runs this.

import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { startEditor } from "./editor.js";
import { failures } from "./parts/failures.js";
import { firstUse } from "./parts/first-use.js";
import { folders } from "./parts/folders.js";
import { puttingAway } from "./parts/putting-away.js";
import { questions } from "./parts/questions.js";
import { runs } from "./parts/runs.js";
import { untrusted } from "./parts/untrusted.js";

const PARTS = { failures, runs, questions, puttingAway, folders, firstUse, untrusted };
const { PLANWARD_PARTS, PLANWARD_SCREENSHOTS } = process.env;

test("the extension", async (t) => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "planward-vscode-")));
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Ada\nemail = ada@example.com\n");
  const editor = await startEditor(home, {
    PATH: process.env.PATH,
    HOME: home,
    // A terminal's shell would write it while its folder is being removed.
    HISTFILE: "/dev/null",
    GIT_TRACE: join(home, "git.log"),
  });
  t.after(async () => {
    await editor.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const screenshot = (name) =>
    editor.page.screenshot({ path: join(PLANWARD_SCREENSHOTS, `${name}.png`), animations: "disabled" });

  for (const name of PLANWARD_PARTS?.split(",") ?? Object.keys(PARTS)) {
    await t.test(name, async (t) => {
      // Each step builds on the last, so the rest of a part that has failed would only wait in vain.
      let hasFailed = false;
      const step = (title, body) =>
        t.test(title, { skip: hasFailed }, async () => {
          try {
            await body();
          } catch (error) {
            hasFailed = true;
            await screenshot(`failed-${name}`);
            throw error;
          }
          await editor.dismissAll();
        });
      await PARTS[name]({ ...editor, home, step, screenshot });
    });
  }
});
