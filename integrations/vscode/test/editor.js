// code-server with the extension installed, and a browser to look at it.

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { PLANWARD_CODE_SERVER, PLANWARD_CHROMIUM, PLANWARD_VSIX } = process.env;
const PATIENCE_MILLIS = 120_000;
const RELOAD_MILLIS = 15_000;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "workbench.tree.enableStickyScroll": false,
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "typescript.disableAutomaticTypeAcquisition": true,
  // Its search for ports keeps a core busy for each window that was ever open.
  "remote.autoForwardPorts": false,
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "terminal.integrated.gpuAcceleration": "off",
  "terminal.integrated.shellIntegration.enabled": false,
};

export async function startEditor(home, env) {
  const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  const options = { env: { ...env, EXTENSIONS_GALLERY: "{}" } };
  execFileSync(PLANWARD_CODE_SERVER, [...folders, "--install-extension", PLANWARD_VSIX], options);

  const flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check".split(" ");
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn(PLANWARD_CODE_SERVER, [...folders, ...flags], { ...options, stdio, detached: true });
  let browser;
  const stop = async () => {
    await browser?.close();
    // Its extension hosts and file watchers are in its process group.
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
  };
  try {
    const url = await address(server);
    // No other name resolves. Unlike a route, this leaves the browser its cache.
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    browser = await chromium.launch({ executablePath: PLANWARD_CHROMIUM, args });
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    page.setDefaultTimeout(PATIENCE_MILLIS);
    return { ...controls(page, url, home), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function address(server) {
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/listening on (http:\S+)/)?.[1];
    if (!url) continue;
    setImmediate(() => server.stdout.resume());
    return url;
  }
  throw new Error("code-server ended before it listened");
}

/** On a busy machine, the editor itself sometimes opens a workspace without its folders. */
async function reloadUntilFoldersShow(page) {
  const folder = page.locator(".explorer-folders-view .monaco-list-row").first();
  for (let waited = RELOAD_MILLIS; waited < PATIENCE_MILLIS; waited += RELOAD_MILLIS) {
    try {
      return await folder.waitFor({ timeout: RELOAD_MILLIS });
    } catch {
      await page.reload();
    }
  }
  await folder.waitFor();
}

/** What a person can see and do. */
function controls(page, url, home) {
  const row = (text) => page.locator(".sidebar .monaco-list-row", { hasText: text });
  const toast = (text) => page.locator(".notification-toast", { hasText: text });
  const option = (text) => page.locator(".quick-input-list .monaco-list-row", { hasText: text });
  const dialog = (text) => page.locator(".monaco-dialog-box", { hasText: text });
  const box = (text) => page.locator(".quick-input-message", { hasText: text });
  const input = page.locator(".quick-input-box input");
  const configure = (settings) => {
    // A server reads what concerns its machine from a file of its own.
    for (const folder of [join(home, "data/User"), join(home, "data/Machine")]) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
    }
  };
  const palette = async (name, ...answers) => {
    await page.keyboard.press("F1");
    await input.fill(`>${name}`);
    for (const text of [name, ...answers]) await option(text).first().click();
  };
  return {
    page,
    row,
    toast,
    option,
    dialog,
    box,
    input,
    palette,
    command: (name, ...answers) => palette(`Plans: ${name}`, ...answers),
    /** `place` has a `folder` or a `workspace`. */
    async open(place, settings = {}) {
      configure(settings);
      await page.goto(`${url}?${new URLSearchParams(place)}`);
      if (place.workspace) await reloadUntilFoldersShow(page);
      const tab = page.locator(".activitybar .action-item", { has: page.locator('[aria-label^="Plans"]') });
      if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
    },
    /** A click is lost if the view is being redrawn. */
    async expand(text) {
      const isOpen = async () => (await row(text).getAttribute("aria-expanded")) === "true";
      while (!(await isOpen())) {
        await row(text).click();
        await page.waitForTimeout(500);
      }
    },
    async press(text, button) {
      await row(text).hover();
      await row(text).getByRole("button", { name: button }).click();
    },
    click: (within, name) => within.getByRole("button", { name, exact: true }).click(),
    async type(question, text) {
      await box(question).waitFor();
      await input.fill(text);
      await page.keyboard.press("Enter");
    },
    accept: () => page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click(),
    /** The open editor or diff, once it has this text on show. */
    editorWith: (text) =>
      page
        .locator(".editor-instance .view-lines", { hasText: spaced(text) })
        .first()
        .waitFor(),
    /** Only three notifications show at a time. */
    async dismissAll() {
      const close = page.locator(".notification-toast .codicon-notifications-clear");
      while ((await close.count()) > 0)
        await close
          .first()
          .dispatchEvent("click", {}, { timeout: 1000 })
          .catch(() => {});
    },
  };
}

/** An editor draws a space as one that does not break. */
function spaced(text) {
  return new RegExp(text.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "\\s"));
}
