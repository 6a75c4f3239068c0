//! The real coding agents, against a scripted model.

use std::fs;
use std::os::unix::fs::MetadataExt;

use anyhow::Result;
use serde_json::json;

use crate::shell::{Run, cargo, target};
use crate::tools;

const AGENTS: &[&str] = &[
    "@anthropic-ai/claude-code@2.1.358",
    "@openai/codex@0.177.3",
    "@google/gemini-cli@0.72.0",
    "opencode-ai@1.19.5",
];

pub fn run() -> Result<()> {
    let agents = tools::npm("agents", AGENTS)?;
    // Codex's sandbox leaves the system's folder for temporary files open, so no home may lie there.
    let scratch = target().join("tmp/agents");
    fs::create_dir_all(&scratch)?;
    let mut runner = vec!["unshare", "--net"];
    runner.extend((scratch.metadata()?.uid() != 0).then_some("--map-root-user"));
    runner.extend(["sh", "-c", r#"PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@""#, "sh"]);
    cargo(["test", "--test", "agents", "--config"])
        .arg(format!("target.'cfg(all())'.runner = {}", json!(runner)))
        .env("PLANWARD_TEST_AGENTS", agents)
        .env("TMPDIR", scratch)
        // A real agent keeps a core busy, and the tests give it time limits.
        .env("RUST_TEST_THREADS", "2")
        .run()
}
