// Builds packages for this platform. It is not part of xtask, so that it runs on Windows too.
//
//   node packaging/pack.js PROFILE FOLDER [command] [node] [python] [wasm]
//
// The tools of requirements-release.txt must be on PATH; for the profile `dev`, those of requirements.txt.

import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isWindows, run } from "./shell.js";

/** The release workflow builds on each of these. */
const PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];
const PLATFORM = `${process.platform}-${process.arch}`;
const LICENCES = ["LICENSE-APACHE", "LICENSE-MIT"];
const SHOWN = { stdio: "inherit" };

const [profile, folder, ...names] = process.argv.slice(2);
const out = resolve(folder);
const scratch = mkdtempSync(join(tmpdir(), "planward-pack-"));
const needsOldGlibc = process.platform === "linux" && profile === "release";

const PACKAGES = {
  command() {
    // npm gets the very program that maturin has checked.
    const unpacked = scratchFolder();
    run("python", ["-m", "zipfile", "--extract", wheel("cli"), unpacked]);
    const data = readdirSync(unpacked).find((name) => name.endsWith(".data"));
    const program = join(unpacked, data, "scripts", isWindows ? "planward.exe" : "planward");
    chmodSync(program, 0o755);
    // Yarn would otherwise keep the program in a zip file.
    packNative("packaging/npm", "cli/README.md", program, { preferUnplugged: true });
  },
  node() {
    const cpu = { arm64: "aarch64", x64: "x86_64" }[process.arch];
    const target = needsOldGlibc ? [`${cpu}-unknown-linux-gnu.2.17`] : [];
    run("node", ["bindings-node/build.js", profile, ...target], SHOWN);
    const addon = `planward.${PLATFORM}.node`;
    packNative("bindings-node", "bindings-node/README.md", `bindings-node/dist/${addon}`, { main: addon });
  },
  python() {
    // maturin refuses to overwrite the module that a test build left among the sources.
    rmSync("bindings-python/python/planward/_native.abi3.so", { force: true });
    wheel("bindings-python");
  },
  wasm: () => packSources("bindings-wasm", "bindings-wasm/README.md"),
};

/** Returns the wheel's path. */
function wheel(crate) {
  const built = scratchFolder();
  const options = [
    "--locked",
    "--profile",
    profile,
    "--manifest-path",
    `${crate}/Cargo.toml`,
    "--out",
    built,
  ];
  const glibc = needsOldGlibc ? ["--zig", "--compatibility", "manylinux2014"] : [];
  run("maturin", ["build", ...options, ...glibc], SHOWN);
  cpSync(built, out, { recursive: true });
  return join(out, readdirSync(built)[0]);
}

/** Packs `source`, which depends on one package for each platform, and this platform's, which holds `file`. */
function packNative(source, readme, file, fields) {
  const { name, version, license } = manifestOf(source);
  const optionalDependencies = Object.fromEntries(PLATFORMS.map((each) => [`${name}-${each}`, version]));
  packSources(source, readme, { optionalDependencies });

  const stage = scratchFolder();
  const description = `The native code of ${name} for ${PLATFORM}`;
  const advice = `Install \`${name}\`, which picks the package for your platform.`;
  writeFileSync(join(stage, "README.md"), `# ${name}-${PLATFORM}\n\n${description}. ${advice}\n`);
  cpSync(file, join(stage, basename(file)));
  pack(stage, {
    name: `${name}-${PLATFORM}`,
    version,
    description,
    license,
    os: [process.platform],
    cpu: [process.arch],
    libc: process.platform === "linux" ? ["glibc"] : undefined,
    files: [basename(file)],
    ...fields,
  });
}

function packSources(source, readme, fields = {}) {
  const [stage, manifest] = [scratchFolder(), manifestOf(source)];
  const filter = (path) => !path.endsWith(".node");
  for (const name of manifest.files)
    cpSync(join(source, name), join(stage, name), { recursive: true, filter });
  cpSync(readme, join(stage, "README.md"));
  pack(stage, { ...manifest, ...fields });
}

function pack(stage, manifest) {
  for (const licence of LICENCES) cpSync(licence, join(stage, licence));
  const files = [...manifest.files, ...LICENCES];
  writeFileSync(join(stage, "package.json"), `${JSON.stringify({ ...manifest, files }, null, 2)}\n`);
  run("npm", ["pack", "--loglevel=error", "--pack-destination", out], { ...SHOWN, cwd: stage });
}

function manifestOf(source) {
  return JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
}

function scratchFolder() {
  return mkdtempSync(join(scratch, "stage-"));
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
mkdirSync(out, { recursive: true });
process.on("exit", () => rmSync(scratch, { recursive: true }));
for (const name of names) PACKAGES[name]();
