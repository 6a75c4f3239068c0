// code-server with the extension installed, and a browser to look at it.

import { execFileSync, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const { PLANWARD_CODE_SERVER, PLANWARD_CHROMIUM, PLANWARD_VSIX } = process.env;

export async function startEditor(home, env, { trusted }) {
  const folders = ["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  const options = { env: { ...env, EXTENSIONS_GALLERY: "{}" } };
  execFileSync(PLANWARD_CODE_SERVER, [...folders, "--install-extension", PLANWARD_VSIX], options);

  const flags = [
    "--bind-addr",
    "127.0.0.1:0",
    "--auth",
    "none",
    "--disable-telemetry",
    "--disable-update-check",
  ];
  if (trusted) flags.push("--disable-workspace-trust");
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
    browser = await chromium.launch({ executablePath: PLANWARD_CHROMIUM });
    const page = await browser.newPage({ viewport: { width: 1200, height: 560 }, deviceScaleFactor: 1.5 });
    // The first load is by far the slowest step.
    page.setDefaultTimeout(240_000);
    await page.route(
      (target) => target.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    return { url, page, stop };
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
