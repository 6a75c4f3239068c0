//! Benchmarks. Each prints its figures, and returns an error if it misses its failing bound.

mod alarms;
mod bindings;
mod cleanup;
mod cost;
mod history;
mod loops;
mod merges;
mod newer_runs;
mod plan_size;
mod python_import;
mod record;
mod site;
mod watch;

use std::env;

use anyhow::{Result, ensure};

use crate::shell::{Run, command};
use crate::suite::{self, Job};

const BENCHMARKS: &[Job] = &[
    ("bindings", bindings::events),
    ("bindings-memory", bindings::memory),
    ("python-import", python_import::run),
    ("temporal", crate::e2e::temporal::benchmark),
    ("newer-runs", newer_runs::run),
    ("alarms", alarms::run),
    ("watch", watch::throughput),
    ("record", record::run),
    ("hook", watch::hook),
    ("cleanup", cleanup::preview),
    ("cleanup-worktrunk", cleanup::beside_worktrunk),
    ("cleanup-confirm", cleanup::archiving),
    ("history", history::run),
    ("merges", merges::run),
    ("plan-size", plan_size::run),
];

/// Each gets a process of its own, since Linux counts a process's peak memory towards its children's.
pub fn run(names: &[String]) -> Result<()> {
    if names.len() == 1 {
        return suite::run(BENCHMARKS, names);
    }
    suite::check_names(BENCHMARKS, names.iter().map(String::as_str))?;
    let all: Vec<String> = BENCHMARKS.iter().map(|job| job.0.into()).collect();
    let program = env::current_exe()?;
    let fails = |name: &&str| command(&program, ["bench", name]).run().is_err();
    let chosen = if names.is_empty() { &all } else { names };
    let failed: Vec<&str> = chosen.iter().map(String::as_str).filter(fails).collect();
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}
