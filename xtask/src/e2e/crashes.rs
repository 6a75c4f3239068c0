//! Each destructive command, stopped at every step by strace.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::tools;

pub fn run() -> Result<()> {
    let strace = tools::conda("strace", &["strace=6.19"])?.join("strace");
    // Naming no package keeps the features of `cargo xtask test`, so that nothing is built twice.
    cargo(["test", "--test", "crashes"]).env("PLANWARD_TEST_STRACE", strace).run()
}
