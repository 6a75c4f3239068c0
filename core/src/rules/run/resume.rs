//! Going on with the last run's options.

use super::Pass;
use crate::model::{Error, ErrorCode, EventKind, PlanState, Result, ResumeOptions};

impl Pass<'_> {
    pub(super) fn resume_run(&mut self, changes: &ResumeOptions) -> Result<()> {
        if !self.can_resume() {
            let message = format!("plan {} has no run to go on with", self.plan.name);
            let hint = if self.plan.is_in_git() { "Start one with `planward run`." } else { "Send `start`." };
            return Err(Error::new(ErrorCode::EventNotAllowed, message, hint));
        }
        if self.run.options.self_driven {
            self.let_agent_go_on();
            return Ok(());
        }
        let mut options = self.run.options.clone();
        options.max_cost = changes.max_cost.or(options.max_cost);
        options.max_tokens = changes.max_tokens.or(options.max_tokens);
        options.max_seconds = changes.max_seconds.or(options.max_seconds);
        options.unattended |= changes.unattended;
        let closes_breaker = self.plan.breaker.open && !self.run.is_paused();
        self.start(options)?;
        if closes_breaker {
            self.record(EventKind::Resume {});
        }
        Ok(())
    }

    /// Whether `resume` starts the run again, as it always does for a paused one. Otherwise it only takes up
    /// a plan that was put aside, and only closes an open breaker, unless a person has retried or skipped
    /// something since.
    pub(super) fn can_resume(&self) -> bool {
        if self.why_agent_waits().is_some() {
            return true;
        }
        let Some(report) = &self.run.report else { return self.run.is_paused() };
        let is_open = !matches!(
            self.plan.state,
            PlanState::Completed | PlanState::Stale | PlanState::Abandoned | PlanState::Archived
        );
        self.run.is_paused() || (is_open && (!self.plan.breaker.open || report.summary != self.plan.summary))
    }
}
