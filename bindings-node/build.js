// Builds dist/. It takes only cargo and npm, so that `npm install` can run it on a git checkout.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

// A target, such as x86_64-unknown-linux-gnu.2.17, names an older glibc. That takes cargo-zigbuild.
const [profile = "release", target] = process.argv.slice(2);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const verb = target ? ["zigbuild", "--target", target] : ["build"];
const build = [...verb, "--locked", "--package", "planward-node", "--profile", profile];
const messages = execFileSync(
  process.env.CARGO ?? "cargo",
  [...build, "--message-format=json-render-diagnostics"],
  {
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ["ignore", "pipe", "inherit"],
  },
);
const artifacts = messages.split("\n").map((line) => JSON.parse(line || "{}"));
const addon = artifacts.findLast((artifact) => artifact.target?.kind.includes("cdylib")).filenames[0];

const dist = "bindings-node/dist";
rmSync(dist, { recursive: true, force: true });
const tsc = ["node_modules/typescript/bin/tsc", "--project", "bindings-typescript", "--outDir", dist];
execFileSync(process.execPath, tsc, { stdio: "inherit" });
copyFileSync(addon, `${dist}/planward.${process.platform}-${process.arch}.node`);
