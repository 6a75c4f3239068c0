//! The command, as a user runs it, on real repositories.

mod harness;

mod hook;
mod plan_files;
mod plugin;
mod usage;
mod watch;
