//! Level 2: a repository command, as a conversation with its host.

use std::pin::Pin;
use std::task::{self, Poll, Waker};

use schemars::JsonSchema;
use serde::Serialize;

use crate::host::{Host, Reply, Request};
use crate::model::{Command, Context, Error, ErrorCode, Report, Result};
use crate::ops;

/// A command in progress. Every host runs the same loop:
///
/// ```no_run
/// # use planward_core::*;
/// # fn run(command: Command, context: Context, perform: impl Fn(Request) -> Reply) -> Result<Report> {
/// let mut operation = Operation::new(command, context);
/// let mut turn = operation.start()?;
/// loop {
///     match turn {
///         Turn::Need(request) => turn = operation.resume(perform(request))?,
///         Turn::Done(report) => return Ok(*report),
///     }
/// }
/// # }
/// ```
pub struct Operation {
    host: Host,
    /// Gone once it has finished.
    command: Option<Pin<Box<dyn Future<Output = Result<Report>> + Send>>>,
    awaits_reply: bool,
}

/// How far an operation has come.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Turn {
    /// It waits for the host: perform the request, and give the reply to `resume`.
    Need(Request),
    /// It has finished, and this is its report.
    Done(Box<Report>),
}

impl Operation {
    /// Nothing happens until [`start`](Self::start).
    pub fn new(command: Command, context: Context) -> Self {
        let host = Host::default();
        Self { command: Some(Box::pin(ops::run(host.clone(), command, context))), host, awaits_reply: false }
    }

    /// Runs the command up to its first request. Call it once.
    pub fn start(&mut self) -> Result<Turn> {
        self.advance(None)
    }

    /// Continues with the reply to the last request.
    pub fn resume(&mut self, reply: Reply) -> Result<Turn> {
        self.advance(Some(reply))
    }

    fn advance(&mut self, reply: Option<Reply>) -> Result<Turn> {
        let is_in_turn = reply.is_some() == self.awaits_reply;
        let command = self.command.as_mut().filter(|_| is_in_turn).ok_or_else(out_of_turn)?;
        if let Some(reply) = reply {
            self.host.deliver(reply);
        }
        self.awaits_reply = true;
        match command.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) {
            Poll::Pending => self.host.take_request().map(Turn::Need).ok_or_else(out_of_turn),
            Poll::Ready(report) => {
                self.command = None;
                report.map(|report| Turn::Done(Box::new(report)))
            }
        }
    }
}

fn out_of_turn() -> Error {
    Error::new(
        ErrorCode::Protocol,
        "the operation was called out of turn",
        "Call `start` once, then `resume` once for each request, until there is a report or an error.",
    )
}
