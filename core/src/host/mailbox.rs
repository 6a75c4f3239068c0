//! How a command's `async` code hands a request to its host, and waits for the reply.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use super::answers::Answers;
use super::{Call, Outcome, Prompt, Reply, Request};
use crate::model::{Error, ErrorCode, Result};

/// Where a command leaves its request and finds the reply. There is no runtime: whoever owns the
/// command's future polls it once after each [`Host::deliver`].
#[derive(Clone, Default)]
pub(crate) struct Host(Arc<Mutex<Mailbox>>);

#[derive(Default)]
pub(super) struct Mailbox {
    request: Option<Request>,
    reply: Option<Reply>,
    /// How many calls the last request had, if it was a read. Tasks that run side by side share one.
    asked: usize,
    /// The outcomes of that read which nobody has taken yet. Each task takes its own, in the order of asking.
    outcomes: std::vec::IntoIter<Outcome>,
    pub(super) answers: Answers,
}

impl Host {
    pub(crate) fn take_request(&self) -> Option<Request> {
        let mut mailbox = self.mailbox();
        mailbox.asked = match &mailbox.request {
            Some(Request::Read { calls }) => calls.len(),
            _ => 0,
        };
        mailbox.request.take()
    }

    pub(crate) fn deliver(&self, reply: Reply) {
        let mut mailbox = self.mailbox();
        match reply {
            reply if mailbox.asked == 0 => mailbox.reply = Some(reply),
            Reply::Outcomes { outcomes } if outcomes.len() == mailbox.asked => {
                mailbox.outcomes = outcomes.into_iter()
            }
            // A wrong reply is dropped. Each task then lacks its outcomes, and reports that as an error.
            _ => {}
        }
    }

    pub(super) fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn exchange(&self, request: Request) -> Reply {
        self.mailbox().request = Some(request);
        poll_fn(|_| self.mailbox().reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(super) async fn read_afresh(&self, calls: Vec<Call>) -> Result<Vec<Outcome>> {
        let count = calls.len();
        if count == 0 {
            return Ok(Vec::new());
        }
        match &mut self.mailbox().request {
            Some(Request::Read { calls: batch }) => batch.extend(calls),
            request => *request = Some(Request::Read { calls }),
        }
        let mut is_answered = false;
        poll_fn(|_| if std::mem::replace(&mut is_answered, true) { Poll::Ready(()) } else { Poll::Pending })
            .await;
        let outcomes: Vec<Outcome> = self.mailbox().outcomes.by_ref().take(count).collect();
        (outcomes.len() == count).then_some(outcomes).ok_or_else(|| wrong_reply("one outcome for each call"))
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

/// Runs two tasks that only read. Their calls share batches, with those of `first` in front.
pub(crate) async fn side_by_side<A, B>(
    first: impl Future<Output = A>,
    second: impl Future<Output = B>,
) -> (A, B) {
    let (mut first, mut second) = (pin!(first), pin!(second));
    let mut results = (Poll::Pending, Poll::Pending);
    poll_fn(|context| {
        if results.0.is_pending() {
            results.0 = first.as_mut().poll(context);
        }
        if results.1.is_pending() {
            results.1 = second.as_mut().poll(context);
        }
        match std::mem::replace(&mut results, (Poll::Pending, Poll::Pending)) {
            (Poll::Ready(first), Poll::Ready(second)) => Poll::Ready((first, second)),
            unfinished => {
                results = unfinished;
                Poll::Pending
            }
        }
    })
    .await
}

pub(super) fn wrong_reply(expected: &str) -> Error {
    Error::new(
        ErrorCode::Protocol,
        format!("the driver did not reply with {expected}"),
        "This is a fault in the driver: compare it with the documentation of `Request` and `Call`.",
    )
}

#[cfg(test)]
mod tests {
    use std::task::{Context, Waker};

    use super::*;

    /// Asks about some processes in each round, and gathers the outcomes.
    async fn ask(host: &Host, rounds: &[&[u32]]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for pids in rounds {
            outcomes.extend(host.read(pids.iter().map(|&pid| Call::IsAlive { pid }).collect()).await?);
        }
        Ok(outcomes)
    }

    fn alive(answers: &[bool]) -> Vec<Outcome> {
        answers.iter().map(|&alive| Outcome::Alive { alive }).collect()
    }

    #[test]
    fn tasks_side_by_side_share_batches_and_get_their_own_outcomes() {
        let (host, mut context) = (Host::default(), Context::from_waker(Waker::noop()));
        let mut both = pin!(side_by_side(ask(&host, &[&[1, 2]]), ask(&host, &[&[3], &[4]])));
        for (pids, answers) in [(&[1, 2, 3][..], &[true, true, false][..]), (&[4], &[true])] {
            assert!(both.as_mut().poll(&mut context).is_pending());
            let calls = pids.iter().map(|&pid| Call::IsAlive { pid }).collect();
            assert_eq!(host.take_request(), Some(Request::Read { calls }));
            host.deliver(Reply::Outcomes { outcomes: alive(answers) });
        }
        let expected = (Ok(alive(&[true, true])), Ok(alive(&[false, true])));
        assert_eq!(both.poll(&mut context), Poll::Ready(expected));
    }

    #[test]
    fn a_short_reply_fails_every_task_that_shares_it() {
        let (host, mut context) = (Host::default(), Context::from_waker(Waker::noop()));
        let mut both = pin!(side_by_side(ask(&host, &[&[1]]), ask(&host, &[&[2]])));
        assert!(both.as_mut().poll(&mut context).is_pending() && host.take_request().is_some());
        host.deliver(Reply::Outcomes { outcomes: alive(&[true]) });
        assert!(matches!(both.poll(&mut context), Poll::Ready((Err(_), Err(_)))));
    }
}
