//! Builds each package in its own folder, and installs the tools for that.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::once::once;
use crate::shell::{Profile, Run, cargo, command, debug_bindings, root, target};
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
    match profile {
        Profile::Debug => once("node", node_for_tests),
        Profile::Release => command("node", ["bindings-node/build.js", profile.names().0]).run(),
    }
}

/// The package's own `build.js` would compile the core once more.
fn node_for_tests() -> Result<()> {
    debug_bindings()?;
    let dist = fresh_folder(root().join("bindings-node/dist"))?;
    let platform = command("node", ["--print", "`${process.platform}-${process.arch}`"]).read()?;
    fs::copy(library("node", Profile::Debug), dist.join(format!("planward.{platform}.node")))?;
    npm_tool("tsc", ["--project", "bindings-typescript", "--outDir"])?.arg(dist).run()
}

/// `bindings-wasm/dist`. It is always optimised, because its size is under test too.
pub fn wasm() -> Result<()> {
    once("wasm", wasm_modules)
}

fn wasm_modules() -> Result<()> {
    let folder = target().join("wasm");
    let mut build = cargo(["build", "--package", "planward-wasm", "--profile", "wasm", "--target", WASM]);
    build.args(["--lib", "--example", "browser", "--target-dir"]).arg(&folder);
    build.envs(tools::rustc_for(WASM)?.map(|rustc| ("RUSTC", rustc))).run()?;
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
    match profile {
        Profile::Debug => once("python", || debug_bindings().and_then(|()| copy_python_module(profile))),
        Profile::Release => {
            cargo(["build", "--package", "planward-python", "--release"]).run()?;
            copy_python_module(profile)
        }
    }
}

fn copy_python_module(profile: Profile) -> Result<()> {
    let module = root().join("bindings-python/python/planward/_native.abi3.so");
    // Writing over a loaded library would crash whatever has it loaded.
    fs::remove_file(&module).ok();
    fs::copy(library("python", profile), module)?;
    Ok(())
}

fn library(binding: &str, profile: Profile) -> PathBuf {
    target().join(profile.names().1).join(format!("{DLL_PREFIX}planward_{binding}{DLL_SUFFIX}"))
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

/// Like [`python_tool`], from an environment of its own that has the `requirements`.
pub fn tool_of(
    environment: &str,
    requirements: &str,
    name: &str,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<Command> {
    let sources = root().join("bindings-python/python");
    let mut tool = command(python_environment(environment, requirements)?.join(name), arguments);
    tool.env("PYTHONPATH", &sources).env("MYPYPATH", &sources);
    // Jobs that run side by side must not share mypy's cache.
    tool.env("MYPY_CACHE_DIR", target().join("tools").join(environment).join("mypy-cache"));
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
    once(&folder.to_string_lossy(), || {
        if fs::read(&receipt).ok().as_ref() != Some(&wanted) {
            install()?;
            fs::write(receipt, wanted)?;
        }
        Ok(())
    })
}

pub fn fresh_folder(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path)
}
