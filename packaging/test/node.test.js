// The Node.js library, installed on a machine without Rust.

import { test } from "node:test";
import { Machine, runReadme } from "./machine.js";
import { installFromRegistry } from "./registry.js";

test("npm picks the platform's addon, and the README's example runs", async (t) => {
  const machine = new Machine(t);
  await installFromRegistry(machine, ["--prefix=.", "planward"]);
  runReadme(machine, "bindings-node", "node", "example.mjs");
});
