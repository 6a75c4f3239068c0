import { readFileSync } from "node:fs";
import { connect } from "./dist/bridge.js";
import { throwIfBundled } from "./dist/bundled.js";
import { Bridge, initSync } from "./dist/planward.js";

export * from "./dist/node.js";

try {
  initSync({ module: readFileSync(new URL("./dist/planward_bg.wasm", import.meta.url)) });
} catch (cause) {
  throwIfBundled("planward-wasm", import.meta.url, cause);
  throw cause;
}
connect(new Bridge());
