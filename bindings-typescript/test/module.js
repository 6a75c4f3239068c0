// Checks the WebAssembly modules' sizes, and that they import no clock, randomness or anything else.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

// Only the first is downloaded. The second adds the repository commands, and Node.js reads it from disk.
// It misses the aim of 500 kB, so its limit only guards against growth.
const MAX_GZIPPED_BYTES = { "planward_browser.wasm": 600_000, "planward_bg.wasm": 1_100_000 };
// What wasm-bindgen itself needs, to throw and to set up its table.
const ALLOWED_IMPORT = /^__(wbg___wbindgen_throw_\w+|wbindgen_init_externref_table)$/;

for (const [name, limit] of Object.entries(MAX_GZIPPED_BYTES)) {
  const bytes = readFileSync(new URL(`../../bindings-wasm/dist/${name}`, import.meta.url));
  const gzipped = gzipSync(bytes, { level: 9 }).length;
  console.log(`${name} is ${Math.ceil(bytes.length / 1000)} kB, and ${Math.ceil(gzipped / 1000)} kB gzipped`);
  assert.ok(gzipped <= limit, `the limit is ${limit} bytes gzipped`);

  const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(({ name }) => name);
  assert.deepEqual(
    imports.filter((name) => !ALLOWED_IMPORT.test(name)),
    [],
  );
}
