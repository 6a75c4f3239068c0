//! The `planward` command: it parses arguments, answers the core's requests, prompts and prints.

// Each module imports only from the rows below its own; `cargo xtask lint` checks that.

mod commands;
#[cfg(test)]
mod surface;

mod mcp;
mod screen;

mod session;

mod console;

mod render;

mod exit;
mod global;
mod terminal;

mod host;

mod os;

use std::ffi::OsString;
use std::process::ExitCode;

use planward_core::{Error, ErrorCode, Result};

use crate::commands::args::{self, Parsed};
use crate::exit::Exit;
use crate::host::supervisor::guard;
use crate::session::Session;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if os::is_guard(&arguments) {
        return guard::run().map(ExitCode::from).unwrap_or_else(|cause| {
            terminal::eprint(&format!("error: cannot run the command: {cause}\n"));
            ExitCode::FAILURE
        });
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
