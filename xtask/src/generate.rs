//! Everything that is made from the core: schemas, the bindings' types and methods, and snapshots.

use std::process::Command;

use anyhow::Result;

use crate::bindings::checks;
use crate::shell::{Run, cargo, command, debug_program};
use crate::suite::{self, Job};
use crate::surface;

const JOBS: &[Job] = &[
    ("types", || command(debug_program("planward-conformance")?, ["generate"]).run()),
    ("cases", || accept(cargo(["test", "--quiet", "--test", "conformance", "cases::"]))),
    ("scenarios", || accept(checks::scenarios("command")?)),
    ("surface", || {
        surface::write().and_then(|()| accept(cargo(["test", "--quiet", "--bin", "planward", "surface"])))
    }),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(JOBS, names)
}

fn accept(mut tests: Command) -> Result<()> {
    tests.env("INSTA_UPDATE", "always").run()
}
