//! The options that every subcommand takes.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use planward_core::Timestamp;

use crate::host::Options;

pub const HEADING: &str = "Options for every command";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = HEADING)]
pub struct Global {
    /// Run as if started in this folder
    #[arg(short = 'C', global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// The plan to act on [default: $PLANWARD_PLAN, else the current branch's]
    #[arg(long, global = true, value_name = "NAME")]
    pub plan: Option<String>,
    #[arg(skip)]
    pub branches: Vec<String>,
    #[arg(skip)]
    pub settings: Vec<String>,
    /// Print one JSON document, for an error too, and never prompt
    #[arg(long, global = true)]
    pub json: bool,
    /// Show what would be done, and change nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
    /// Act at this date or RFC 3339 time; a future one only where nothing is written
    #[arg(long, global = true, value_name = "TIME", value_parser = time)]
    pub now: Option<Timestamp>,
    /// Detach a worktree that has the branch checked out, and leave its files
    #[arg(long, global = true)]
    pub detach: bool,
    /// Neither read nor change the remote
    #[arg(long, global = true)]
    pub local: bool,
}

impl Global {
    pub fn options(&self) -> Options {
        let Self { dir, branches, settings, now, dry_run, detach, local, .. } = self.clone();
        Options { dir, branches, settings, now, dry_run, detach, local, ..Options::default() }
    }
}

pub fn time(text: &str) -> Result<Timestamp, String> {
    text.parse().map_err(|_| "write it as 2026-12-25, or with a zone as 2026-12-25T09:30:00Z".into())
}
