//! Writes the packages to `target/dist`, and tries each as a user would, outside the checkout.
//!
//! The scripts in `packaging/` do the work, so that the release workflow can run them on every platform.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::build::{self, fresh_folder};
use super::installs;
use crate::integrations;
use crate::shell::{Profile, Run, cargo, command, target};
use crate::suite::{self, Job};

const PACKAGES: &[Job] = &[
    ("command", || release("command").map(drop)),
    ("node", || tarballs("node", "planward")),
    ("python", || installs::try_pip(files_in(&release("python")?)?)),
    ("wasm", || build::wasm().and_then(|()| tarballs("wasm", "planward-wasm"))),
    ("vscode", || integrations::vsix().map(drop)),
    ("sdist", source_distributions),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(PACKAGES, names)
}

/// The command's packages and the addon's, unoptimised and for this machine's glibc.
pub fn e2e() -> Result<()> {
    ["command", "node"].into_iter().try_for_each(|name| pack_and_try(name, Profile::Debug).map(drop))
}

fn tarballs(package: &str, name: &str) -> Result<()> {
    // Else npm would ask its registry for the other platforms' packages.
    let offline = ["--offline".into()].into_iter();
    installs::try_npm(offline.chain(files_in(&release(package)?)?), name)
}

/// Each is built again by pip, from nothing, which takes minutes.
fn source_distributions() -> Result<()> {
    let pack = |folder: &str| {
        let built = fresh_folder(target().join("packages/sdist"))?;
        let mut maturin = tool(Profile::Release, "maturin", &["sdist", "--out"])?;
        maturin.arg(&built).args(["--manifest-path", &format!("{folder}/Cargo.toml")]).run()?;
        copy_to_dist(&built)?;
        files_in(&built)
    };
    installs::try_pip(pack("bindings-python")?)?;
    installs::try_pip_command(pack("cli")?)
}

/// Returns a folder that holds this package's files alone.
fn release(name: &str) -> Result<PathBuf> {
    let built = pack_and_try(name, Profile::Release)?;
    copy_to_dist(&built)?;
    Ok(built)
}

fn pack_and_try(name: &str, profile: Profile) -> Result<PathBuf> {
    build::npm_tools()?;
    let (built, profile_name) = (fresh_folder(target().join("packages").join(name))?, profile.names().0);
    tool(profile, "node", &["packaging/pack.js", profile_name])?.arg(&built).arg(name).run()?;
    let mut tests = tool(profile, "node", &["--test", "--test-reporter=spec"])?;
    tests.args([format!("packaging/test/{name}.test.js"), "packaging/test/contents.test.js".into()]);
    tests.env("PLANWARD_PACKAGES", &built).env("PLANWARD_PROFILE", profile_name).run()?;
    Ok(built)
}

/// A program that has the packaging tools first on its PATH.
fn tool(profile: Profile, program: &str, arguments: &[&str]) -> Result<Command> {
    let tools = match profile {
        Profile::Debug => build::python_environment("packaging", "packaging/requirements.txt")?,
        Profile::Release => {
            build::python_environment("packaging-release", "packaging/requirements-release.txt")?
        }
    };
    let usual = env::var_os("PATH").context("PATH is not set")?;
    let mut tool = command(program, arguments);
    tool.env("PATH", env::join_paths([tools].into_iter().chain(env::split_paths(&usual)))?);
    // It starts cargo, which must not see xtask's own variables.
    for (name, _) in cargo([""; 0]).get_envs() {
        tool.env_remove(name);
    }
    Ok(tool)
}

fn copy_to_dist(folder: &Path) -> Result<()> {
    let dist = target().join("dist");
    fs::create_dir_all(&dist)?;
    for file in fs::read_dir(folder)? {
        let file = file?;
        fs::copy(file.path(), dist.join(file.file_name()))?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect()
}
