//! Plans and runs in the `jsonb` columns of a real Postgres.

use anyhow::Result;

use crate::bindings::build;
use crate::shell::{Profile, Run};
use crate::tools;

const FOLDER: &str = "integrations/postgres";

pub fn run() -> Result<()> {
    build::python(Profile::Debug)?;
    let programs = tools::conda("postgresql", &["postgresql=18"])?;
    let tool = |name| build::tool_of("postgres", &format!("{FOLDER}/requirements.txt"), name, [""; 0]);
    tool("mypy")?.args(["--strict", &format!("{FOLDER}/store.py")]).run()?;
    tool("pytest")?.args(["--quiet", FOLDER]).env("PLANWARD_POSTGRES", programs).run()
}
