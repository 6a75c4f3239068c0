//! `import planward`, beside that of the first release. Each has its own extension module.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::bindings::build::{self, python_tool};
use crate::released;
use crate::shell::{Profile, Run, cargo, root, target};

const SOURCES: &str = "bindings-python/python";
const MOST_OF_RELEASE: f64 = 0.5;
const ROUNDS: usize = 30;
const IMPORT: &str = "import planward as p";
/// Timed too, to show that the import's work is not merely put off until the first event.
const FIRST_EVENT: &str = "import planward as p, datetime as d; now = d.datetime.now(d.timezone.utc); \
    p.Plan(name='login', tasks=[p.Task(id='1')], now=now).apply(p.Policy(), p.TaskStartedEvent(task='1'), now)";

pub fn run() -> Result<()> {
    build::python(Profile::Release)?;
    let (release, built) = (released::checkout("all", &[])?, target().join("released/target"));
    let mut build = cargo(["build", "--release", "--locked", "--package", "planward-python", "--target-dir"]);
    build.arg(&built).current_dir(&release).run()?;
    let library = built.join(format!("release/{DLL_PREFIX}planward_python{DLL_SUFFIX}"));
    let (old, new) = (release.join(SOURCES), root().join(SOURCES));
    fs::copy(library, old.join("planward/_native.abi3.so"))?;
    // pip compiles a package as it installs it, so compiling is no part of an import.
    python_tool("python", ["-m", "compileall", "-q"])?.args([&old, &new]).run()?;

    println!("{:<22}{:>12}{:>12}{:>8}", "", "0.1.0", "now", "ratio");
    let ratio = compare("import", IMPORT, &old, &new)?;
    compare("with a first event", FIRST_EVENT, &old, &new)?;
    ensure!(ratio <= MOST_OF_RELEASE, "importing takes over {MOST_OF_RELEASE} of the release's time");
    Ok(())
}

fn compare(name: &str, code: &str, old: &Path, new: &Path) -> Result<f64> {
    let (mut before, mut now) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        before = before.min(milliseconds(code, old)?);
        now = now.min(milliseconds(code, new)?);
    }
    println!("{name:<22}{before:>9.1} ms{now:>9.1} ms{:>8.2}", now / before);
    Ok(now / before)
}

/// CPU time in a new interpreter, without its start.
fn milliseconds(code: &str, sources: &Path) -> Result<f64> {
    let timed =
        format!("from time import process_time as t; start = t(); {code}; print((t() - start) * 1e3)");
    Ok(python_tool("python", ["-c", &timed])?.env("PYTHONPATH", sources).read()?.parse()?)
}
