//! The `planward` command: it parses arguments, answers the core's requests, prompts and prints.

mod args;
mod channels;
mod commands;
mod driver;
mod excerpt;
mod exit;
mod forge;
mod http;
mod render;
mod session;
mod settings;
mod supervisor;
#[cfg(test)]
mod surface;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use planward_core::{Error, ErrorCode, Result};

use crate::args::Parsed;
use crate::exit::Exit;
use crate::session::Session;
use crate::supervisor::guard;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if arguments.first().is_some_and(|name| name == guard::NAME) {
        return guard::main();
    }
    let (result, json) = match args::parse(&arguments) {
        Ok(Parsed::Run(cli)) => {
            let json = cli.global.json;
            (cli.command.run(&Session::new(cli.global)), json)
        }
        Ok(Parsed::Help(text, exit)) => (help(&text, exit), false),
        Err(error) => (Err(error), args::asks_for_json(&arguments)),
    };
    result.unwrap_or_else(|error| fail(&error, json)).into()
}

fn help(text: &str, exit: Exit) -> Result<Exit> {
    match exit {
        Exit::Done => terminal::print(text).map(drop)?,
        _ => terminal::eprint(text),
    }
    Ok(exit)
}

fn fail(error: &Error, json: bool) -> Exit {
    if !json || terminal::print_json(&serde_json::json!({ "error": error })).is_err() {
        terminal::eprint(&render::error(error));
    }
    if error.code == ErrorCode::Usage { Exit::Usage } else { Exit::Failed }
}
