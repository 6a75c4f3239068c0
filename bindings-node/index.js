import { createRequire } from "node:module";
import { connect } from "./dist/bridge.js";
import { throwIfBundled } from "./dist/bundled.js";

export * from "./dist/node.js";

const platform = `${process.platform}-${process.arch}`;
try {
  const { Bridge } = createRequire(import.meta.url)(`./dist/planward.${platform}.node`);
  connect(new Bridge());
} catch (cause) {
  throwIfBundled("planward", import.meta.url, cause);
  const hint = "Install it from its git repository, or use planward-wasm, which has the same API.";
  throw new Error(`This copy of planward has no addon that loads on ${platform}. ${hint}`, { cause });
}
