//! Programs that tests need, installed under `target/tools`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{Run, command, target};

/// Installs conda-forge packages, given as `name=version`, in a folder of their own, unless that was
/// done before. Returns the folder that holds their programs.
pub fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = target().join("tools").join(name);
    // Written last, so that an interrupted install is done again.
    let receipt = prefix.join("installed.txt");
    let wanted = packages.join("\n");
    if fs::read_to_string(&receipt).ok().as_ref() != Some(&wanted) {
        if prefix.exists() {
            fs::remove_dir_all(&prefix)?;
        }
        command("micromamba", ["create", "--yes", "--quiet", "--override-channels", "-c", "conda-forge"])
            .arg("--prefix")
            .arg(&prefix)
            .args(packages)
            .run()
            .with_context(|| format!("cannot install {name} from conda-forge, which takes micromamba"))?;
        fs::write(&receipt, wanted)?;
    }
    Ok(prefix.join("bin"))
}
