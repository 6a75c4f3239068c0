//! The command, as a user runs it, on real repositories.

mod harness;

mod cleanup;
mod crashes;
mod git_safety;
mod hook;
mod identity;
mod lifecycle;
mod mail;
mod notices;
mod output;
mod plan_files;
mod plugin;
mod prompts;
mod refusals;
mod remotes;
mod run;
mod schedule;
mod stored_formats;
mod undo;
mod usage;
mod watch;
