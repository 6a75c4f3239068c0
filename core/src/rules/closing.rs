//! What becomes of a pull request that a new attempt at its plan has superseded.

use crate::model::{ClosePullRequest, Closing, PullRequestFacts};

/// How far the forge's clock may be behind the host's.
const CLOCK_SLACK_SECONDS: i64 = 10 * 60;

pub(crate) fn decide(request: &ClosePullRequest, pull: &PullRequestFacts) -> Closing {
    let is_elsewhere =
        request.branch.as_ref().zip(pull.branch.as_ref()).is_some_and(|(ours, its)| ours != its);
    let is_recent = |closed_at| closed_at >= request.superseded_at.plus_seconds(-CLOCK_SLACK_SECONDS);
    if pull.is_merged {
        Closing::Merged
    } else if is_elsewhere {
        Closing::OtherBranch
    } else if pull.is_open {
        Closing::CommentAndClose
    } else if pull.closed_at.is_some_and(is_recent) {
        // Archiving deletes the remote branch, at which a forge closes its pull request without a word.
        Closing::Comment
    } else {
        Closing::ClosedEarlier
    }
}
