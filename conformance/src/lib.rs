//! Generates the bindings' types from the core's, and records the answers that they must all give.

pub mod cases;
pub mod generate;
pub mod interface;
pub mod pretty;
pub mod scenarios;
pub mod sequences;
pub mod transcript;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

/// The workspace's folder.
pub fn root() -> PathBuf {
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).parent().map(Path::to_owned).unwrap_or_default()
}

/// Every JSON file in a folder of `conformance/`, with its stem, by name.
pub fn read_folder<T: DeserializeOwned>(folder: &str) -> Result<Vec<(String, T)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join("conformance").join(folder))? {
        let path = entry?.path();
        let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
        if let Some(name) = name {
            let parsed = serde_json::from_str(&fs::read_to_string(&path)?);
            files.push((name.to_owned(), parsed.with_context(|| path.display().to_string())?));
        }
    }
    files.sort_by(|first, second| first.0.cmp(&second.0));
    Ok(files)
}
