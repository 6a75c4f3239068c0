//! An agent that drives itself sends `start` too. So what waits for a person waits for their `resume`.

use super::Pass;
use crate::model::{Error, ErrorCode, EventKind, Result, RunOptions, RunOutcome};
use crate::notices::run as words;

impl Pass<'_> {
    /// Ends the run for a reason that the plan's own state does not keep.
    pub(super) fn end_for_a_person(&mut self, outcome: RunOutcome, reason: String) {
        self.run.awaits_resume = self.run.options.self_driven;
        self.end(outcome, reason);
    }

    /// Any other `start` is a person's.
    pub(super) fn admit_self_driven(&mut self, options: &RunOptions) -> Result<()> {
        if options.self_driven && self.run.awaits_resume && self.run.plan_attempt == self.plan.attempt {
            let reason = self.run.report.as_ref().map_or(words::STOPPED, |report| &report.reason);
            return Err(Error::new(
                ErrorCode::EventNotAllowed,
                format!("the run of plan {} waits for a person. {reason}", self.plan.name),
                "Tell them so. They let it go on with `planward resume`.",
            ));
        }
        self.run.awaits_resume = false;
        Ok(())
    }

    /// The host has no agent to start, so this only clears the way.
    pub(super) fn let_agent_go_on(&mut self) {
        self.run.awaits_resume = false;
        // It closes the breaker, or takes up a plan that was put aside. Any other plan refuses it.
        self.record(EventKind::Resume {});
        self.say(words::AGENT_MAY_GO_ON);
    }
}
