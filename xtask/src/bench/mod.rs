//! Benchmarks. Each prints its figures, and returns an error if it misses its failing bound.

mod alarms;
mod bindings;
mod cleanup;
mod history;
mod loops;
mod merges;
mod newer_runs;
mod plan_size;
mod python_import;
mod record;
mod site;
mod watch;

use anyhow::Result;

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

pub fn run(names: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, names)
}
