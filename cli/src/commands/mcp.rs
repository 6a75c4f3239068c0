use planward_core::{Error, ErrorCode, Result};

use crate::exit::Exit;
use crate::mcp;
use crate::session::Session;

/// Serve planward's tools to an agent, over the Model Context Protocol
///
/// The agent's program starts this, and talks to it on standard input and output. The agent can work
/// through a plan with the limits of `run`. No tool runs a command or confirms a cleanup.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  claude mcp add planward -- planward mcp
  codex mcp add planward -- planward mcp")]
pub struct Mcp {}

impl Mcp {
    pub fn run(self, session: &Session) -> Result<Exit> {
        if session.global.dry_run {
            let hint = "Its tools status, report and cleanup_preview change nothing.";
            return Err(Error::new(ErrorCode::Usage, "the server has no dry run", hint));
        }
        mcp::serve(session.global.options(), session.plan(None)?).map(|()| Exit::Done)
    }
}
