import { load } from "./manual.js";

export * from "./dist/index.js";

const module = new URL("./dist/planward_browser.wasm", import.meta.url);
try {
  await load(module);
} catch (cause) {
  const wayOn =
    "If your bundler does not copy that file, as esbuild does not, " +
    'pass "planward-wasm/planward-browser.wasm" to `load` of "planward-wasm/manual".';
  throw new Error(`Cannot load ${module}. ${wayOn}`, { cause });
}
