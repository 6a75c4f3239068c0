//! The module for browsers, which cannot run git and so need none of the repository commands.

mod bridge;
mod event;

use planward_core::Bridge;

const CALL: fn(&mut Bridge, &str, &str) -> String = Bridge::call_level_one;
