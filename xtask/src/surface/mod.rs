//! Snapshots of the libraries' public surfaces, so that no promise changes unseen.
//!
//! They leave out the bindings' generated files, which are checked in and are their own snapshots.

mod rust;

use std::fs;

use anyhow::{Result, ensure};

use crate::bindings::build::npm_tool;
use crate::shell::{Run, command, root, target};

const FOLDER: &str = "conformance/surface";
/// What the entries export, and the types that those refer to.
const DECLARATIONS: [&str; 7] =
    ["index", "node", "ai-sdk", "error", "bridge", "driver/repository", "driver/loop"];

pub fn check() -> Result<()> {
    for (name, text) in surfaces()? {
        let snapshot = fs::read_to_string(root().join(FOLDER).join(name)).unwrap_or_default();
        let only_in = |one: &str, other: &str, sign: char| -> String {
            let lines = one.lines().filter(|line| other.lines().all(|known| known != *line));
            lines.map(|line| format!("{sign} {line}\n")).collect()
        };
        ensure!(
            text == snapshot,
            "{FOLDER}/{name} has changed. If that is meant, run `cargo xtask generate surface`.\n{}{}",
            only_in(&snapshot, &text, '-'),
            only_in(&text, &snapshot, '+'),
        );
    }
    Ok(())
}

pub fn write() -> Result<()> {
    surfaces()?.into_iter().try_for_each(|(name, text)| Ok(fs::write(root().join(FOLDER).join(name), text)?))
}

fn surfaces() -> Result<[(&'static str, String); 3]> {
    let python = command("python3", ["bindings-python/tests/surface.py"]).read()? + "\n";
    Ok([("rust.txt", rust::surface()?), ("typescript.txt", typescript()?), ("python.txt", python)])
}

fn typescript() -> Result<String> {
    let mut text = String::new();
    for manifest in ["package.json", "bindings-node/package.json", "bindings-wasm/package.json"] {
        let package: serde_json::Value = fs::read_to_string(root().join(manifest))?.parse()?;
        text += &format!("// {manifest}\n{}\n\n", package["exports"]);
    }
    for entry in ["node/index.js", "wasm/node.js", "wasm/web.js", "wasm/manual.js", "wasm/manual.d.ts"] {
        let source = fs::read_to_string(root().join(format!("bindings-{entry}")))?;
        let exports: Vec<&str> = source.lines().filter(|line| line.starts_with("export ")).collect();
        text += &format!("// bindings-{entry}\n{}\n\n", exports.join("\n"));
    }
    let folder = target().join("declarations");
    let options =
        ["--project", "bindings-typescript", "--emitDeclarationOnly", "--removeComments", "--outDir"];
    npm_tool("tsc", options)?.arg(&folder).run()?;
    for name in DECLARATIONS {
        text +=
            &format!("// dist/{name}.d.ts\n{}\n", fs::read_to_string(folder.join(format!("{name}.d.ts")))?);
    }
    Ok(text.trim_end().to_owned() + "\n")
}
