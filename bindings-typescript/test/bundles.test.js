// Bundles of the package under test. PLANWARD_PROJECT has it installed, and PLANWARD_ESBUILD is esbuild.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const { PLANWARD_PROJECT: project, PLANWARD_ESBUILD: esbuild, PLANWARD_PACKAGE: kind } = process.env;
const name = kind === "wasm" ? "planward-wasm" : "planward";
const USE = 'console.log(new Plan({ name: "login" }, new Date()).state);';
const PROGRAM = `import { Plan } from "${name}"; ${USE}`;

/** Bundles into a new folder within `parent`, and runs the bundle. */
function run(t, program, options, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "planward-bundle-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const bundle = join(folder, options.includes("--format=esm") ? "app.mjs" : "app.cjs");
  const line = [...options.split(" "), "--bundle", "--log-level=error", `--outfile=${bundle}`];
  execFileSync(esbuild, line, { cwd: project, input: program });
  return spawnSync(process.execPath, [bundle], { encoding: "utf8" });
}

function assertWorks({ stdout, stderr }) {
  assert.equal(stdout, "created\n", stderr);
}

for (const format of ["esm", "cjs"]) {
  const options = `--platform=node --format=${format}`;

  test(`a bundle in ${format} names the cause and the way on`, (t) => {
    const message = new RegExp(`^Error: ${name} was bundled.*--external:${name}\\)`, "m");
    assert.match(run(t, PROGRAM, options).stderr, message);
  });

  const skip = format === "cjs" && !process.features.require_module;
  test(`a bundle in ${format} works with the package kept out`, { skip }, (t) => {
    assertWorks(run(t, PROGRAM, `${options} --external:${name}`, project));
  });
}

if (kind === "wasm") {
  const embedded = (file) => `import { load, Plan } from "planward-wasm/manual";
    import module from "planward-wasm/${file}";
    load(module).then(() => { ${USE} });`;

  for (const [file, options] of [
    ["planward.wasm", "--platform=node --format=esm"],
    ["planward.wasm", "--platform=node --format=cjs"],
    ["planward-browser.wasm", "--platform=browser --format=esm"],
  ]) {
    test(`a bundle that embeds the module needs no other file: ${options}`, (t) => {
      assertWorks(run(t, embedded(file), `${options} --loader:.wasm=binary --target=es2022`));
    });
  }

  test("a browser's bundle names the cause and the way on", (t) => {
    const { stderr } = run(t, PROGRAM, "--platform=browser --format=esm");
    assert.match(stderr, /^Error: Cannot load .*planward_browser\.wasm.*esbuild.*planward-wasm\/manual/m);
  });
}
