//! Checks that each module of the core, and of the command, imports only from the rows below its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::root;

type Rows = &'static [&'static [&'static str]];

const CORE: Rows = &[
    &["api"],
    &["ops"],
    &["git", "store"],
    &["rules", "host"],
    &["formats", "notices"],
    &["model"],
    &["from_json", "order", "table"],
];

/// The last two rows are the lower floor. All that prints is above them.
const COMMAND: Rows = &[
    &["surface"],
    &["commands"],
    &["mcp", "screen"],
    &["session"],
    &["console"],
    &["render"],
    &["exit", "global", "terminal"],
    &["host"],
    &["os"],
];

pub fn check() -> Result<()> {
    let mut faults = Vec::new();
    for (folder, crate_root, rows) in [("core/src", "lib.rs", CORE), ("cli/src", "main.rs", COMMAND)] {
        let source = root().join(folder);
        for file in rust_files(&source)? {
            let path = file.strip_prefix(&source)?;
            if path != Path::new(crate_root) {
                faults.extend(faults_in(rows, path, &fs::read_to_string(&file)?));
            }
        }
    }
    ensure!(faults.is_empty(), "imports that break the layers:\n{}", faults.join("\n"));
    Ok(())
}

pub(crate) fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// What is wrong with one file, whose path is given from its crate's `src`.
fn faults_in(rows: Rows, path: &Path, source: &str) -> Vec<String> {
    let stem = path.with_extension("");
    let modules: Vec<_> =
        stem.iter().filter_map(|part| part.to_str()).filter(|part| *part != "mod").collect();
    let own = modules[0];
    let row_of = |module: &str| rows.iter().position(|row| row.contains(&module));
    let Some(own_row) = row_of(own) else {
        return vec![format!("{}: `{own}` is in no row", path.display())];
    };
    // Tests may import anything. They come last in a file, so all from there on is left out.
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or(source);
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let up_to_root = "super::".repeat(modules.len());
    ["crate::", &up_to_root]
        .into_iter()
        .flat_map(|root| code.split(root).skip(1))
        .flat_map(first_segments)
        .filter(|name| *name != own && row_of(name).is_none_or(|row| row <= own_row))
        .map(|name| format!("{}: `{own}` imports `crate::{name}`", path.display()))
        .collect()
}

/// The first segment of each path in `a::b` or `{a::{b, c}, d}`.
fn first_segments(paths: &str) -> Vec<&str> {
    let Some(group) = paths.strip_prefix('{') else {
        return vec![first_word(paths)];
    };
    let mut segments = vec![first_word(group)];
    let mut depth = 0;
    for (at, character) in group.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' => depth -= 1,
            ',' if depth == 0 => segments.push(first_word(&group[at + 1..])),
            _ => {}
        }
    }
    segments.retain(|segment| !segment.is_empty());
    segments
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && !"_*".contains(c)).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(path: &str, source: &str) -> Vec<String> {
        faults_in(CORE, Path::new(path), source)
    }

    #[test]
    fn imports_from_below_pass() {
        let source = "//! See [`crate::api`].\nuse crate::{model::{Plan, Task}, notices,};\nuse super::idle;";
        assert_eq!(faults("rules/tasks.rs", source), [""; 0]);
    }

    #[test]
    fn imports_from_above_or_beside_fail() {
        assert_eq!(
            faults("model/plan.rs", "use crate::ops::x;"),
            ["model/plan.rs: `model` imports `crate::ops`"]
        );
        for source in [
            "use crate::host::Host;",
            "use crate::{\n    model::{A, B},\n    git::refs,\n};",
            "fn f() { crate::store::load() }",
            "use super::super::ops;",
            "use crate::Operation;",
            "use crate::*;",
        ] {
            assert_eq!(faults("rules/idle.rs", source).len(), 1, "{source}");
        }
        assert_eq!(faults("rules/mod.rs", "use super::api;").len(), 1);
    }

    #[test]
    fn a_module_in_no_row_fails() {
        assert_eq!(faults("util.rs", ""), ["util.rs: `util` is in no row"]);
    }
}
