//! `cargo xtask`: every check that CI runs, and the project's other chores.

mod bench;
pub mod bindings;
mod demo;
mod e2e;
mod fuzz;
mod generate;
pub mod history;
mod integrations;
mod layers;
mod lint;
mod log;
mod once;
mod released;
pub mod shell;
mod suite;
mod surface;
mod test;
pub mod tools;

use anyhow::{Result, bail};

/// A task's name, what it does, and its function, which gets the arguments after the name.
type Task = (&'static str, &'static str, fn(&[String]) -> Result<()>);

const TASKS: &[Task] = &[
    ("demo", "Build a scratch repository, and run the real commands on it", demo::run),
    ("lint", "Check formatting, lints, the core's layers and the public surfaces", lint::run),
    ("test", "Run the tests; those on real repositories, with each git on PATH", test::run),
    ("e2e", "Run the end-to-end tests against real services: all, or those named", e2e::run),
    ("generate", "Regenerate the schemas, the bindings' types and the snapshots", generate::run),
    ("bench", "Run the benchmarks: all, or those named", bench::run),
    ("fuzz", "Fuzz the parsers, each target for ten minutes: all, or those named", fuzz::run),
    ("build", "Build the bindings in their folders: wasm, node, python", bindings::build::run),
    ("package", "Write the packages to target/dist, and try each", bindings::package::run),
    ("installs", "Try installing from git with cargo, npm and pip", bindings::installs::run),
];

/// Runs the task that the first argument names.
pub fn run(arguments: &[String]) -> Result<()> {
    let Some((name, rest)) = arguments.split_first().filter(|(name, _)| !name.starts_with('-')) else {
        println!("{}", usage());
        return Ok(());
    };
    match TASKS.iter().find(|task| task.0 == name) {
        Some((_, _, run)) => run(rest),
        None => bail!("there is no task `{name}`\n\n{}", usage()),
    }
}

fn usage() -> String {
    let tasks: String = TASKS.iter().map(|(name, about, _)| format!("\n  {name:<10}{about}")).collect();
    format!("Usage: cargo xtask TASK\n{tasks}")
}
