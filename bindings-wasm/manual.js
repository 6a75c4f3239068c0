import { connect } from "./dist/bridge.js";
import init, { Bridge } from "./dist/planward.js";

export * from "./dist/index.js";

export async function load(module) {
  await init({ module_or_path: module });
  connect(new Bridge());
}
