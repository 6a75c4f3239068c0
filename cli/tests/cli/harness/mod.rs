//! Scratch repositories, and the command run in them with a cleared environment and a fixed clock.

#![allow(dead_code, unused_imports, reason = "a toolbox: which tools are used varies with the tests")]

mod output;
mod repo;
mod server;
mod terminal;

use std::path::PathBuf;

pub use output::{Ran, run};
pub use repo::{NOW, PLAN, Repo, days_ago};
pub use server::{Received, Server};
pub use terminal::Terminal;

/// The folder of real plan files. A test that needs it is ignored, and has `corpus` in its name.
pub fn corpus() -> PathBuf {
    std::env::var_os("PLANWARD_CORPUS").expect("PLANWARD_CORPUS is not set").into()
}
