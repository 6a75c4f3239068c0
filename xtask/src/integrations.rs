//! Checking, testing and packaging the VS Code extension and the examples.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use crate::bindings::{build, checks};
use crate::shell::{Profile, Run, command, planward, root, target};
use crate::tools;

pub fn lint_typescript() -> Result<()> {
    for (folder, package) in [("vscode", "bindings-wasm/dist"), ("relay", "bindings-node/dist")] {
        // The package's types alone, which take no Rust build.
        let declare = ["--project", "bindings-typescript", "--emitDeclarationOnly", "--outDir", package];
        build::npm_tool("tsc", declare)?.run()?;
        npm(folder, &["exec", "--", "tsc", "--noEmit"])?.run()?;
    }
    Ok(())
}

pub fn relay() -> Result<()> {
    build::node(Profile::Debug)?;
    npm("relay", &["run", "build"])?.run()?;
    npm("relay", &["test"])?.run()
}

pub fn langgraph() -> Result<()> {
    build::python(Profile::Debug)?;
    build::python_tool("pytest", ["--quiet", "integrations/langgraph"])?.run()
}

/// Writes the extension to `target/dist`, and returns its path.
pub fn vsix() -> Result<PathBuf> {
    build::wasm()?;
    let folder = target().join("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(concat!("planward-", env!("CARGO_PKG_VERSION"), ".vsix"));
    npm("vscode", &["run", "package", "--", "--out"])?.arg(&path).run()?;
    Ok(path)
}

/// The packaged extension in code-server, driven through Chromium.
pub fn vscode() -> Result<()> {
    let programs = tools::conda("code-server", &["code-server=4.114.0"])?;
    // code-server starts with the first `node` on PATH, and needs its own.
    let usual = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([programs.clone()].into_iter().chain(env::split_paths(&usual)))?;
    let screenshots = build::fresh_folder(target().join("vscode"))?;
    command("node", ["--test", "--test-reporter=spec", "integrations/vscode/test/extension.test.js"])
        .env("PATH", path)
        .env("PLANWARD_CODE_SERVER", programs.join("code-server"))
        .env("PLANWARD_CHROMIUM", checks::chromium()?)
        .env("PLANWARD_COMMAND", planward(Profile::Debug)?)
        .env("PLANWARD_VSIX", vsix()?)
        .env("PLANWARD_SCREENSHOTS", screenshots)
        .run()
}

/// npm in one integration's folder, with its dependencies installed.
fn npm(name: &str, arguments: &[&str]) -> Result<Command> {
    let folder = root().join("integrations").join(name);
    build::npm_install(&folder)?;
    let mut npm = command("npm", arguments);
    npm.current_dir(folder);
    Ok(npm)
}
