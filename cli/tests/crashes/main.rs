//! Stops each destructive command at every step, on real git, and checks that no work is lost.
//!
//! strace kills the command, or fails one system call with "no space left", at each point where it
//! starts git or changes a file. Git itself is stopped among the files of each checkout.
//! `cargo xtask e2e crashes` installs strace and Git LFS, and runs this.

#[path = "../cli/harness/mod.rs"]
mod harness;

mod commands;
mod faults;
mod inside_git;
mod lfs;
mod outcome;
