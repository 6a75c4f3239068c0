import { readFileSync } from "node:fs";
import { connect } from "./dist/bridge.js";
import { Bridge, initSync } from "./dist/planward.js";

export * from "./dist/node.js";

initSync({ module: readFileSync(new URL("./dist/planward_bg.wasm", import.meta.url)) });
connect(new Bridge());
