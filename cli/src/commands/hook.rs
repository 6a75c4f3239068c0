use std::io::{self, Read};

use planward_core::{Command, ReportBody, Result};

use super::watch::unreadable_input;
use crate::exit::Exit;
use crate::session::Session;
use crate::{render, terminal};

/// Take one Claude Code hook event on standard input, and halt an agent that is stuck
///
/// The plugin runs this for you. It acts only on a plan's branch, and always exits with 0.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  planward hook < event.json")]
pub struct Hook {}

impl Hook {
    pub fn run(self, session: &Session) -> Result<Exit> {
        // Claude Code reads any other exit status as a verdict on the agent's call.
        if let Err(error) = answer(session) {
            terminal::eprint(&render::error(&error));
        }
        Ok(Exit::Done)
    }
}

fn answer(session: &Session) -> Result<()> {
    let mut event = Vec::new();
    io::stdin().read_to_end(&mut event).map_err(|cause| unreadable_input(&cause))?;
    match session.host.run(Command::Hook { event: String::from_utf8_lossy(&event).into_owned() })?.body {
        ReportBody::Hook { halt: Some(halt) } => terminal::print_json_lines(&[halt]).map(drop),
        _ if session.global.json => terminal::print_json(&serde_json::json!({})),
        _ => Ok(()),
    }
}
