//! Formatting, lints and the core's layers.

use anyhow::Result;

use crate::layers;
use crate::shell::{Run, cargo};
use crate::suite::{self, Job};

const CHECKS: &[Job] = &[
    ("rustfmt", || cargo(["fmt", "--all", "--check"]).run()),
    ("layers", layers::check),
    ("clippy", || cargo(["clippy", "--workspace", "--all-targets", "--", "-D", "warnings"]).run()),
];

pub fn run(names: &[String]) -> Result<()> {
    suite::run(CHECKS, names)
}
