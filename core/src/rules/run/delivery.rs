//! Events from a host with its own storage, which may mix plans up, deliver twice and write side by side.

use super::Run;
use crate::formats::names;
use crate::model::{Error, ErrorCode, Plan, Result, RunDecision, RunEvent, Timestamp};

/// How many event ids a run remembers: more than its queue holds messages.
const RECENT_EVENT_IDS: usize = 256;

impl Run {
    /// Decides what follows from an event, and records it in `plan`, whose revision grows. A refused event
    /// changes nothing. Any plan but that of the first event is refused.
    pub fn handle(&mut self, plan: &mut Plan, event: &RunEvent, now: Timestamp) -> Result<RunDecision> {
        self.handle_once(plan, event, None, now)
    }

    /// Like [`handle`](Self::handle). With an id, sending the event again changes nothing.
    pub fn handle_once(
        &mut self,
        plan: &mut Plan,
        event: &RunEvent,
        id: Option<&str>,
        now: Timestamp,
    ) -> Result<RunDecision> {
        if let Some(own) = self.plan_id.as_ref().filter(|own| **own != plan.id) {
            let message = format!("the run belongs to the plan with the id {own}, not to {}", plan.id);
            return Err(Error::new(ErrorCode::InvalidInput, message, "Make a run for each plan."));
        }
        let id = id.map(|id| names::fingerprint(id.as_bytes()));
        if id.as_ref().is_some_and(|id| self.recent_event_ids.contains(id))
            || matches!(event, RunEvent::JobEnded(end) if self.is_late(end))
        {
            return Ok(self.with_step(RunDecision { duplicate: true, ..RunDecision::default() }));
        }
        let revision = plan.revision;
        plan.run_has_git =
            Some(if let RunEvent::Start(options) = event { options.git } else { self.options.git });
        let decision = self.decide(plan, event, now);
        plan.run_has_git = None;
        let decision = decision?;

        // The two are stored together, so the plan's revision guards the run too.
        if plan.revision == revision {
            plan.revise();
        }
        self.plan_id = Some(plan.id.clone());
        self.recent_event_ids.extend(id);
        if self.recent_event_ids.len() > RECENT_EVENT_IDS {
            self.recent_event_ids.remove(0);
        }
        Ok(decision)
    }
}
