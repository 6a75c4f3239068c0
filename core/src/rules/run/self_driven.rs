//! An agent that drives itself sends `start` too. So what waits for a person waits for their `resume`.

use super::Pass;
use crate::model::{Error, ErrorCode, EventKind, Result, RunOptions, RunOutcome, RunReport};
use crate::notices::run as words;

impl Pass<'_> {
    /// Ends the run for a reason that the plan's own state does not keep.
    pub(super) fn end_for_a_person(&mut self, outcome: RunOutcome, reason: String) {
        self.run.awaits_resume = self.run.options.self_driven;
        self.end(outcome, reason);
    }

    /// Any other `start` is a person's.
    pub(super) fn admit_self_driven(&mut self, options: &RunOptions) -> Result<()> {
        let drops_check = self.run.options.check_task.is_some() && options.check_task.is_none();
        let refusal = match self.why_agent_waits() {
            _ if !options.self_driven => None,
            Some(reason) => Some((reason, "Tell them so. They let it go on with `planward resume`.")),
            None if drops_check && self.unfinished_report().is_some() => Some((
                "Its last run checks each task, and this one could not.",
                "Tell them so. They go on with `planward resume`, or give that run up with `planward send stop`.",
            )),
            None => None,
        };
        if let Some((reason, hint)) = refusal {
            let message = format!("the run of plan {} waits for a person. {reason}", self.plan.name);
            return Err(Error::new(ErrorCode::EventNotAllowed, message, hint));
        }
        self.run.awaits_resume = false;
        Ok(())
    }

    pub(super) fn why_agent_waits(&self) -> Option<&str> {
        let report = self.unfinished_report().filter(|_| self.run.options.self_driven)?;
        if self.run.awaits_resume {
            return Some(&report.reason);
        }
        // Unlike an agent that a run starts, this one is still there between its steps.
        let (then, now) = (report.summary, self.plan.summary);
        (now.completed > then.completed || now.total < then.total)
            .then_some("Tasks were ticked or removed while no step was open.")
    }

    /// The host has no agent to start, so this only clears the way.
    pub(super) fn let_agent_go_on(&mut self) {
        (self.run.awaits_resume, self.run.added_earlier) = (false, None);
        if let Some(report) = &mut self.run.report {
            report.summary = self.plan.summary;
        }
        // It closes the breaker, or takes up a plan that was put aside. Any other plan refuses it.
        self.record(EventKind::Resume {});
        self.say(words::AGENT_MAY_GO_ON);
    }

    /// That of the last run, unless it completed the plan or the plan has been begun again.
    fn unfinished_report(&self) -> Option<&RunReport> {
        let report = self.run.report.as_ref().filter(|_| self.run.plan_attempt == self.plan.attempt)?;
        (report.outcome != RunOutcome::Completed).then_some(report)
    }
}
