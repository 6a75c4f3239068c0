//! The real Claude Code, Codex, Gemini CLI and opencode, against a model that plays scripted turns.
//!
//! `cargo xtask e2e agents` installs them, and runs this where there is no network but loopback.

#[path = "../cli/harness/mod.rs"]
mod harness;

mod model;
mod project;
mod wire;

mod limits;
mod mcp;
mod overnight;
mod work;
mod worktrees;
