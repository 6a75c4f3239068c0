//! Type-checks and runs the code on the bindings' pages of the manual. A page's blocks make one program.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::build::{npm_tool, python_tool};
use crate::shell::{Run, command, root};

const REPOSITORY: &str = "git init --quiet --initial-branch=main
    git config user.name Ada
    git config user.email ada@example.com
    git commit --quiet --allow-empty --message=Start
    git branch plan/login";

/// `project` is a folder that has the package `name` installed. The examples of `node.md` run on both packages.
pub(crate) fn typescript(checkout: &Path, project: &Path, name: &str) -> Result<()> {
    let mut programs =
        vec![("node", code(checkout, "node.md", "ts")?.replace("\"planward\"", &format!("{name:?}")))];
    if name == "planward-wasm" {
        programs.push(("wasm", code(checkout, "wasm.md", "ts")?));
    }
    // Without a package of its own, `planward` would name the package that the folder is in.
    let manifest = project.join("package.json");
    if !manifest.exists() {
        fs::write(manifest, "{}")?;
    }
    for (page, program) in programs {
        let source = project.join(format!("{page}.mts"));
        fs::write(&source, program)?;
        let options =
            ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node", "--typeRoots"];
        npm_tool("tsc", options)?.args([&root().join("node_modules/@types"), &source]).run()?;
        in_repository(command("node", [source.with_extension("mjs")]), &project.join(page))?;
    }
    Ok(())
}

pub(crate) fn python(checkout: &Path, project: &Path, mut python: Command) -> Result<()> {
    let source = project.join("example.py");
    fs::write(&source, code(checkout, "python.md", "python")?)?;
    python_tool("mypy", ["--strict", "--cache-dir"])?.args([&project.join("mypy-cache"), &source]).run()?;
    python.arg(source);
    in_repository(python, &project.join("repository"))
}

fn in_repository(mut program: Command, folder: &Path) -> Result<()> {
    fs::create_dir(folder)?;
    command("sh", ["-ec", REPOSITORY]).current_dir(folder).run()?;
    program.current_dir(folder).run()
}

fn code(checkout: &Path, page: &str, language: &str) -> Result<String> {
    let text = fs::read_to_string(checkout.join("docs").join(page))?;
    let fence = format!("```{language}\n");
    let code: String = text.split(&fence).skip(1).filter_map(|rest| rest.split("```").next()).collect();
    ensure!(!code.is_empty(), "docs/{page} has no example");
    Ok(code)
}
