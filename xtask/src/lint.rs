//! Formatting, lints, the core's layers and the libraries' public surfaces.

use anyhow::Result;

use crate::bindings::checks;
use crate::shell::{Run, cargo, command};
use crate::suite::{self, Job};
use crate::{integrations, layers, surface, tools};

const CHECKS: &[Job] = &[
    ("rustfmt", || cargo(["fmt", "--all", "--check"]).run()),
    ("layers", layers::check),
    ("clippy", clippy),
    ("typescript", checks::lint_typescript),
    ("integrations", integrations::lint_typescript),
    ("python", checks::lint_python),
    ("surface", surface::check),
    ("workflows", workflows),
];

const OVERLAPPING: &[&str] = &["clippy", "python", "integrations", "typescript", "workflows"];

pub fn run(names: &[String]) -> Result<()> {
    suite::run_overlapping(CHECKS, OVERLAPPING, names)
}

fn clippy() -> Result<()> {
    let everything = ["--workspace", "--all-targets", "--features=planward-fuzz/libfuzzer"];
    cargo(["clippy"]).args(everything).args(["--", "-D", "warnings"]).run()
}

fn workflows() -> Result<()> {
    command(tools::conda("actionlint", &["actionlint=1.7"])?.join("actionlint"), ["-oneline"]).run()
}
