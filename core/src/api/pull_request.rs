use crate::model::{Action, Closing, PullRequestFacts};
use crate::rules::closing;

impl Action {
    /// For a `closePullRequest`: what to do, given how the pull request stands by now.
    pub fn closing(&self, pull: &PullRequestFacts) -> Option<Closing> {
        let Self::ClosePullRequest(request) = self else { return None };
        Some(closing::decide(request, pull))
    }
}
