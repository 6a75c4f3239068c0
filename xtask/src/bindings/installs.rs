//! Installs a package outside the checkout, and runs the manual's examples on it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use anyhow::Result;

use super::build::fresh_folder;
use super::examples;
use crate::shell::{Run, cargo, command, root};
use crate::suite::{self, Job};

/// Each builds the last commit from nothing, which takes minutes.
const FROM_GIT: &[Job] = &[
    ("cargo", || try_cargo(&format!("file://{}", root().display()))),
    ("npm", || try_npm([format!("git+file://{}", root().display())], "planward")),
    ("pip", || try_pip([format!("git+file://{}#subdirectory=bindings-python", root().display())])),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(FROM_GIT, names)
}

pub(super) fn try_npm(arguments: impl IntoIterator<Item: AsRef<OsStr>>, name: &str) -> Result<()> {
    elsewhere(|project| {
        fs::write(project.join("package.json"), "{}")?;
        command("npm", ["install", "--no-audit", "--no-fund"]).args(arguments).current_dir(project).run()?;
        examples::typescript(&root(), project, name)
    })
}

pub(super) fn try_pip(sources: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
    elsewhere(|project| {
        let python = pip_install(project, sources)?.join("python");
        examples::python(&root(), project, command(python, ["-I"]))
    })
}

pub(super) fn try_pip_command(sources: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<()> {
    elsewhere(|project| command(pip_install(project, sources)?.join("planward"), ["--version"]).run())
}

/// Returns the folder of the new environment's programs.
fn pip_install(project: &Path, sources: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<PathBuf> {
    command("python3", ["-m", "venv", "venv"]).current_dir(project).run()?;
    let programs = project.join("venv/bin");
    command(programs.join("pip"), ["install", "--quiet"]).args(sources).run()?;
    Ok(programs)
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
