//! Running programs.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::log;

/// The workspace's folder.
pub fn root() -> PathBuf {
    // Cargo sets this on each run, so it stays right when a built tree is moved.
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    let mut root = PathBuf::from(manifest);
    root.pop();
    root
}

/// Where cargo builds, and where tasks keep what they install or generate.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A command that runs in the workspace's folder.
pub fn command(program: impl AsRef<OsStr>, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(root());
    command
}

/// The cargo that started this task.
pub fn cargo(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), arguments);
    // Build scripts watch these, so passing on xtask's own would rebuild them at every turn.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Which build of the command a task needs.
#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    /// Cargo's name for it, and its folder in `target`.
    pub(crate) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Debug => ("dev", "debug"),
            Self::Release => ("release", "release"),
        }
    }
}

/// Builds the `planward` command, and returns its path.
pub fn planward(profile: Profile) -> Result<PathBuf> {
    match profile {
        Profile::Debug => debug_program("planward"),
        Profile::Release => {
            cargo(["build", "--package", "planward", "--release"]).run()?;
            Ok(target().join("release/planward"))
        }
    }
}

/// Builds one of the workspace's programs for tests, and returns its path.
pub fn debug_program(name: &str) -> Result<PathBuf> {
    // Naming a test and no package keeps the features of `cargo test`, so that the core is not built again.
    cargo(["build", "--quiet", "--profile=test", "--bin", name, "--test", "conformance"]).run()?;
    Ok(target().join("debug").join(name))
}

/// Builds the Node and Python libraries for tests.
pub fn debug_bindings() -> Result<()> {
    // With the other packages and a test selected, the features are those of `cargo test`, and so is the core.
    let packages = ["--workspace", "--exclude=planward-wasm", "--exclude=planward-bindgen"];
    cargo(["build", "--profile=test", "--lib", "--test", "conformance"]).args(packages).run()
}

/// Running a command to its end, where any exit status but 0 is an error.
pub trait Run {
    /// Shows the command and lets it print.
    fn run(&mut self) -> Result<()>;
    /// Returns the command's standard output, without the final line break.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let line = describe(self);
        log::line(&format!("$ {line}"))?;
        self.stdout(log::stdio()?).stderr(log::stdio()?);
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let line = describe(self);
        let output = self.stderr(log::stdio()?).output().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(output.status.success(), "`{line}` failed ({})", output.status);
        Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
    }
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    words.join(" ")
}
