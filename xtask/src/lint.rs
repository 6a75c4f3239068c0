//! Formatting, lints and the core's layers.

use anyhow::Result;

use crate::bindings::checks;
use crate::layers;
use crate::shell::{Run, cargo};
use crate::suite::{self, Job};

const CHECKS: &[Job] = &[
    ("rustfmt", || cargo(["fmt", "--all", "--check"]).run()),
    ("layers", layers::check),
    ("clippy", || cargo(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]).run()),
    ("typescript", checks::lint_typescript),
    ("python", checks::lint_python),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(CHECKS, names)
}
