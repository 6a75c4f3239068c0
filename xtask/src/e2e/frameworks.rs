//! The guard's adapters, in the real frameworks with their fake models; and `planward mcp`, with the official client.

use anyhow::Result;

use crate::bindings::build::{self, fresh_folder};
use crate::shell::{Profile, Run, command, planward, root, target};

const FOLDER: &str = "integrations/frameworks";

pub fn run() -> Result<()> {
    python()?;
    typescript()
}

fn python() -> Result<()> {
    build::python(Profile::Debug)?;
    let tool = |name| build::tool_of("frameworks", &format!("{FOLDER}/requirements.txt"), name, [""; 0]);
    tool("mypy")?.args(["--strict", "bindings-python/python/planward/adapters"]).run()?;

    // The Claude Agent SDK starts a real agent, which must find no account and reach no network.
    let (pytest, home) = (tool("pytest")?, fresh_folder(target().join("frameworks-home"))?);
    let mut alone = command("unshare", ["--net", "--map-root-user"]);
    alone.arg(pytest.get_program()).args(["--quiet", FOLDER]).env_clear();
    alone.envs([("PATH", "/usr/local/bin:/usr/bin:/bin"), ("PLANWARD_ALONE", "1")]);
    alone.env("PLANWARD", planward(Profile::Debug)?);
    alone.env("HOME", home).env("PYTHONPATH", root().join("bindings-python/python")).run()
}

fn typescript() -> Result<()> {
    build::node(Profile::Debug)?;
    build::npm_install(&root().join(FOLDER))?;
    build::npm_tool("tsc", ["--project", FOLDER])?.run()?;
    command("node", ["--test", "--test-reporter=spec", &format!("{FOLDER}/ai-sdk.test.js")]).run()
}
