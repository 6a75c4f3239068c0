// Checks the WebAssembly module's size, and that it imports no clock, randomness or anything else.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const MAX_GZIPPED_BYTES = 500_000;
// What wasm-bindgen itself needs, to throw and to set up its table.
const ALLOWED_IMPORT = /^__(wbg___wbindgen_throw_\w+|wbindgen_init_externref_table)$/;

const bytes = readFileSync(new URL("../../bindings-wasm/dist/planward_bg.wasm", import.meta.url));
const gzipped = gzipSync(bytes, { level: 9 }).length;
console.log(
  `the module is ${Math.ceil(bytes.length / 1000)} kB, and ${Math.ceil(gzipped / 1000)} kB gzipped`,
);
assert.ok(gzipped <= MAX_GZIPPED_BYTES, `the limit is ${MAX_GZIPPED_BYTES} bytes gzipped`);

const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(({ name }) => name);
assert.deepEqual(
  imports.filter((name) => !ALLOWED_IMPORT.test(name)),
  [],
);
