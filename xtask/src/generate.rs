//! Everything that is made from the core: schemas, the bindings' types and methods, and snapshots.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::suite::{self, Job};

const JOBS: &[Job] = &[
    ("types", || cargo(["run", "--quiet", "--package", "planward-conformance", "generate"]).run()),
    ("cases", || accept("cases")),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(JOBS, names)
}

fn accept(tests: &str) -> Result<()> {
    cargo(["test", "--quiet", "--package", "planward-conformance", &format!("{tests}::")])
        .env("INSTA_UPDATE", "always")
        .run()
}
