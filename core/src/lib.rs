//! Decides what happens to failed, stuck and abandoned coding-agent plans.
//!
//! The core takes facts and the time, and returns data. It has no clock, files, processes or
//! randomness, so every host gets the same answer.
//!
//! - Level 1 is policy, for a host with its own storage: [`Plan::apply`].
//! - Level 2 is whole repository commands, for a host that can run git: [`Operation`].

#![forbid(unsafe_code)]
// No input may make the core panic: in WebAssembly a panic poisons the module.
#![deny(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used
)]

// Each module imports only from the rows below its own; `cargo xtask lint` checks that.
mod api;

mod ops;

mod git;
mod store;

mod host;
mod rules;

mod formats;
mod notices;

mod model;

mod from_json;
mod order;
mod table;

pub use api::*;
