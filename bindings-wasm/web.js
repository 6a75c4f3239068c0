import { load } from "./manual.js";

export * from "./dist/index.js";

await load(new URL("./dist/planward_browser.wasm", import.meta.url));
