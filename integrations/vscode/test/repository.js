// Real repositories, and the `planward` command to work in them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const PLAN = `# Log in with a password

## Phase 1: The form

- [ ] 1.1 Add the form
- [ ] 1.2 Check the password
- [ ] 1.3 Keep the session

## Phase 2: Abuse

- [ ] 2.1 Limit the attempts
`;

export function folder(home, name) {
  const cwd = join(home, name);
  const env = { PATH: process.env.PATH, HOME: home };
  mkdirSync(cwd, { recursive: true });
  const git = (...words) => execFileSync("git", words, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  const planward = (...words) => {
    const { status, stdout, stderr } = spawnSync(process.env.PLANWARD_COMMAND, words, { cwd, env });
    assert.ok(status === 0 || status === 3, `${stderr}`);
    return `${stdout}`;
  };
  const write = (file, text, options) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text, options);
  };
  const commit = (file, text, message) => {
    write(file, text);
    git("add", "--all");
    git("commit", "--quiet", "--message", message);
  };
  return {
    cwd,
    env,
    git,
    planward,
    write,
    commit,
    read: (file) => readFileSync(join(cwd, file), "utf8"),
    record: (plan) => JSON.parse(planward("status", plan, "--json")),
    branches: () => git("branch", "--format=%(refname:short)").split("\n"),
    init() {
      git("init", "--quiet", "--initial-branch=main");
      commit("README.md", "A shop\n", "Start");
    },
    /** A branch from main with one commit, which is left checked out. */
    branch(name, idleDays = 0) {
      env.GIT_AUTHOR_DATE = new Date(Date.now() - idleDays * 86_400_000).toISOString();
      env.GIT_COMMITTER_DATE = env.GIT_AUTHOR_DATE;
      git("switch", "--quiet", "--create", name, "main");
      commit(`${name.split("/").at(-1)}.js`, "export {};\n", `Begin ${name}`);
      delete env.GIT_AUTHOR_DATE;
      delete env.GIT_COMMITTER_DATE;
    },
    /** The same, with the tasks of `PLAN`. */
    plan(name, file = `${name}.md`) {
      git("switch", "--quiet", "--create", `plan/${name}`, "main");
      commit(file, PLAN, `Plan ${name}`);
      planward("add", file);
    },
    finish(task, file, text = "export {};\n") {
      planward("task", "done", task);
      commit(file, text, `task ${task}: Write ${file}`);
    },
    /** Up to its limit. */
    fail(task, error) {
      for (const _ of [1, 2, 3]) planward("task", "fail", task, "--error", error);
    },
  };
}

export async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 600, `It never came true: ${condition}`);
    await sleep(200);
  }
}
