import { existsSync } from "node:fs";

/** For a package whose core did not load. `entry` is its `import.meta.url`, which a CommonJS bundle lacks. */
export function throwIfBundled(name: string, entry: string | undefined, cause: unknown): void {
  if (entry && existsSync(new URL("./dist/bundled.js", entry))) return;
  const message =
    `${name} was bundled, and the bundle does not hold its compiled core. ` +
    `Keep it out of the bundle (for esbuild, --external:${name}), ` +
    'or embed "planward-wasm/planward.wasm" and pass it to `load` of "planward-wasm/manual".';
  throw new Error(message, { cause });
}
