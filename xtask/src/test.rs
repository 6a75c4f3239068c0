//! The first tier of tests: everything that needs no service.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::bindings::checks;
use crate::shell::{Run, cargo, command};
use crate::suite::{self, Job};
use crate::{integrations, log, released};

const SUITES: &[Job] = &[
    ("rust", || cargo(["test"]).run()),
    ("corpus", corpus),
    ("other-gits", other_gits),
    ("wasm", checks::wasm),
    ("node", checks::node),
    ("python", checks::python),
    ("drivers", checks::drivers),
    ("langgraph", integrations::langgraph),
    ("relay", integrations::relay),
    ("released", released::examples),
];

const OVERLAPPING: &[&str] =
    &["rust", "wasm", "drivers", "other-gits", "python", "node", "released", "langgraph", "relay", "corpus"];

pub fn run(names: &[String]) -> Result<()> {
    suite::run_overlapping(SUITES, OVERLAPPING, names)
}

/// Runs the tests on other people's files, which `cargo test` ignores.
fn corpus() -> Result<()> {
    if env::var_os("PLANWARD_CORPUS").is_none() {
        return Ok(log::line("skipped: PLANWARD_CORPUS is not set")?);
    }
    cargo(["test", "--tests", "--", "--ignored", "corpus"]).run()
}

/// Repeats the tests on real repositories with every other version of git on PATH.
fn other_gits() -> Result<()> {
    let usual = command("git", ["--version"]).read()?;
    for (version, git) in gits_on_path()?.into_iter().filter(|(version, _)| *version != usual) {
        log::line(&format!("with {version}"))?;
        // Naming no package keeps the features of the first run, so that nothing is built twice.
        cargo(["test", "--test", "cli"]).env("PLANWARD_TEST_GIT", git).run()?;
    }
    Ok(())
}

fn gits_on_path() -> Result<BTreeMap<String, PathBuf>> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join("git"))
        .filter(|git| git.is_file())
        .map(|git| Ok((command(&git, ["--version"]).read()?, git)))
        .collect()
}
