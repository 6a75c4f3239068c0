//! Fuzz targets for the core's parsers, which they reach through its public API.

mod agent;
mod bridge;
mod host;
mod plan_file;
mod repository;

// The simulation's model of a repository, which is quick enough to run commands on for every input.
#[path = "../../core/tests/simulation"]
#[allow(dead_code, reason = "only the simulation has people at work")]
mod model {
    pub mod disk;
    pub mod driver;
    pub mod files;
    pub mod git;
    pub mod merges;
    pub mod objects;
    pub mod remote;
    pub mod worktree;
    pub mod world;
}

// `repository` borrows the command's driver, which needs this and `host::nonce`.
#[path = "../../cli/src/os/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the command supervises agents")]
mod os;

use std::fs;

use model::{disk, git, objects, worktree, world};

type Check = Box<dyn Fn(&[u8]) + Send + Sync>;

pub struct Target {
    pub seeds: Vec<Vec<u8>>,
    /// Panics if the core mishandles the input.
    pub check: Check,
}

impl Target {
    pub fn named(name: &str) -> Self {
        match name {
            "agent" => agent::target(),
            "bridge" => bridge::target(),
            "plan-file" => plan_file::target(),
            "repository" => Self::repository(|_| true),
            _ => panic!("there is no target `{name}`"),
        }
    }

    /// The target `repository`, on only those files of `conformance/scenarios` that are `wanted`.
    pub fn repository(wanted: impl Fn(&str) -> bool) -> Self {
        repository::target(wanted)
    }
}

/// The contents of each file in one of the workspace's folders.
fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(planward_conformance::root().join(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect();
    files.sort();
    files
}
