//! The command, as a user runs it, on real repositories.

mod harness;

mod cleanup;
mod crashes;
mod first_answer;
mod git_answers;
mod git_safety;
mod half_done;
mod history;
mod hook;
mod identity;
mod layouts;
mod lifecycle;
mod locks;
mod log;
mod mail;
mod mcp;
mod notices;
mod output;
mod patterns;
mod plan_files;
mod plan_meanings;
mod plugin;
mod prompts;
mod reference;
mod refusals;
mod remotes;
mod run;
mod saved_work;
mod schedule;
mod stored_formats;
mod undo;
mod usage;
mod walkthrough;
mod watch;
mod worktrees;
