//! A temporary folder with a repository in it, and a shell whose clock and settings are fixed.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use planward_core::Timestamp;
use tempfile::TempDir;

use crate::root;

pub(super) struct Sandbox {
    _guard: TempDir,
    path: PathBuf,
    pub now: Timestamp,
}

impl Sandbox {
    pub(super) fn new(now: Timestamp) -> Result<Self> {
        let guard = TempDir::new()?;
        let sandbox = Self { path: guard.path().canonicalize()?, _guard: guard, now };
        sandbox.shell(".", "set_up")?;
        Ok(sandbox)
    }

    /// Runs a script after `prelude.sh`, and returns what it printed, with `$HOME` for the folder.
    pub(super) fn shell(&self, folder: &str, script: &str) -> Result<String> {
        if script.is_empty() {
            return Ok(String::new());
        }
        let is_inherited = |name: &str| !name.starts_with("GIT_") && !name.starts_with("XDG_");
        let date = format!("@{} +0000", self.now.unix_millis() / 1000);
        let output = Command::new("sh")
            .args(["-ec", &format!("{}\n{script}", include_str!("prelude.sh"))])
            .current_dir(self.path.join(folder))
            .env_clear()
            .envs(std::env::vars().filter(|(name, _)| is_inherited(name)))
            .envs([("HOME", &self.path), ("GIT_CEILING_DIRECTORIES", &self.path), ("WORKSPACE", &root())])
            .envs([("GIT_AUTHOR_DATE", &date), ("GIT_COMMITTER_DATE", &date)])
            .envs([("GIT_CONFIG_NOSYSTEM", "1"), ("LC_ALL", "C"), ("PLANWARD_ACTOR", "ada")])
            .stdin(Stdio::null())
            .output()?;
        ensure!(output.status.success(), "`{script}` failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8_lossy(&output.stdout).replace(&*self.path.to_string_lossy(), "$HOME"))
    }
}
