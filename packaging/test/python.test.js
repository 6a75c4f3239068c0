// The Python library, installed on a machine without Rust.

import { join } from "node:path";
import { test } from "node:test";
import { Machine, runReadme } from "./machine.js";

test("pip installs the wheel, and the README's example runs", (t) => {
  const machine = new Machine(t);
  runReadme(machine, "bindings-python", join(machine.pipInstall("planward"), "python"), "example.py");
});
