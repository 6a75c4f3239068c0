//! One file for each subcommand, or for a few that belong together: its arguments, its help and its `run`.

mod abandon;
mod add;
mod archive;
mod attempt;
mod cleanup;
mod completions;
mod config;
pub mod hook;
mod init;
mod inspect;
mod limits;
mod log;
mod pin;
mod record;
mod recover;
mod replan;
mod report;
mod run;
mod schedule;
mod start;
mod status;
mod target;
mod undo;
mod watch;

use planward_core::Result;

use crate::exit::Exit;
use crate::session::Session;

macro_rules! subcommands {
    ($($name:ident($arguments:ty),)*) => {
        #[derive(clap::Subcommand)]
        pub enum Subcommand {
            $($name($arguments),)*
        }

        impl Subcommand {
            pub fn run(self, session: &Session) -> Result<Exit> {
                match self {
                    $(Self::$name(arguments) => arguments.run(session),)*
                }
            }
        }
    };
}

// In the order of `--help`.
subcommands! {
    Status(status::Status),
    Init(init::Init),
    Inspect(inspect::Inspect),
    Add(add::Add),
    Start(start::Start),
    Run(run::Run),
    Send(run::Send),
    Report(report::Report),
    Attempt(attempt::Attempt),
    Task(record::Task),
    Phase(record::Phase),
    Retry(target::Retry),
    Skip(target::Skip),
    Rollback(target::Rollback),
    Replan(replan::Replan),
    Restart(replan::Restart),
    Resume(start::Resume),
    Abandon(abandon::Abandon),
    Archive(archive::Archive),
    Recover(recover::Recover),
    Undo(undo::Undo),
    Cleanup(cleanup::Cleanup),
    Pin(pin::Pin),
    Unpin(pin::Unpin),
    Pr(replan::Pr),
    Watch(watch::Watch),
    Hook(hook::Hook),
    Log(log::Log),
    Config(config::Config),
    Schedule(schedule::Schedule),
    Completions(completions::Completions),
}
