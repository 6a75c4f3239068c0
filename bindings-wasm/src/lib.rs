//! The whole core as a WebAssembly module.

mod bridge;
mod event;

use planward_core::Bridge;

const CALL: fn(&mut Bridge, &str, &str) -> String = Bridge::call;
