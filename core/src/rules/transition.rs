//! The state that the rules share while they apply one event to a plan.

use super::outbox;
use crate::model::{Action, Decision, Notice, Plan, PlanState, Policy, Timestamp};

/// One admitted event on its way through the rules. Nothing can fail from here on.
pub(super) struct Transition<'a> {
    pub plan: &'a mut Plan,
    pub policy: &'a Policy,
    pub now: Timestamp,
    pub actor: &'a str,
    pub decision: Decision,
    /// For the audit log: the task, phase or number that the event is about.
    pub subject: Option<String>,
    /// For the audit log: why it happened.
    pub reason: Option<String>,
}

impl Transition<'_> {
    pub(super) fn enter(&mut self, state: PlanState, reason: Option<String>) {
        enter(self.plan, state, reason, self.now);
    }

    pub(super) fn act(&mut self, action: Action) {
        self.decision.actions.push(action);
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.decision.notices.push(outbox::post_notice(self.plan, notice));
    }
}

pub(super) fn enter(plan: &mut Plan, state: PlanState, reason: Option<String>, now: Timestamp) {
    plan.state_before_stale = (state == PlanState::Stale).then(|| plan.working_state());
    plan.state = state;
    plan.state_changed_at = now;
    plan.state_reason = reason;
}
