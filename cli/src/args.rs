//! The command line, apart from what each subcommand adds.

use std::ffi::OsString;
use std::iter;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, CommandFactory, FromArgMatches, Parser, ValueHint};
use planward_core::{Error, ErrorCode, Result, Timestamp};

use crate::commands::Subcommand;
use crate::commands::hook::Hook;
use crate::exit::Exit;

const GLOBAL_OPTIONS: &str = "Options for every command";
const BRANCHES: &str = "branches";
const SET: &str = "set";

const EXAMPLES: &str = "\
Examples:
  planward status                          List the plans here: every plan/* branch
  planward status --branches 'claude/*'    List other branches as plans
  planward task fail 2.1 --error 'TS2345'  Count a failed attempt
  planward abandon login --archive         Tag the branch, then delete it
  planward recover login                   Bring it back

Exit codes: 0 done, 1 refused or failed, 2 usage, 3 stuck and needs a person, 4 aborted, 130 interrupted";

/// Decides what happens to failed, stuck and abandoned coding-agent plans, and loses no work.
#[derive(Parser)]
#[command(name = "planward", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Subcommand,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = GLOBAL_OPTIONS)]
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

pub enum Parsed {
    Run(Box<Cli>),
    /// Help or the version.
    Help(String, Exit),
}

/// The whole grammar.
pub fn grammar() -> clap::Command {
    with_repeatable_options(Cli::command())
}

/// Of a global option, clap keeps only the values after the subcommand. So each level has its own.
fn with_repeatable_options(command: clap::Command) -> clap::Command {
    let options = [
        (BRANCHES, "PATTERN", "Treat the branches that match as plans, such as 'claude/*'; can be repeated"),
        (SET, "KEY=VALUE", "Override one of your own settings, such as email.to; can be repeated"),
    ];
    let options = options.map(|(name, value, help)| {
        Arg::new(name)
            .long(name)
            .value_name(value)
            .action(ArgAction::Append)
            .help(help)
            .help_heading(GLOBAL_OPTIONS)
    });
    command.args(options).mut_subcommands(with_repeatable_options)
}

fn at_every_level(matches: &ArgMatches, option: &str) -> Vec<String> {
    let levels = iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    levels.filter_map(|level| level.get_many(option)).flatten().cloned().collect()
}

pub fn parse(arguments: &[OsString]) -> Result<Parsed> {
    // The hook runs after each of an agent's calls, and building the grammar is much of its time.
    if arguments.get(1..).is_some_and(|rest| rest == ["hook"]) {
        let command = Subcommand::Hook(Hook {});
        return Ok(Parsed::Run(Box::new(Cli { command, global: Global::default() })));
    }
    let parsed = grammar().try_get_matches_from(arguments).and_then(|matches| {
        let mut cli = Cli::from_arg_matches(&matches)?;
        cli.global.branches = at_every_level(&matches, BRANCHES);
        cli.global.settings = at_every_level(&matches, SET);
        Ok(cli)
    });
    let error = match parsed {
        Ok(cli) => return Ok(Parsed::Run(Box::new(cli))),
        Err(error) => error,
    };
    let help = |exit| Ok(Parsed::Help(error.render().ansi().to_string(), exit));
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => help(Exit::Done),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand if asks_for_json(arguments) => {
            Err(Error::new(ErrorCode::Usage, "a subcommand is missing", "For the list, try '--help'."))
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => help(Exit::Usage),
        _ => Err(usage_error(&error.render().to_string())),
    }
}

/// Clap's text has the cause in its first paragraph, then its tips and the usage.
fn usage_error(text: &str) -> Error {
    let mut paragraphs = text.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let message = paragraphs.next().unwrap_or_default();
    let hints: Vec<String> = paragraphs
        .map(|hint| format!("{}.", hint.trim_start_matches("tip: ").trim_end_matches('.')))
        .collect();
    Error::new(ErrorCode::Usage, message.trim_start_matches("error: "), hints.join(" "))
}

/// For a command line that could not be parsed.
pub fn asks_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|argument| *argument != "--").any(|argument| argument == "--json")
}

pub fn time(text: &str) -> Result<Timestamp, String> {
    text.parse().map_err(|_| "write it as 2026-12-25, or with a zone as 2026-12-25T09:30:00Z".into())
}

/// A period such as `180days`, `180d`, `180` or `2weeks`, in days.
pub fn days(text: &str) -> Result<u32, String> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let days_in_unit = match unit.trim_start_matches([' ', '.']).to_lowercase().as_str() {
        "" if unit.is_empty() => Some(1),
        "d" | "day" | "days" => Some(1),
        "w" | "week" | "weeks" => Some(7),
        _ => None,
    };
    days_in_unit
        .and_then(|days| number.parse::<u32>().ok()?.checked_mul(days))
        .ok_or_else(|| "write a whole number of days or weeks, such as 180days".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_is_consistent() {
        grammar().debug_assert();
    }

    #[test]
    fn branch_patterns_add_up_across_levels() {
        let line = "planward --branches a/* task --branches b/* done 1 --branches c/*";
        let Ok(Parsed::Run(cli)) = parse(&line.split(' ').map(Into::into).collect::<Vec<_>>()) else {
            panic!()
        };
        assert_eq!(cli.global.branches, ["a/*", "b/*", "c/*"]);
    }

    #[test]
    fn periods_are_whole_days_or_weeks() {
        for (text, expected) in [("180days", 180), ("1 Day", 1), ("14.days", 14), ("90", 90), ("2w", 14)] {
            assert_eq!(days(text), Ok(expected), "{text}");
        }
        for text in ["", "days", "-1days", "1.5days", "3months", "4000000000w"] {
            assert!(days(text).is_err(), "{text}");
        }
    }
}
