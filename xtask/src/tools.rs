//! Programs that tests need, installed under `target/tools`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::once::once;
use crate::shell::{Run, command, target};

/// Installs conda-forge packages, given as `name=version`, in a folder of their own, unless that was
/// done before. Returns the folder that holds their programs.
pub fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    // Two installs at once would compete for micromamba's one cache.
    static CACHE: Mutex<()> = Mutex::new(());
    let prefix = install(name, packages, |prefix| {
        let _cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        command("micromamba", ["create", "--yes", "--quiet", "--override-channels", "-c", "conda-forge"])
            .arg("--prefix")
            .arg(prefix)
            .args(packages)
            .run()
            .with_context(|| format!("cannot install {name} from conda-forge, which takes micromamba"))
    })?;
    Ok(prefix.join("bin"))
}

/// Another compiler, if the usual one lacks the target and cannot get it.
pub fn rustc_for(triple: &str) -> Result<Option<PathBuf>> {
    let (libraries, name) = (
        command("rustc", ["--print", "target-libdir", "--target", triple]).read()?,
        format!("rust-{triple}"),
    );
    let fell_back_before = target().join("tools").join(&name).exists();
    let add_target = || command("rustup", ["target", "add", triple]).run().is_ok();
    if Path::new(&libraries).exists() || (!fell_back_before && add_target()) {
        return Ok(None);
    }
    let programs = conda(&name, &["rust=1.96.0", &format!("rust-std-{triple}=1.96.0")]);
    Ok(Some(programs.with_context(|| format!("rustup could not add {triple} either"))?.join("rustc")))
}

/// Like [`conda`], for npm packages, given as `name@version`.
pub fn npm(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = install(name, packages, |prefix| {
        fs::create_dir_all(prefix)?;
        let options = ["install", "--no-audit", "--no-fund", "--no-package-lock", "--prefix"];
        command("npm", options).arg(prefix).args(packages).run()
    })?;
    Ok(prefix.join("node_modules/.bin"))
}

fn install(name: &str, packages: &[&str], into: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let prefix = target().join("tools").join(name);
    // Written last, so that an interrupted install is done again.
    let receipt = prefix.join("installed.txt");
    let wanted = packages.join("\n");
    once(&prefix.to_string_lossy(), || {
        if fs::read_to_string(&receipt).ok().as_ref() != Some(&wanted) {
            if prefix.exists() {
                fs::remove_dir_all(&prefix)?;
            }
            into(&prefix)?;
            fs::write(&receipt, wanted)?;
        }
        Ok(())
    })?;
    Ok(prefix)
}
