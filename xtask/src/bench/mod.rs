//! Benchmarks. Each prints its figures, and returns an error if it misses its failing bound.

mod bindings;

use anyhow::Result;

use crate::suite::{self, Job};

const BENCHMARKS: &[Job] = &[("bindings", bindings::events), ("bindings-memory", bindings::memory)];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, names)
}
