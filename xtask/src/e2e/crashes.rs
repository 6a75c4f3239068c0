//! Each destructive command, stopped at every step by strace, and inside git. Also Git LFS.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::tools;

pub fn run() -> Result<()> {
    let strace = tools::conda("strace", &["strace=6.19"])?.join("strace");
    let lfs = tools::conda("git-lfs", &["git-lfs=3.7.1"])?.join("git-lfs");
    // Naming no package keeps the features of `cargo xtask test`, so that nothing is built twice.
    cargo(["test", "--test", "crashes"])
        .env("PLANWARD_TEST_STRACE", strace)
        .env("PLANWARD_TEST_LFS", lfs)
        .run()
}
