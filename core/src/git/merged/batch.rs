//! Many questions for one git command, in a few processes. Git dies at an object that it cannot read, so
//! the questions after that one are asked again.

use std::ops::Range;

use crate::git::Repository;
use crate::host::{GitCall, Outcome};
use crate::model::Result;

/// How many processes share the questions, so that a driver can run them side by side.
const SHARES: usize = 4;
/// After git has died this often in one share, the rest of it goes unanswered.
const MAX_ROUNDS: usize = 32;

pub(super) struct Answers {
    outputs: Vec<Vec<u8>>,
    /// For each question, an output and a part of it.
    parts: Vec<Option<(usize, Range<usize>)>>,
}

impl Answers {
    /// One for each question; `None` where git could not answer.
    pub(super) fn iter(&self) -> impl Iterator<Item = Option<&[u8]>> {
        self.parts.iter().map(|part| {
            let (output, range) = part.clone()?;
            self.outputs.get(output)?.get(range)
        })
    }
}

/// Each question is a line of `call`'s input. `measure` takes a question and the rest of the output, and
/// gives the length of the answer at its start, or `None` if git skipped the question.
pub(super) async fn ask(
    repository: &Repository,
    call: GitCall,
    questions: &[String],
    min_share: usize,
    measure: impl Fn(&str, &[u8]) -> Option<usize>,
) -> Result<Answers> {
    // A partial clone would otherwise download every file's history.
    let call = call.env("GIT_NO_LAZY_FETCH", "1");
    let (count, size) = (questions.len(), questions.len().div_ceil(SHARES).max(min_share));
    let mut shares: Vec<_> = (0..count).step_by(size).map(|start| start..count.min(start + size)).collect();
    let mut answers = Answers { outputs: Vec::new(), parts: vec![None; count] };
    let lines = |share: &Range<usize>| questions.get(share.clone()).unwrap_or_default();
    for _ in 0..MAX_ROUNDS {
        let calls = shares.iter().map(|share| call.clone().input(lines(share).concat()).into());
        let outcomes = repository.host.read(calls.collect()).await?;
        for (share, outcome) in std::mem::take(&mut shares).into_iter().zip(outcomes) {
            let Outcome::Exited { status, stdout, .. } = outcome else { return Err(outcome.into_error()) };
            let (mut found, mut end) = (Vec::with_capacity(share.len()), 0);
            for (at, question) in share.clone().zip(lines(&share)) {
                if let Some(length) = stdout.0.get(end..).and_then(|rest| measure(question, rest)) {
                    found.push((at, end..end + length));
                    end += length;
                }
            }
            if status != Some(0) {
                // It died in the middle of its last answer, or before the next.
                let last = found.pop().map_or(share.start, |(at, _)| at);
                let again = [last..last + 1, last + 1..share.end.min(last + 2), last + 2..share.end];
                shares.extend(again.into_iter().filter(|part| !part.is_empty() && *part != share));
            }
            for (at, range) in found {
                if let Some(part) = answers.parts.get_mut(at) {
                    *part = Some((answers.outputs.len(), range));
                }
            }
            answers.outputs.push(stdout.0);
        }
    }
    Ok(answers)
}
