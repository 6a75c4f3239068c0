//! Git's answers, kept so that one command need not ask twice.
//!
//! What a commit holds never changes. All else is kept only on request: a run takes many small steps for one
//! event, and most of them change only planward's own state.

use super::{Call, GitCall, Host, Outcome};
use crate::model::Result;

/// Enough for one plan's files, and too little to add to the memory that a large cleanup takes.
const MOST_LASTING_BYTES: usize = 256 << 10;
const SHORTEST_ID: usize = 40;

#[derive(Default)]
pub(super) struct Answers {
    keeps_all: bool,
    kept: Vec<(GitCall, Outcome)>,
}

impl Host {
    /// From now until [`Host::forget_answers`], git is asked no question twice. Files are always read afresh.
    pub(crate) fn keep_answers(&self) {
        self.mailbox().answers.keeps_all = true;
    }

    /// For before anything that takes long, changes the repository, or decides how it is to be changed.
    pub(crate) fn forget_answers(&self) {
        let answers = &mut self.mailbox().answers;
        answers.keeps_all = false;
        answers.kept.retain(|(call, _)| is_lasting(call));
    }

    /// One outcome for each call.
    pub(crate) async fn read(&self, calls: Vec<Call>) -> Result<Vec<Outcome>> {
        if !calls.iter().any(|call| self.mailbox().answers.may_keep(call)) {
            return self.read_afresh(calls).await;
        }
        let known: Vec<Option<Outcome>> = calls.iter().map(|call| self.mailbox().answers.get(call)).collect();
        let unknown = calls.iter().zip(&known).filter(|(_, known)| known.is_none());
        let mut fresh = self.read_afresh(unknown.map(|(call, _)| call.clone()).collect()).await?.into_iter();
        let outcomes = calls.into_iter().zip(known).filter_map(|(call, known)| {
            known.or_else(|| fresh.next().inspect(|outcome| self.mailbox().answers.keep(call, outcome)))
        });
        Ok(outcomes.collect())
    }
}

impl Answers {
    fn may_keep(&self, call: &Call) -> bool {
        matches!(call, Call::Git(call) if self.keeps_all || is_lasting(call))
    }

    fn get(&self, call: &Call) -> Option<Outcome> {
        let Call::Git(call) = call else { return None };
        self.kept.iter().find(|(asked, _)| asked == call).map(|(_, outcome)| outcome.clone())
    }

    /// A failure may pass, so it is not kept.
    fn keep(&mut self, call: Call, outcome: &Outcome) {
        if let (Call::Git(call), Outcome::Exited { status: Some(0), stdout, .. }) = (call, outcome)
            && (self.keeps_all || (is_lasting(&call) && stdout.0.len() <= MOST_LASTING_BYTES))
        {
            self.kept.push((call, outcome.clone()));
        }
    }
}

/// Whether it only reads files of commits that it names by id. Whoever asks that has the commits already.
fn is_lasting(call: &GitCall) -> bool {
    let is_in_a_commit = |name: &[u8]| {
        let digits = name.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
        name.is_empty() || (digits >= SHORTEST_ID && name.get(digits) == Some(&b':'))
    };
    matches!(&call.args[..], [command, mode, ..] if command == "cat-file" && mode == "--batch")
        && call.input.0.split(|byte| *byte == 0).all(is_in_a_commit)
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;
    use crate::host::{Reply, Request};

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

    #[test]
    fn a_file_of_a_commit_is_read_once_but_not_that_of_a_branch_nor_a_commit_that_may_be_fetched() {
        let (host, id) = (Host::default(), "a".repeat(40));
        let calls = [format!("{id}:plan.md\0"), "main:plan.md\0".into(), format!("{id}\0")]
            .map(|name| Call::from(GitCall::default().args(["cat-file", "--batch"]).input(name)));
        let answers = |text| calls.clone().map(|call| (call, exited(0, text)));
        read(&host, &calls, &answers("old"));
        host.forget_answers();
        assert_eq!(
            read(&host, &calls, &answers("new")[1..]),
            ["old", "new", "new"].map(|text| exited(0, text))
        );
    }
}
