// Checks the WebAssembly modules' sizes, and that they import no clock, randomness or anything else.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

// Only the first is downloaded. The second adds the repository commands, and Node.js reads it from disk.
const MAX_GZIPPED_BYTES = { "planward_browser.wasm": 600_000, "planward_bg.wasm": 1_100_000 };
// Besides wasm-bindgen's own, what serde-wasm-bindgen needs to read and make plain values.
const VALUE_FUNCTIONS =
  `Error String call done entries get get_unchecked instanceof_ArrayBuffer instanceof_Map
  instanceof_Uint8Array isArray isSafeInteger iterator length new next prototypesetcall set value`.split(
    /\s+/,
  );
const ALLOWED_IMPORT = new RegExp(
  `^(__wbg_)?__wbindgen_|^__wbg_(${VALUE_FUNCTIONS.join("|")})_[0-9a-f]{16}$`,
);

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

// An import called `new` could construct anything.
const glue = readFileSync(new URL("../../bindings-wasm/dist/planward.js", import.meta.url), "utf8");
assert.doesNotMatch(glue, /\b(Date|Math\.random|crypto|performance)\b/);
