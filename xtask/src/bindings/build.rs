//! Builds each package in its own folder, and installs the tools for that.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Profile, Run, cargo, command, root, target};
use crate::suite::{self, Job};
use crate::tools;

const WASM: &str = "wasm32-unknown-unknown";
const PACKAGES: &[Job] =
    &[("wasm", wasm), ("node", || node(Profile::Debug)), ("python", || python(Profile::Debug))];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(PACKAGES, names)
}

/// `bindings-node/dist`.
pub fn node(profile: Profile) -> Result<()> {
    npm_tools()?;
    command("node", ["bindings-node/build.js", profile.names().0]).run()
}

/// `bindings-wasm/dist`. It is always optimised, because its size is under test too.
pub fn wasm() -> Result<()> {
    let folder = target().join("wasm");
    let mut build = cargo(["build", "--package", "planward-wasm", "--profile", "wasm", "--target", WASM]);
    build.args(["--lib", "--example", "browser", "--target-dir"]).arg(&folder);
    build.envs(wasm_rustc()?.map(|rustc| ("RUSTC", rustc))).run()?;
    let dist = fresh_folder(root().join("bindings-wasm/dist"))?;
    let bind = |module: &str| {
        let module = folder.join(WASM).join("wasm").join(module);
        cargo(["run", "--package", "planward-bindgen"]).args([&module, &dist]).run()
    };
    // The two modules have the same exports, so one's JavaScript loads both.
    bind("examples/browser.wasm")?;
    fs::rename(dist.join("planward_bg.wasm"), dist.join("planward_browser.wasm"))?;
    bind("planward_wasm.wasm")?;
    npm_tool("tsc", ["--project", "bindings-typescript", "--outDir"])?.arg(dist).run()
}

/// The extension module, beside the sources in `bindings-python/python`.
pub fn python(profile: Profile) -> Result<()> {
    let (name, folder) = profile.names();
    cargo(["build", "--package", "planward-python", "--profile", name]).run()?;
    let library = target().join(folder).join(format!("{DLL_PREFIX}planward_python{DLL_SUFFIX}"));
    let module = root().join("bindings-python/python/planward/_native.abi3.so");
    // Writing over a loaded library would crash whatever has it loaded.
    fs::remove_file(&module).ok();
    fs::copy(library, module)?;
    Ok(())
}

/// Another compiler, if the usual one has no WebAssembly target and cannot get it.
fn wasm_rustc() -> Result<Option<PathBuf>> {
    let libraries = command("rustc", ["--print", "target-libdir", "--target", WASM]).read()?;
    let fell_back_before = target().join("tools/rust-wasm").exists();
    let add_target = || command("rustup", ["target", "add", WASM]).run().is_ok();
    if Path::new(&libraries).exists() || (!fell_back_before && add_target()) {
        return Ok(None);
    }
    let programs = tools::conda("rust-wasm", &["rust=1.96.0", &format!("rust-std-{WASM}=1.96.0")]);
    Ok(Some(programs.context("rustup could not add the WebAssembly target either")?.join("rustc")))
}

/// Installs the root package's development dependencies.
pub fn npm_tools() -> Result<()> {
    npm_install(&root())
}

/// Installs what the lock file in `folder` lists.
pub fn npm_install(folder: &Path) -> Result<()> {
    install_once(folder.join("package-lock.json"), &folder.join("node_modules"), || {
        command("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).current_dir(folder).run()
    })
}

pub fn npm_tool(name: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Command> {
    npm_tools()?;
    Ok(command(root().join("node_modules/.bin").join(name), arguments))
}

/// `python`, or a tool of `requirements-dev.txt`, with the package's folder on its path.
pub fn python_tool(name: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Command> {
    tool_of("python", "bindings-python/requirements-dev.txt", name, arguments)
}

/// The same, from an environment of its own that has the `requirements`.
pub fn tool_of(
    environment: &str,
    requirements: &str,
    name: &str,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<Command> {
    let sources = root().join("bindings-python/python");
    let mut tool = command(python_environment(environment, requirements)?.join(name), arguments);
    tool.env("PYTHONPATH", &sources).env("MYPYPATH", &sources);
    Ok(tool)
}

/// Installs the `requirements` in the environment `name`, and returns the folder of its programs.
pub fn python_environment(name: &str, requirements: &str) -> Result<PathBuf> {
    let environment = target().join("tools").join(name);
    install_once(requirements, &environment, || {
        command("python3", ["-m", "venv", "--clear"]).arg(&environment).run()?;
        let install = ["install", "--quiet", "--no-compile", "--requirement", requirements];
        command(environment.join("bin/pip"), install).run()
    })?;
    Ok(environment.join("bin"))
}

/// Installs again whenever the file `list` has changed.
fn install_once(list: impl AsRef<Path>, folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let (wanted, receipt) = (fs::read(root().join(list))?, folder.join(".installed"));
    if fs::read(&receipt).ok().as_ref() != Some(&wanted) {
        install()?;
        fs::write(receipt, wanted)?;
    }
    Ok(())
}

pub fn fresh_folder(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path)
}
