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

/// The corpus of real plan files, or a note that the test was skipped without it.
pub fn corpus() -> Option<PathBuf> {
    let corpus = std::env::var_os("PLANWARD_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        // Not `eprintln!`, which the test runner hides.
        std::io::Write::write_all(&mut std::io::stderr(), b"skipped: PLANWARD_CORPUS is not set\n").unwrap();
    }
    corpus
}
