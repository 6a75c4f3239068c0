//! The MCP server: a second front end, for agents.
//!
//! One thread speaks the protocol. The main one takes the tools' calls in their order, and between them keeps
//! the agent's run in step with the clock and with people.

mod plans;
mod protocol;
mod stdio;
mod steps;
mod tools;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use planward_core::{Command, Error, ErrorCode, Report, Result};

use self::protocol::Call;
use self::steps::Work;
use crate::host::channels::Local;
use crate::host::{Console, Host, Options, Signals};

/// How often signals and people's messages are looked for.
const POLL: Duration = Duration::from_millis(100);
const ACTOR: &str = "agent through mcp";

struct Server {
    host: Host,
    /// For a call that names none.
    default_plan: Option<String>,
    work: Work,
    /// They go out with the next result.
    warnings: Vec<String>,
}

struct Nobody;

impl Console for Nobody {}

/// Serves until the input ends, or a signal comes.
pub fn serve(options: Options, default_plan: Option<String>) -> Result<()> {
    let host = Host::new(Options { actor: Some(ACTOR.into()), ..options }, Nobody);
    let mut server = Server { host, default_plan, work: Work::default(), warnings: Vec::new() };
    let signals = Signals::take_over().map_err(|cause| cannot_serve(&cause))?;
    let (tools, (sender, calls)) = (tools::all(), mpsc::channel::<Call>());
    let definitions = tools.iter().map(|tool| tool.definition.clone()).collect();
    let protocol = thread::spawn(move || protocol::speak(definitions, sender));
    while !signals.have_come() {
        let call = calls.recv_timeout(POLL);
        server.keep_up();
        match call {
            // A client that has gone needs no answer.
            Ok(Call { tool, arguments, reply }) => drop(reply.send(tools[tool].call(&mut server, arguments))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                server.leave()?;
                return protocol
                    .join()
                    .expect("the protocol does not panic")
                    .map_err(|cause| cannot_serve(&cause));
            }
        }
    }
    server.leave()
}

impl Server {
    fn plan(&self, named: Option<String>) -> Option<String> {
        named.or_else(|| self.default_plan.clone())
    }

    /// Keeps the warnings, and sends the notices. The user's notice command is not run.
    fn run(&mut self, command: Command) -> Result<Report> {
        let mut report = self.host.run(command)?;
        self.warnings.append(&mut report.warnings);
        match self.host.send_notices(&report, Local::Nothing) {
            Ok(sent) => self.warnings.extend(sent.into_iter().flat_map(|sent| self.host.acknowledge(sent))),
            Err(error) => self.warnings.push(format!("notices were not sent: {error}")),
        }
        // A run that waits renews its lease each minute, and may be warned each time.
        self.warnings.sort();
        self.warnings.dedup();
        Ok(report)
    }
}

fn cannot_serve(cause: &io::Error) -> Error {
    let hint = "An agent's program starts `planward mcp`: see docs/mcp.md.";
    Error::new(ErrorCode::Io, format!("cannot serve: {cause}"), hint)
}
