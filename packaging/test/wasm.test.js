// The WebAssembly library, installed on a machine without Rust.

import { test } from "node:test";
import { Machine, runReadme } from "./machine.js";
import { installFromRegistry } from "./registry.js";

test("npm installs the module, and the README's example runs", async (t) => {
  const machine = new Machine(t);
  await installFromRegistry(machine, ["--prefix=.", "planward-wasm"]);
  runReadme(machine, "bindings-wasm", "node", "example.mjs");
});
