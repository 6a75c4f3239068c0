// The command, installed in each way on a machine without Rust.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isWindows } from "../shell.js";
import { Machine, NO_INDEX, PLATFORM, PYTHON, packages } from "./machine.js";
import { installFromRegistry } from "./registry.js";

const AGENT = readFileSync(new URL("agent.js", import.meta.url));
const npmPrograms = (machine) => join(machine.home, "npm", isWindows ? "" : "bin");

/** Each returns the folder in which it put the command. */
const INSTALLS = {
  pip: (machine) => machine.pipInstall("planward-cli"),
  uv(machine) {
    const programs = join(machine.home, "bin");
    Object.assign(machine.env, { UV_TOOL_DIR: join(machine.home, "uv"), UV_TOOL_BIN_DIR: programs });
    machine.run("uv", ["tool", "install", "--offline", "--python", PYTHON, ...NO_INDEX, "planward-cli"]);
    return programs;
  },
  async npm(machine) {
    await installFromRegistry(machine, ["--global", "--prefix=npm", "planward-cli"]);
    return npmPrograms(machine);
  },
};

for (const [installer, install] of Object.entries(INSTALLS)) {
  test(`installed by ${installer}, the command`, async (t) => {
    const machine = new Machine(t);
    machine.addToPath(await install(machine));

    await t.test("runs a plan and a cleanup", () => runPlanAndCleanup(machine));
    await t.test("gets standard input, and gives its exit code", () => {
      const call = `${JSON.stringify({ tool: "Bash", input: "npm test", output: "1 failing", failed: true })}\n`;
      assert.equal(machine.attempt("planward", ["watch"], { input: call }).status, 0);
      assert.equal(machine.attempt("planward", ["watch"], { input: call.repeat(20) }).status, 3);
      assert.equal(machine.attempt("planward", ["--no-such-option"]).status, 2);
    });
    // A wheel installs the program itself, so only npm's launcher can lose a signal.
    if (installer === "npm" && !isWindows) await passesSignalsOn(t, machine);
  });
}

test("npm installs the two tarballs without a registry, and the launcher says when one is missing", (t) => {
  const machine = new Machine(t);
  machine.addToPath(npmPrograms(machine));
  const install = ["install", "--offline", "--global", "--prefix=npm"];
  const [launcher] = packages(/^planward-cli-\d/);
  machine.run("npm", [...install, launcher]);
  const { status, stderr } = machine.attempt("planward", ["--version"]);
  assert.equal(status, 1);
  assert.ok(stderr.startsWith(`error: planward-cli-${PLATFORM} is not installed`), stderr);

  machine.run("npm", [...install, launcher, ...packages(new RegExp(`^planward-cli-${PLATFORM}-`))]);
  const version = machine.run("planward", ["--version"]).split(" ")[1];
  assert.ok(launcher.endsWith(`-${version}.tgz`), version);
});

function enterRepository(machine, name) {
  machine.enter(name);
  writeFileSync(join(machine.cwd, "agent.mjs"), AGENT);
  writeFileSync(join(machine.cwd, "login.md"), "# Login\n\n- [ ] 1 Add the form\n- [ ] 2 Check the fields\n");
  machine.run("git", ["init", "--initial-branch=main"]);
  machine.run("git", ["config", "user.name", "Ada"]);
  machine.run("git", ["config", "user.email", "ada@example.com"]);
  machine.run("git", ["add", "."]);
  machine.run("git", ["commit", "--message=Start"]);
}

function runPlanAndCleanup(machine) {
  enterRepository(machine, "project");
  const git = (...args) => machine.run("git", args);
  const longAgo = {
    ...machine.env,
    GIT_AUTHOR_DATE: "@1600000000 +0000",
    GIT_COMMITTER_DATE: "@1600000000 +0000",
  };
  const old = machine.run("git", ["commit-tree", "-m", "Old", git("write-tree")], { env: longAgo });
  machine.run("git", ["branch", "plan/old", old], { env: longAgo });

  machine.run("planward", ["run", "login.md", "--agent", "node agent.mjs", "--check-task", "node --version"]);
  assert.match(git("show", "plan/login:task-2.txt"), /Check the fields/);

  machine.run("planward", ["cleanup", "--auto", "--confirm"]);
  assert.equal(git("branch", "--list", "plan/old"), "");
  machine.run("planward", ["recover", "old"]);
  assert.equal(git("rev-parse", "plan/old"), old);
}

async function passesSignalsOn(t, machine) {
  for (const [signal, toGroup] of [
    ["SIGINT", true],
    ["SIGINT", false],
    ["SIGTERM", true],
    ["SIGTERM", false],
  ]) {
    await t.test(`stops a run in order at ${signal} to its ${toGroup ? "group" : "process"}`, async () => {
      const { ending, output } = await signalRun(machine, signal, toGroup);
      assert.deepEqual(ending, [130, null]);
      // A second signal would have ended it before it could say this.
      assert.match(output, /planward resume/);
    });
  }
  for (const signal of ["SIGHUP", "SIGKILL"]) {
    await t.test(`ends by ${signal}, and its agent too`, async () => {
      assert.deepEqual((await signalRun(machine, signal, false)).ending, [null, signal]);
    });
  }
}

/** Signals a run whose agent hangs, and waits until both have ended. */
async function signalRun(machine, signal, toGroup) {
  enterRepository(machine, `${signal}-${toGroup}`);
  const pidFile = `${machine.cwd}.pid`;
  const options = {
    cwd: machine.cwd,
    env: machine.env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  };
  const run = spawn("planward", ["run", "login.md", "--agent", `node agent.mjs hang '${pidFile}'`], options);
  const [ending, output] = [once(run, "exit"), text(run.stdout)];
  await until("the agent starts", () => existsSync(pidFile));
  process.kill(toGroup ? -run.pid : run.pid, signal);
  await until("the agent ends", () => !isAlive(Number(readFileSync(pidFile, "utf8"))));
  return { ending: await ending, output: await output };
}

async function until(what, holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 1200, `gave up waiting until ${what}`);
    await sleep(50);
  }
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
