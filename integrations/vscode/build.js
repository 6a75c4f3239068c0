// Builds dist/: one bundle, and the WebAssembly module beside it.

import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";

buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  // Only the loader's default path uses `import.meta`, and the extension passes its own.
  logOverride: { "empty-import-meta": "silent" },
});
copyFileSync(createRequire(import.meta.url).resolve("planward-wasm/planward.wasm"), "dist/planward.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
