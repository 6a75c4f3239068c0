// An npm registry on the loopback address, with the tarballs that were built.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { isWindows, run } from "../shell.js";
import { packages } from "./machine.js";

/** Runs `npm install` on the machine, with no other registry to ask. */
export async function installFromRegistry(machine, args) {
  const answers = new Map();
  const server = createServer(({ url }, response) => {
    response.writeHead(answers.has(url) ? 200 : 404).end(answers.get(url) ?? "{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  for (const path of packages(/\.tgz$/)) {
    const input = readFileSync(path);
    const manifest = JSON.parse(run("tar", ["-xzOf", "-", "package/package.json"], { input }));
    const { name, version } = manifest;
    const versions = { [version]: { ...manifest, dist: { tarball: `${address}/${name}.tgz` } } };
    answers.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, versions }));
    answers.set(`/${name}.tgz`, input);
  }
  const options = { cwd: machine.cwd, env: machine.env, shell: isWindows };
  try {
    await promisify(execFile)("npm", ["install", `--registry=${address}`, ...args], options);
  } finally {
    server.close();
  }
}
