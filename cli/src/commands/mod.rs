//! One file for each subcommand, or for a few that belong together: its arguments, its help and its `run`.

mod abandon;
mod add;
mod archive;
pub mod args;
mod attempt;
mod cleanup;
mod completions;
mod config;
mod hook;
mod init;
mod inspect;
mod limits;
mod log;
mod mcp;
mod pin;
mod record;
mod recover;
mod replan;
mod report;
mod run;
mod schedule;
mod start;
mod status;
mod supervise;
mod target;
mod undo;
mod values;
mod watch;

use planward_core::Result;

use crate::exit::Exit;
use crate::session::Session;

macro_rules! subcommands {
    ($($job:literal { $($name:ident($arguments:ty),)* })*) => {
        #[derive(clap::Subcommand)]
        pub enum Subcommand {
            $($($name($arguments),)*)*
        }

        /// The headings of `--help`, each with how many of the subcommands it has, in their order.
        pub const JOBS: &[(&str, usize)] = &[$(($job, [$(stringify!($name)),*].len())),*];

        impl Subcommand {
            pub fn run(self, session: &Session) -> Result<Exit> {
                match self {
                    $($(Self::$name(arguments) => arguments.run(session),)*)*
                }
            }
        }
    };
}

subcommands! {
    "Run a plan" {
        Run(run::Run),
        Send(run::Send),
        Resume(start::Resume),
    }
    "See what happened" {
        Status(status::Status),
        Report(report::Report),
        Attempt(attempt::Attempt),
        Log(log::Log),
    }
    "Go on after a failure" {
        Retry(target::Retry),
        Skip(target::Skip),
        Rollback(target::Rollback),
        Replan(replan::Replan),
        Restart(replan::Restart),
    }
    "Put plans away and bring them back" {
        Cleanup(cleanup::Cleanup),
        Archive(archive::Archive),
        Abandon(abandon::Abandon),
        Recover(recover::Recover),
        Undo(undo::Undo),
        Pin(pin::Pin),
        Unpin(pin::Unpin),
    }
    "Track a plan that you drive yourself" {
        Inspect(inspect::Inspect),
        Add(add::Add),
        Start(start::Start),
        Task(record::Task),
        Phase(record::Phase),
        Pr(replan::Pr),
    }
    "Connect an agent" {
        Mcp(mcp::Mcp),
        Hook(hook::Hook),
        Watch(watch::Watch),
    }
    "Set up" {
        Init(init::Init),
        Config(config::Config),
        Schedule(schedule::Schedule),
        Completions(completions::Completions),
    }
}
