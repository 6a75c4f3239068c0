//! The examples of the first release, unchanged, on today's packages.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::bindings::build::{self, fresh_folder, npm_tool, python_tool};
use crate::bindings::{checks, examples};
use crate::shell::{Profile, Run, command, root, target};

const COMMIT: &str = "8b8709c016618dbb66dfe3eecaa5298c63871a48";
const GRAPH_TESTS: &str = "integrations/langgraph/test_graph.py";
const RELAY_TESTS: &str = "integrations/relay/test/relay.test.js";

/// What the examples' tests expected, and what they get now by design.
const NEW_EXPECTATIONS: &[(&str, &str, &str)] = &[
    // A run without git offers no rollback.
    (GRAPH_TESTS, r#"["R", "S", "B", "P", "A"]"#, r#"["R", "S", "A"]"#),
    (RELAY_TESTS, "Reply R.*S.*B.*P.* or A", "Reply R.*S.* or A"),
    // Messages name `abort`. The tests still reply `cancel`.
    (RELAY_TESTS, "Reply 'cancel' to stop", "Reply 'abort' to end"),
    (RELAY_TESTS, "Reply fresh.* or stop", "Reply fresh.* or abort"),
];

pub fn examples() -> Result<()> {
    build::python(Profile::Debug)?;
    build::node(Profile::Debug)?;
    build::wasm()?;
    let release = checkout("examples", &["docs", "integrations/langgraph", "integrations/relay"])?;
    for (file, old, new) in NEW_EXPECTATIONS {
        let tests = fs::read_to_string(release.join(file))?;
        ensure!(tests.contains(old), "{file} does not expect {old}");
        fs::write(release.join(file), tests.replace(old, new))?;
    }

    examples::python(&release, &fresh_folder(release.join("python"))?, python_tool("python", [""; 0])?)?;
    python_tool("pytest", ["--quiet"])?.arg(release.join(GRAPH_TESTS)).run()?;
    for package in ["node", "wasm"] {
        let project = fresh_folder(release.join(package))?;
        examples::typescript(&release, &project, checks::link_package(&project, package)?)?;
    }
    relay(&release)
}

fn relay(release: &Path) -> Result<()> {
    let project = release.join("integrations/relay");
    checks::link_package(&project, "node")?;
    let mut compile = npm_tool("tsc", ["--typeRoots"])?;
    compile.arg(root().join("node_modules/@types")).arg("--project").arg(project).run()?;
    command("node", ["--test", "--test-reporter=dot"]).arg(release.join(RELAY_TESTS)).run()
}

/// Puts the release's `paths`, or with none all its files, in a folder of their own.
pub fn checkout(name: &str, paths: &[&str]) -> Result<PathBuf> {
    let folder = fresh_folder(target().join("released").join(name))?;
    let archive = folder.with_extension("tar");
    let mut pack = command("git", ["archive", "--output"]);
    let packed = pack.arg(&archive).arg(COMMIT).args(paths).run();
    packed.context("the release is not in this clone; try `git fetch --unshallow`")?;
    command("tar", ["-xf"]).arg(archive).current_dir(&folder).run()?;
    Ok(folder)
}
