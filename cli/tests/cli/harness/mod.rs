//! Scratch repositories, and the command run in them with a cleared environment and a fixed clock.

#![allow(dead_code, unused_imports, reason = "a toolbox: which tools are used varies with the tests")]

mod output;
mod repo;
mod scratch;
mod server;
mod terminal;

use std::path::PathBuf;

pub use output::{Ran, run};
pub use repo::{NOW, PLAN, Repo, days_ago};
pub use server::{Received, Server};
pub use terminal::Terminal;

/// The subcommands that a page of help lists, under whatever headings.
pub fn subcommands(help: &str) -> Vec<&str> {
    let is_list = |section: &&str| {
        !["Usage:", "Arguments:", "Options", "Example"].iter().any(|other| section.starts_with(other))
    };
    let entries =
        help.split("\n\n").filter(is_list).flat_map(str::lines).filter(|line| line.starts_with("  "));
    entries.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect()
}

/// The folder of real plan files. A test that needs it is ignored, and has `corpus` in its name.
pub fn corpus() -> PathBuf {
    std::env::var_os("PLANWARD_CORPUS").expect("PLANWARD_CORPUS is not set").into()
}
