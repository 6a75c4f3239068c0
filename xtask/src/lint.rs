//! Formatting, lints, the layers, other systems' builds and the libraries' public surfaces.

use anyhow::Result;

use crate::bindings::checks;
use crate::shell::{Run, cargo, command};
use crate::suite::{self, Job};
use crate::{integrations, layers, surface, tools};

const CHECKS: &[Job] = &[
    ("rustfmt", || cargo(["fmt", "--all", "--check"]).run()),
    ("layers", layers::check),
    ("clippy", clippy),
    ("targets", targets),
    ("typescript", checks::lint_typescript),
    ("integrations", integrations::lint_typescript),
    ("python", checks::lint_python),
    ("surface", surface::check),
    ("workflows", workflows),
];

const OVERLAPPING: &[&str] = &["clippy", "python", "integrations", "typescript", "workflows"];

pub fn run(names: &[String]) -> Result<()> {
    suite::run_overlapping(CHECKS, OVERLAPPING, names)
}

fn clippy() -> Result<()> {
    let everything = ["--workspace", "--all-targets", "--features=planward-fuzz/libfuzzer"];
    cargo(["clippy"]).args(everything).args(["--", "-D", "warnings"]).run()
}

/// The command, for the systems that no test here can run it on.
fn targets() -> Result<()> {
    for system in ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let mut check =
            cargo(["check", "--package", "planward", "--no-default-features", "--target", system]);
        // With a target, these flags are not for the macros, which are thus built only once.
        check.env("RUSTFLAGS", "-Dwarnings").envs(tools::rustc_for(system)?.map(|rustc| ("RUSTC", rustc)));
        check.run()?;
    }
    Ok(())
}

fn workflows() -> Result<()> {
    command(tools::conda("actionlint", &["actionlint=1.7"])?.join("actionlint"), ["-oneline"]).run()
}
