//! Git's answers, kept for as long as the repository is left as it is.
//!
//! A run takes many small steps for one event, and most of them change only planward's own state.

use super::{Call, Host, Outcome};
use crate::model::Result;

pub(super) type Answers = Vec<(Call, Outcome)>;

impl Host {
    /// From now until [`Host::forget_answers`], git is asked no question twice. Files are always read afresh.
    pub(crate) fn keep_answers(&self) {
        self.mailbox().answers.get_or_insert_default();
    }

    /// For before anything that changes the repository, or that decides whether it may be changed.
    pub(crate) fn forget_answers(&self) {
        self.mailbox().answers = None;
    }

    /// One outcome for each call.
    pub(crate) async fn read(&self, calls: Vec<Call>) -> Result<Vec<Outcome>> {
        if self.mailbox().answers.is_none() {
            return self.read_afresh(calls).await;
        }
        let known: Vec<Option<Outcome>> = calls.iter().map(|call| self.answer_to(call)).collect();
        let unknown = calls.iter().zip(&known).filter(|(_, known)| known.is_none());
        let mut fresh = self.read_afresh(unknown.map(|(call, _)| call.clone()).collect()).await?.into_iter();
        let outcomes = calls.into_iter().zip(known).filter_map(|(call, known)| {
            known.or_else(|| fresh.next().inspect(|outcome| self.keep_answer(call, outcome)))
        });
        Ok(outcomes.collect())
    }

    fn answer_to(&self, call: &Call) -> Option<Outcome> {
        let Call::Git(_) = call else { return None };
        let mailbox = self.mailbox();
        mailbox.answers.iter().flatten().find(|(asked, _)| asked == call).map(|(_, outcome)| outcome.clone())
    }

    /// A failure may pass, so it is not kept.
    fn keep_answer(&self, call: Call, outcome: &Outcome) {
        if let (Some(answers), Outcome::Exited { status: Some(0), .. }) =
            (&mut self.mailbox().answers, outcome)
        {
            answers.push((call, outcome.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;
    use crate::host::{GitCall, Reply, Request};

    fn git(name: &str) -> Call {
        GitCall::default().args([name]).into()
    }

    fn exited(status: i32, stdout: &str) -> Outcome {
        Outcome::Exited { status: Some(status), stdout: stdout.into(), stderr: "".into() }
    }

    /// Reads `calls`, of which the host must get those in `fresh`, and no others.
    #[track_caller]
    fn read(host: &Host, calls: &[Call], fresh: &[(Call, Outcome)]) -> Vec<Outcome> {
        let (mut reading, mut context) = (pin!(host.read(calls.into())), Context::from_waker(Waker::noop()));
        if !fresh.is_empty() {
            let (calls, outcomes) = fresh.iter().cloned().unzip();
            assert!(reading.as_mut().poll(&mut context).is_pending());
            assert_eq!(host.take_request(), Some(Request::Read { calls }));
            host.deliver(Reply::Outcomes { outcomes });
        }
        let Poll::Ready(outcomes) = reading.poll(&mut context) else { panic!("the host was asked") };
        outcomes.unwrap()
    }

    #[test]
    fn only_what_git_has_answered_is_not_asked_again() {
        let (host, file) = (Host::default(), Call::read("file".into()));
        let contents = |text: &str| (file.clone(), Outcome::Contents { contents: text.into() });
        let calls = [file.clone(), git("status"), git("log")];
        host.keep_answers();
        read(
            &host,
            &calls,
            &[contents("old"), (git("status"), exited(0, "a")), (git("log"), exited(128, ""))],
        );
        let again = read(&host, &calls, &[contents("new"), (git("log"), exited(0, "b"))]);
        assert_eq!(again, [contents("new").1, exited(0, "a"), exited(0, "b")]);
        assert_eq!(read(&host, &calls[1..], &[]), again[1..]);
    }

    #[test]
    fn once_forgotten_nothing_is_kept() {
        let host = Host::default();
        host.keep_answers();
        read(&host, &[git("status")], &[(git("status"), exited(0, "a"))]);
        host.forget_answers();
        for answer in [exited(0, "b"), exited(0, "c")] {
            assert_eq!(read(&host, &[git("status")], &[(git("status"), answer.clone())]), [answer]);
        }
    }
}
