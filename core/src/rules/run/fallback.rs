//! Which of a run's two agents works: the fallback while the first is not served, and on a task's last attempt.

use serde::{Deserialize, Serialize};

use super::Pass;
use super::assignment::Work;
use crate::formats::presets;
use crate::from_json::FromJson;
use crate::model::{ProviderWait, Timestamp, WaitCause};
use crate::notices::agents as words;
use crate::rules::waits;

/// Which agent worked last, and which of them cannot work for now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Turns {
    /// Whether the latest agent is the fallback.
    is_fallback: bool,
    first: Option<Unavailable>,
    fallback: Option<Unavailable>,
    /// Whether the latest agent took over at once. If it is not served either, a wait must follow.
    has_taken_over: bool,
}

/// Why one of the two agents cannot work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
enum Unavailable {
    Limited {
        until: Timestamp,
        wait: ProviderWait,
    },
    /// For the rest of this run.
    OutOfCredit,
}

impl Turns {
    pub(super) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn note_served(&mut self) {
        self.has_taken_over = false;
    }

    fn rest(&self, of_fallback: bool) -> Option<&Unavailable> {
        if of_fallback { self.fallback.as_ref() } else { self.first.as_ref() }
    }

    /// When an agent can work again, which may be `now`. `None` if it is out of credit.
    fn back_at(&self, of_fallback: bool, now: Timestamp) -> Option<Timestamp> {
        match self.rest(of_fallback) {
            None => Some(now),
            Some(Unavailable::Limited { until, .. }) => Some(now.max(*until)),
            Some(Unavailable::OutOfCredit) => None,
        }
    }
}

impl Pass<'_> {
    /// The command line of the agent that is to do this work.
    pub(super) fn agent_command(&mut self, work: &Work) -> Option<String> {
        let is_fallback = self.takes_fallback(work);
        let options = &self.run.options;
        let agent = if is_fallback { &options.fallback_agent } else { &options.agent };
        let checks: Vec<&str> =
            options.check_task.iter().chain(&options.check_phase).map(String::as_str).collect();
        Some(presets::command(agent.as_deref()?, &checks, self.run.cost_left()))
    }

    fn takes_fallback(&mut self, work: &Work) -> bool {
        let failures = work.task().and_then(|id| self.plan.task(id)).map_or(0, |task| task.failure_count);
        let prefers_fallback =
            failures > 0 && failures.saturating_add(1) >= self.run.policy.failures.task_attempts;
        let now = self.now;
        let Some(turns) = self.turns() else { return false };
        let is_other_sooner = (turns.back_at(!prefers_fallback, now))
            .is_some_and(|other| turns.back_at(prefers_fallback, now).is_none_or(|own| other < own));
        let is_fallback = if is_other_sooner { !prefers_fallback } else { prefers_fallback };
        if std::mem::replace(&mut turns.is_fallback, is_fallback) != is_fallback && !turns.has_taken_over {
            self.say(words::changed_agent(is_fallback));
        }
        is_fallback
    }

    /// None for a run with one agent.
    fn turns(&mut self) -> Option<&mut Turns> {
        self.run.options.fallback_agent.as_ref()?;
        Some(&mut self.run.shift.as_mut()?.turns)
    }

    /// Whether the other agent could work now, so that this one's own retries need not be sat out.
    pub(super) fn can_hand_over(&mut self, wait: &ProviderWait) -> bool {
        let now = self.now;
        wait.cause == WaitCause::RateLimit
            && self.turns().is_some_and(|turns| turns.back_at(!turns.is_fallback, now) == Some(now))
    }

    /// What there is to wait for, now that the latest agent is not served: nothing, if the other takes over.
    pub(super) fn hand_over(&mut self, wait: ProviderWait) -> Option<ProviderWait> {
        let (now, policy) = (self.now, self.run.policy.run);
        if wait.cause != WaitCause::RateLimit || self.turns().is_none() {
            return Some(wait);
        }
        let until = waits::until(&policy, &wait, u32::MAX, now);
        if self.rests(Unavailable::Limited { until, wait: wait.clone() }, &wait.message) {
            return None;
        }
        let is_sooner = |other: &ProviderWait| other.resets_at < Some(until);
        Some(self.wait_for_other().filter(is_sooner).unwrap_or(wait))
    }

    /// Whether the run goes on with the other agent, now or after a wait.
    pub(super) fn goes_on_without_credit(&mut self, message: &str) -> bool {
        self.rests(Unavailable::OutOfCredit, message)
            || self.wait_for_other().map(|wait| self.begin_wait(wait)).is_some()
    }

    /// Takes the latest agent out of turn, and says whether the other takes over at once.
    fn rests(&mut self, rest: Unavailable, message: &str) -> bool {
        let now = self.now;
        let Some(turns) = self.turns() else { return false };
        let was_fallback = turns.is_fallback;
        *(if was_fallback { &mut turns.fallback } else { &mut turns.first }) = Some(rest);
        if turns.has_taken_over || turns.back_at(!was_fallback, now) != Some(now) {
            return false;
        }
        turns.has_taken_over = true;
        let until = turns.back_at(was_fallback, now);
        self.say(words::handed_over(!was_fallback, message, until));
        true
    }

    fn wait_for_other(&mut self) -> Option<ProviderWait> {
        let turns = self.turns()?;
        let Unavailable::Limited { until, wait } = turns.rest(!turns.is_fallback)? else { return None };
        Some(ProviderWait { resets_at: Some(*until), ..wait.clone() })
    }
}
