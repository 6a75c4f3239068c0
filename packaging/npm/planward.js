#!/usr/bin/env node
// Starts the command from this platform's package, and ends as it does.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const SIGNALS = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"];
const isWindows = process.platform === "win32";

function findCommand() {
  const name = `planward-cli-${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/planward${isWindows ? ".exe" : ""}`);
  } catch {
    const hint = "Install planward-cli with its optional dependencies, or build the command with cargo.";
    fail(`${name} is not installed\nhint: ${hint}`);
  }
}

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * A shell that sends the command one signal: the one that it reads, or KILL if this process is killed.
 *
 * Ctrl-C goes to the whole process group, so the command has it already, and a second one would cut its
 * orderly stop short. Such a signal ends the relay too, and so is not sent again.
 */
function startRelay(pid) {
  const script = 'read -r signal || signal=KILL; kill -s "$signal" "$0"';
  const shell = spawn("/bin/sh", ["-c", script, String(pid)], { stdio: ["pipe", "ignore", "ignore"] });
  shell.stdin.on("error", () => {});
  return shell;
}

let relay;
for (const signal of SIGNALS) {
  // On Windows the console tells the command itself, and Node ends it when this process ends.
  process.on(signal, () => {
    if (!relay) return;
    relay.stdin.end(`${signal.slice("SIG".length)}\n`);
    relay = startRelay(command.pid);
  });
}

const command = spawn(findCommand(), process.argv.slice(2), { stdio: "inherit" });
if (!isWindows && command.pid) relay = startRelay(command.pid);

command.on("error", (error) => fail(`cannot start the command: ${error.message}`));
command.on("exit", (code, signal) => {
  relay?.kill("SIGKILL");
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(code ?? 128 + constants.signals[signal]);
});
