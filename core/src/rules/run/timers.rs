//! Time-outs, waits for a provider, and health pings.

use serde::{Deserialize, Serialize};

use super::halt::Halt;
use super::{Pass, Run};
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::{EventKind, ProviderWait, RunOutcome, RunPolicy, RunStep, Timestamp};
use crate::notices::run as words;
use crate::rules::waits;

const BOOT_ID_BYTES: usize = 200;
/// How long an agent may take to exit after its result, unless `silence_seconds` is less.
const LINGER_SECONDS: u32 = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Timers {
    /// When the job began, put later by the time that its agent has spent waiting for its provider.
    job_began_at: Timestamp,
    last_output_at: Timestamp,
    /// While the agent itself waits: since when, and the reset if it is known.
    paused: Option<(Timestamp, Option<Timestamp>)>,
    /// While no agent gets through: since when, and when the next may try.
    outage: Option<(Timestamp, Timestamp)>,
    pub waited_seconds: u32,
    /// When the agent gave its result.
    #[serde(default)]
    result_at: Option<Timestamp>,
    /// Whether another agent could take over from one that is paused.
    #[serde(default)]
    has_relief: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Health {
    next_ping_at: Option<Timestamp>,
    misses: u32,
    boot_id: Option<String>,
}

impl Health {
    pub(super) fn due_at(next_ping_at: Option<Timestamp>) -> Self {
        Self { next_ping_at, ..Self::default() }
    }
}

impl Timers {
    pub(super) fn begin_job(&mut self, now: Timestamp) {
        (self.job_began_at, self.last_output_at, self.paused, self.result_at) = (now, now, None, None);
    }

    pub(super) fn note_result(&mut self, has_result: bool, now: Timestamp) {
        self.result_at = has_result.then(|| self.result_at.unwrap_or(now));
    }

    pub(super) fn waits_until(&self, now: Timestamp) -> Option<Timestamp> {
        self.outage.map(|(_, until)| until).filter(|until| now < *until)
    }

    pub(super) fn end_wait(&mut self) {
        self.outage = None;
    }

    fn overtime_at(&self, policy: &RunPolicy) -> Timestamp {
        match self.paused {
            Some((since, _)) if self.has_relief => since.plus_seconds(policy.retry_seconds.into()),
            Some((since, _)) => since.plus_seconds(policy.max_wait_seconds.into()),
            None => self.job_began_at.plus_seconds(policy.attempt_seconds.into()),
        }
    }

    fn silent_at(&self, policy: &RunPolicy) -> Timestamp {
        let reset = self.paused.and_then(|(_, reset)| reset).unwrap_or_default();
        let silent_at = self.last_output_at.max(reset).plus_seconds(policy.silence_seconds.into());
        let lingers_at =
            self.result_at.map(|at| at.plus_seconds(policy.silence_seconds.min(LINGER_SECONDS).into()));
        lingers_at.map_or(silent_at, |at| at.min(silent_at))
    }

    fn note_pause(&mut self, wait: Option<&ProviderWait>, now: Timestamp) {
        match (wait, self.paused) {
            (Some(wait), paused) => {
                self.paused =
                    Some((paused.map_or(now, |(since, _)| since), waits::reset(wait, self.last_output_at)));
            }
            (None, Some((since, _))) => {
                let seconds = now.seconds_since(since);
                self.job_began_at = self.job_began_at.plus_seconds(seconds.into());
                self.waited_seconds = self.waited_seconds.saturating_add(seconds);
                (self.last_output_at, self.paused) = (now, None);
            }
            (None, None) => {}
        }
    }
}

impl Run {
    /// When time alone next changes something: send `tick` then.
    pub fn deadline(&self) -> Option<Timestamp> {
        let shift = self.shift.as_ref().filter(|shift| shift.ending.is_none())?;
        let (timers, policy) = (&shift.timers, &self.policy.run);
        let of_step = match self.step {
            RunStep::Agent { .. } => Some(timers.overtime_at(policy).min(timers.silent_at(policy))),
            RunStep::Check { .. } => Some(timers.overtime_at(policy)),
            RunStep::Wait { until } => Some(until),
            _ => None,
        };
        let of_step = of_step.map(|due| self.out_of_time_at().map_or(due, |end| end.min(due)));
        of_step.into_iter().chain(shift.health.next_ping_at).min()
    }
}

impl Pass<'_> {
    pub(super) fn tick(&mut self, last_output_at: Option<Timestamp>, wait: Option<&ProviderWait>) {
        let (now, policy) = (self.now, self.run.policy.run);
        let has_relief = wait.is_some_and(|wait| self.can_hand_over(wait));
        self.keep_to_time();
        let Some(shift) = self.run.shift.as_mut().filter(|shift| shift.ending.is_none()) else { return };
        shift.timers.has_relief = has_relief;
        if shift.health.next_ping_at.is_some_and(|due| due <= now) {
            shift.health.next_ping_at = Some(now.plus_seconds(policy.ping_seconds.into()));
            self.decision.ping.clone_from(&self.run.options.health_url);
        }
        let is_agent = match self.run.step {
            RunStep::Agent { .. } => true,
            RunStep::Check { .. } => false,
            _ => return,
        };
        let (timers, wait) = (&mut shift.timers, wait.filter(|_| is_agent));
        timers.last_output_at = timers.last_output_at.max(last_output_at.unwrap_or_default().min(now));
        timers.note_pause(wait, now);
        let is_overtime = timers.overtime_at(&policy) <= now;
        let is_silent = is_agent && timers.silent_at(&policy) <= now;
        let is_far_off = timers.paused.is_some_and(|(_, reset)| reset > Some(timers.overtime_at(&policy)));
        match wait {
            _ if self.overtaken().is_some() => self.halt(Halt::Drop),
            Some(wait) if is_overtime || is_silent || is_far_off => self.halt(Halt::Wait(wait.clone())),
            None if is_overtime => self.halt(Halt::TimeOut(words::overtime(policy.attempt_seconds))),
            None if is_silent => self.halt(Halt::TimeOut(words::silent(policy.silence_seconds))),
            _ => {}
        }
    }

    pub(super) fn wait_for(&mut self, wait: ProviderWait) {
        if let Some(wait) = self.hand_over(wait) {
            self.begin_wait(wait);
        }
    }

    pub(super) fn begin_wait(&mut self, wait: ProviderWait) {
        let (now, policy) = (self.now, self.run.policy.run);
        let Some(timers) = self.run.shift.as_mut().map(|shift| &mut shift.timers) else { return };
        let since =
            timers.outage.map(|(since, _)| since).or(timers.paused.map(|(since, _)| since)).unwrap_or(now);
        let until = waits::until(&policy, &wait, now.seconds_since(since), now);
        if until > since.plus_seconds(policy.max_wait_seconds.into()) {
            self.save_work(false);
            self.end(RunOutcome::Stuck, words::wait_is_too_long(&wait, waits::reset(&wait, now), since));
        } else {
            timers.outage = Some((since, until));
            timers.waited_seconds = timers.waited_seconds.saturating_add(until.seconds_since(now));
            self.say(words::waiting(&wait, until));
        }
        self.record(EventKind::ProviderUnavailable { wait });
    }

    pub(super) fn health(&mut self, alive: bool, boot_id: Option<&str>) {
        let Some(health) = self.run.shift.as_mut().map(|shift| &mut shift.health) else { return };
        health.misses = if alive { 0 } else { health.misses.saturating_add(1) };
        let boot_id = boot_id.filter(|_| alive).map(|id| clip::head(id, BOOT_ID_BYTES));
        let has_rebooted = boot_id.is_some_and(|id| health.boot_id.get_or_insert_with(|| id.into()) != id);
        let misses = health.misses;
        if has_rebooted {
            self.interrupt(words::REBOOTED);
        } else if misses >= self.run.policy.run.ping_misses {
            self.interrupt(&words::missed_pings(misses));
        }
    }
}
