// What every wheel and npm tarball holds.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { Machine, PYTHON, packages } from "./machine.js";

const repositoryFile = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const VERSION = repositoryFile("Cargo.toml").match(/^version = "(.+)"/m)[1];
const NATIVE = /^(planward|.*\.node|.*\.so)$/;
const isLinuxRelease = process.platform === "linux" && process.env.PLANWARD_PROFILE !== "dev";

for (const path of packages(/\.(tgz|whl)$/)) {
  test(basename(path), async (t) => {
    const machine = new Machine(t);
    const isWheel = path.endsWith(".whl");
    machine.run(PYTHON, ["-m", isWheel ? "zipfile" : "tarfile", "--extract", path, "."]);
    const entries = readdirSync(machine.home, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile());
    const pathOf = (file) => join(file.parentPath ?? file.path, file.name);
    const read = (name) => {
      const file = files.find((each) => each.name === name);
      assert.ok(file, `it has no ${name}`);
      return readFileSync(pathOf(file), "utf8");
    };

    await t.test("has its README, both licences and the workspace's version", () => {
      for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) assert.equal(read(name), repositoryFile(name));
      assert.match(read(isWheel ? "METADATA" : "README.md"), /^# .*planward/m);
      assert.match(read(isWheel ? "METADATA" : "package.json"), /MIT OR Apache-2\.0/);
      assert.ok(basename(path).includes(`-${VERSION}${isWheel ? "-" : ".tgz"}`));
    });

    for (const file of files.filter(({ name }) => isLinuxRelease && NATIVE.test(name))) {
      await t.test(`${file.name} needs no glibc after 2.17`, () => {
        const needs = machine.run("objdump", ["--private-headers", pathOf(file)]);
        const minors = [...needs.matchAll(/GLIBC_2\.(\d+)/g)].map((match) => Number(match[1]));
        assert.ok(minors.length > 0 && Math.max(...minors) <= 17, needs);
      });
    }
  });
}
