use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use super::{Call, Outcome, Prompt, Reply, Request};
use crate::model::{Error, ErrorCode, Result};

/// Where a command leaves its request and finds the reply. There is no runtime: whoever owns the
/// command's future polls it again after [`Host::deliver`].
#[derive(Clone, Default)]
pub(crate) struct Host(Arc<Mutex<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    request: Option<Request>,
    reply: Option<Reply>,
}

impl Host {
    pub(crate) fn take_request(&self) -> Option<Request> {
        self.mailbox().request.take()
    }

    pub(crate) fn deliver(&self, reply: Reply) {
        self.mailbox().reply = Some(reply);
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn exchange(&self, request: Request) -> Reply {
        self.mailbox().request = Some(request);
        poll_fn(|_| self.mailbox().reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    /// One outcome for each call.
    pub(crate) async fn read(&self, calls: Vec<Call>) -> Result<Vec<Outcome>> {
        let count = calls.len();
        if count == 0 {
            return Ok(Vec::new());
        }
        match self.exchange(Request::Read { calls }).await {
            Reply::Outcomes { outcomes } if outcomes.len() == count => Ok(outcomes),
            _ => Err(wrong_reply("one outcome for each call")),
        }
    }

    /// Like [`Host::read`], for a batch whose outcomes each get a name.
    pub(crate) async fn read_each<const N: usize>(&self, calls: [Call; N]) -> Result<[Outcome; N]> {
        self.read(calls.into()).await?.try_into().map_err(|_| wrong_reply("one outcome for each call"))
    }

    /// The outcome of the last call made: the first that failed, if any did.
    pub(crate) async fn try_write(&self, calls: Vec<Call>) -> Result<Outcome> {
        let count = calls.len();
        if count == 0 {
            return Ok(Outcome::Done);
        }
        let Reply::Outcomes { mut outcomes } = self.exchange(Request::Write { calls }).await else {
            return Err(wrong_reply("outcomes"));
        };
        if let Some(failed) = outcomes.iter().position(|outcome| matches!(outcome, Outcome::Failed { .. })) {
            return Ok(outcomes.swap_remove(failed));
        }
        let complete = outcomes.len() == count;
        outcomes.pop().filter(|_| complete).ok_or_else(|| wrong_reply("one outcome for each call"))
    }

    /// The person's answer, without the space around it.
    pub(crate) async fn ask(&self, prompt: Prompt) -> Result<Option<String>> {
        match self.exchange(Request::Prompt { prompt }).await {
            Reply::Answer { text } => Ok(text.map(|text| text.trim().to_owned())),
            _ => Err(wrong_reply("an answer")),
        }
    }

    pub(crate) async fn progress(&self, label: &str, done: usize, total: usize) {
        let count = |number| u32::try_from(number).unwrap_or(u32::MAX);
        self.exchange(Request::Progress { label: label.into(), done: count(done), total: count(total) })
            .await;
    }
}

pub(super) fn wrong_reply(expected: &str) -> Error {
    Error::new(
        ErrorCode::Protocol,
        format!("the driver did not reply with {expected}"),
        "This is a fault in the driver: compare it with the documentation of `Request` and `Call`.",
    )
}
