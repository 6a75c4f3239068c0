//! The bindings' lints and tests.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{self, fresh_folder, npm_tool, python_tool};
use super::examples;
use crate::once::once;
use crate::shell::{Profile, Run, cargo, command, debug_program, root, target};
use crate::tools;

const LANGGRAPH_EXAMPLE: [&str; 2] = ["integrations/langgraph/graph.py", "integrations/langgraph/main.py"];

pub fn lint_typescript() -> Result<()> {
    npm_tool("tsc", ["--project", "bindings-typescript", "--noEmit"])?.run()?;
    npm_tool("biome", ["ci", "--error-on-warnings"])?.run()
}

pub fn lint_python() -> Result<()> {
    python_tool("ruff", ["format", "--check"])?.run()?;
    python_tool("ruff", ["check"])?.run()?;
    // The extras are checked where their frameworks are installed.
    let sources = ["--exclude", "/(adapters|temporal)/", "bindings-python/python"];
    python_tool("mypy", ["--strict"])?
        .args(sources)
        .arg("bindings-python/bench")
        .args(LANGGRAPH_EXAMPLE)
        .run()?;
    for platform in ["darwin", "win32"] {
        let mut mypy = python_tool("mypy", ["--strict", "--platform", platform, "--cache-dir"])?;
        mypy.arg(target().join("mypy").join(platform)).args(sources).run()?;
    }
    Ok(())
}

pub fn wasm() -> Result<()> {
    build::wasm()?;
    // Its dependencies are built in this profile already.
    cargo(["test", "--quiet", "--profile=dev", "--package", "planward-bindgen"]).run()?;
    command("node", ["bindings-typescript/test/module.js"]).run()?;
    javascript("wasm")
}

pub fn node() -> Result<()> {
    build::node(Profile::Debug)?;
    javascript("node")
}

fn javascript(package: &str) -> Result<()> {
    let files = ["calls", "conformance", "repository", "values"]
        .map(|name| format!("bindings-typescript/test/{name}.test.js"));
    let mut tests = command("node", ["--test", "--test-reporter=dot"]);
    tests.args(files).env("PLANWARD_PACKAGE", package).env("PLANWARD_SEQUENCES", sequences()?).run()?;

    let project = fresh_folder(target().join("doc-examples").join(package))?;
    examples::typescript(&root(), &project, link_package(&project, package)?)?;

    let mut bundles =
        command("node", ["--test", "--test-reporter=dot", "bindings-typescript/test/bundles.test.js"]);
    bundles.env("PLANWARD_ESBUILD", tools::npm("esbuild", &["esbuild@0.28.2"])?.join("esbuild"));
    bundles.env("PLANWARD_PACKAGE", package).env("PLANWARD_PROJECT", project).run()
}

/// Makes the package `node` or `wasm` look installed in `project`, and returns its name.
pub(crate) fn link_package(project: &Path, package: &str) -> Result<&'static str> {
    let name = if package == "wasm" { "planward-wasm" } else { "planward" };
    fs::create_dir(project.join("node_modules"))?;
    symlink(root().join(format!("bindings-{package}")), project.join("node_modules").join(name))?;
    Ok(name)
}

pub fn python() -> Result<()> {
    build::python(Profile::Debug)?;
    python_tool("pytest", ["--quiet", "bindings-python"])?.env("PLANWARD_SEQUENCES", sequences()?).run()?;
    let project = fresh_folder(target().join("doc-examples/python"))?;
    let python = python_tool("python", [""; 0])?;
    let mut pyright = command(tools::npm("pyright", &["pyright@1.1.414"])?.join("pyright"), ["--pythonpath"]);
    pyright.arg(python.get_program()).env("PYTHONPATH", root().join("bindings-python/python"));
    examples::python(&root(), &project, python)?;
    pyright.arg(project.join("example.py")).args(LANGGRAPH_EXAMPLE).run()
}

/// Random sequences of events with Rust's answers, recorded once for all bindings.
fn sequences() -> Result<PathBuf> {
    let path = target().join("sequences.jsonl");
    once("sequences", || {
        command(debug_program("planward-conformance")?, ["sequences", "10000"]).arg(&path).run()
    })?;
    Ok(path)
}

/// Every scenario through the command, both npm packages and Python.
pub fn drivers() -> Result<()> {
    build::wasm()?;
    build::node(Profile::Debug)?;
    build::python(Profile::Debug)?;
    // Scenarios change HOME, where version managers keep their interpreters.
    let node = command("node", ["--print", "process.execPath"]).read()?;
    let python = python_tool("python", [""; 0])?;
    let mut tests = scenarios("command,node,wasm,python")?;
    tests.env("PLANWARD_NODE", node).env("PLANWARD_PYTHON", python.get_program()).run()
}

pub fn scenarios(drivers: &str) -> Result<std::process::Command> {
    let mut tests = cargo(["test", "--quiet", "--test", "conformance", "--", "--ignored"]);
    tests.env("PLANWARD_COMMAND", crate::shell::planward(Profile::Debug)?).env("PLANWARD_DRIVERS", drivers);
    Ok(tests)
}

pub fn browser() -> Result<()> {
    build::wasm()?;
    command("node", ["bindings-typescript/test/browser.js"]).arg(chromium()?).run()
}

/// The Chromium on PATH, or else Debian's, installed now.
pub fn chromium() -> Result<String> {
    let find = || command("sh", ["-c", "command -v chromium || command -v google-chrome"]).read();
    once("chromium", || {
        if find().is_ok() {
            return Ok(());
        }
        command("apt-get", ["update", "--quiet"]).run()?;
        command("apt-get", ["install", "--quiet", "--yes", "--no-install-recommends", "chromium"]).run()
    })?;
    find()
}
