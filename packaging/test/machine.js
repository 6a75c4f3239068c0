// A user's machine: a new home, no Rust, and the packages in the folder PLANWARD_PACKAGES.

import assert from "node:assert/strict";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { attempt, isWindows, run } from "../shell.js";

const PACKAGES = resolve(process.env.PLANWARD_PACKAGES);
export const PLATFORM = `${process.platform}-${process.arch}`;
/** For pip and uv. */
export const NO_INDEX = ["--no-index", "--find-links", PACKAGES];
// Version managers find their interpreters through the home, which is about to change.
export const PYTHON = run("python", ["-c", "import sys; print(sys.executable)"]);

/** The paths of the packages whose names match. There must be one at least. */
export function packages(pattern) {
  const names = readdirSync(PACKAGES).filter((name) => pattern.test(name));
  assert.notEqual(names.length, 0, `${PACKAGES} has nothing like ${pattern}`);
  return names.map((name) => join(PACKAGES, name));
}

export class Machine {
  constructor(t) {
    this.home = realpathSync.native(mkdtempSync(join(tmpdir(), "planward-home-")));
    t.after(() => rmSync(this.home, { recursive: true, force: true }));
    const hasRust = (folder) => ["cargo", "cargo.exe"].some((name) => existsSync(join(folder, name)));
    const folders = process.env.PATH.split(delimiter).filter((folder) => !hasRust(folder));
    const kept = /^(APPDATA|COMSPEC|LOCALAPPDATA|PATHEXT|SYSTEMROOT|TEMP|TMP|TMPDIR)$/i;
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
      PATH: folders.join(delimiter),
      HOME: this.home,
      USERPROFILE: this.home,
      GIT_CONFIG_NOSYSTEM: "1",
      npm_config_audit: "false",
      npm_config_fund: "false",
      npm_config_ignore_scripts: "true",
      npm_config_update_notifier: "false",
    };
    this.cwd = this.home;
  }

  /** Moves to a new folder. */
  enter(name) {
    this.cwd = join(this.home, name);
    mkdirSync(this.cwd);
  }

  addToPath(folder) {
    this.env.PATH = folder + delimiter + this.env.PATH;
  }

  /** Installs a wheel in a new environment, and returns the folder of its programs. */
  pipInstall(name) {
    this.run(PYTHON, ["-m", "venv", "--without-pip", "venv"]);
    this.run(PYTHON, ["-m", "pip", "--python", "venv", "install", ...NO_INDEX, name]);
    return join(this.cwd, "venv", isWindows ? "Scripts" : "bin");
  }

  attempt(program, args, options) {
    return attempt(program, args, { cwd: this.cwd, env: this.env, ...options });
  }

  run(program, args, options) {
    return run(program, args, { cwd: this.cwd, env: this.env, ...options });
  }
}

/** Runs the example in the README of a library's `folder`, as `file`. It prints a verdict. */
export function runReadme(machine, folder, interpreter, file) {
  const readme = readFileSync(new URL(`../../${folder}/README.md`, import.meta.url), "utf8");
  writeFileSync(join(machine.cwd, file), readme.match(/```\w+(.*?)```/s)[1]);
  assert.match(machine.run(interpreter, [file]), /retry/i);
}
