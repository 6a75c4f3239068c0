//! The command line, apart from what each subcommand adds.

use std::ffi::OsString;
use std::iter;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser};
use planward_core::{Error, ErrorCode, Result};

use super::hook::Hook;
use super::{JOBS, Subcommand};
use crate::exit::Exit;
use crate::global::{self, Global};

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

pub enum Parsed {
    Run(Box<Cli>),
    /// Help or the version.
    Help(String, Exit),
}

/// The whole grammar.
pub fn grammar() -> clap::Command {
    with_jobs(with_repeatable_options(Cli::command()))
}

/// Clap lists subcommands under one heading, so the first page of help has a list of its own.
fn with_jobs(command: clap::Command) -> clap::Command {
    let (heading, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut subcommands = command.get_subcommands();
    let mut list = String::new();
    for (job, count) in JOBS {
        list += &format!("{heading}{job}:{heading:#}\n");
        for subcommand in subcommands.by_ref().take(*count) {
            let about = subcommand.get_about().map(ToString::to_string).unwrap_or_default();
            list += &format!("  {literal}{:13}{literal:#}{about}\n", subcommand.get_name());
        }
        list += "\n";
    }
    let options = format!("{heading}{}:{heading:#}\n{{options}}", global::HEADING);
    drop(subcommands);
    command
        .help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{options}{{after-help}}"))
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
            .help_heading(global::HEADING)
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
}
