//! Writes the packages to `target/dist`, and tries each as a user would, outside the checkout.

use std::path::{Path, PathBuf};
use std::{env, fs, process};

use anyhow::{Context, Result};

use super::build::{self, fresh_folder, python_tool};
use super::examples;
use crate::integrations;
use crate::shell::{Profile, Run, cargo, command, root, target};
use crate::suite::{self, Job};

const PACKAGES: &[Job] = &[
    ("wasm", || build::wasm().and_then(|()| tarball("wasm", "planward-wasm"))),
    ("node", || build::node(Profile::Release).and_then(|()| tarball("node", "planward"))),
    ("python", wheel),
    ("vscode", || integrations::vsix().map(drop)),
];

/// Each builds the last commit from nothing, which takes minutes.
const GIT_INSTALLS: &[Job] = &[
    ("cargo", || try_cargo(&format!("file://{}", root().display()))),
    ("npm", || try_npm(&format!("git+file://{}", root().display()), "planward")),
    ("pip", || try_pip(&format!("git+file://{}#subdirectory=bindings-python", root().display()))),
];

pub fn run(names: &[String]) -> Result<()> {
    fs::create_dir_all(dist())?;
    suite::run(PACKAGES, names)
}

pub fn try_git_installs(names: &[String]) -> Result<()> {
    suite::run(GIT_INSTALLS, names)
}

fn dist() -> PathBuf {
    target().join("dist")
}

fn tarball(package: &str, name: &str) -> Result<()> {
    let mut pack =
        command("npm", ["pack", "--silent", &format!("./bindings-{package}"), "--pack-destination"]);
    let file = pack.arg(dist()).read()?;
    try_npm(&dist().join(file).to_string_lossy(), name)
}

fn wheel() -> Result<()> {
    // maturin refuses to overwrite the module that a test build left among the sources.
    fs::remove_file(root().join("bindings-python/python/planward/_native.abi3.so")).ok();
    let built = fresh_folder(target().join("wheels"))?;
    python_tool("maturin", ["build", "--release", "--manifest-path", "bindings-python/Cargo.toml"])?.run()?;
    let wheel = fs::read_dir(built)?.next().context("maturin made no wheel")??;
    let path = dist().join(wheel.file_name());
    fs::rename(wheel.path(), &path)?;
    try_pip(&path.to_string_lossy())
}

fn try_npm(source: &str, name: &str) -> Result<()> {
    elsewhere(|project| {
        fs::write(project.join("package.json"), "{}")?;
        command("npm", ["install", "--no-audit", "--no-fund", source]).current_dir(project).run()?;
        examples::typescript(&root(), project, name)
    })
}

fn try_pip(source: &str) -> Result<()> {
    elsewhere(|project| {
        command("python3", ["-m", "venv", "venv"]).current_dir(project).run()?;
        command(project.join("venv/bin/pip"), ["install", "--quiet", source]).run()?;
        examples::python(&root(), project, command(project.join("venv/bin/python"), ["-I"]))
    })
}

fn try_cargo(url: &str) -> Result<()> {
    elsewhere(|project| {
        cargo(["install", "--locked", "--git", url, "planward", "--root", "."]).current_dir(project).run()?;
        command(project.join("bin/planward"), ["--version"]).run()
    })
}

fn elsewhere(work: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = fresh_folder(env::temp_dir().join(format!("planward-install-{}", process::id())))?;
    let result = work(&folder);
    fs::remove_dir_all(folder)?;
    result
}
