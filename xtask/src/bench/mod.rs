//! Benchmarks. Each prints its figures, and returns an error if it misses its failing bound.

use anyhow::Result;

use crate::suite::{self, Job};

const BENCHMARKS: &[Job] = &[];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(BENCHMARKS, names)
}
