//! `planward.temporal`, with a real Temporal server and workers that have a clone each.

use std::process::Command;

use anyhow::Result;

use crate::bindings::build;
use crate::shell::{Profile, Run};
use crate::tools;

const FOLDER: &str = "integrations/temporal";
const BENCHMARK: &str = "integrations/temporal/bench.py";

pub fn run() -> Result<()> {
    build::python(Profile::Debug)?;
    tool("mypy")?.args(["--strict", "bindings-python/python/planward/temporal"]).run()?;
    // The benchmark uses the tests' fleet, which has no types.
    tool("mypy")?.args(["--strict", "--allow-untyped-calls", "--follow-imports=silent", BENCHMARK]).run()?;
    tool("pytest")?.args(["--quiet", "--durations=3", FOLDER]).run()
}

pub fn benchmark() -> Result<()> {
    build::python(Profile::Release)?;
    tool("python")?.arg(BENCHMARK).run()
}

fn tool(name: &str) -> Result<Command> {
    let server = tools::conda("temporal", &["temporalio-cli=1.7.0"])?.join("temporal");
    let mut tool = build::tool_of("temporal-sdk", &format!("{FOLDER}/requirements.txt"), name, [""; 0])?;
    tool.env("PLANWARD_TEMPORAL", server);
    Ok(tool)
}
