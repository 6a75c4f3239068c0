import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "./dist/bridge.js";
import { throwIfBundled } from "./dist/bundled.js";

export * from "./dist/node.js";

const platform = `${process.platform}-${process.arch}`;
try {
  // A build from source holds its addon. A release has it in a package for each platform.
  const own = `./dist/planward.${platform}.node`;
  const addon = existsSync(new URL(own, import.meta.url)) ? own : `planward-${platform}`;
  const { Bridge } = createRequire(import.meta.url)(addon);
  connect(new Bridge());
} catch (cause) {
  throwIfBundled("planward", import.meta.url, cause);
  const hint = "Install it from its git repository, or use planward-wasm, which has the same API.";
  throw new Error(`This copy of planward has no addon that loads on ${platform}. ${hint}`, { cause });
}
