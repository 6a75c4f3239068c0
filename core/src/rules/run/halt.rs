//! Stopping a job before it is over, and what becomes of its work.

use serde::{Deserialize, Serialize};

use super::assignment::Stage;
use super::{Pass, jobs};
use crate::formats::redact;
use crate::from_json::FromJson;
use crate::model::{JobEnd, ProviderWait, RunOutcome, RunStep, Signal};
use crate::notices::{Handoff, run as words};

/// How often one piece of work may lose its process before that counts as a failed attempt.
const FREE_LOSSES: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) enum Halt {
    /// The attempt fails, and the next one finds its files.
    TimeOut(String),
    /// The attempt fails, and a fresh agent starts from the last commit.
    Alarm(String),
    /// A fresh agent starts from the last commit at a person's wish, which is no failure.
    Fresh,
    /// The provider is not serving. The work goes on after a wait, or with the other agent.
    Wait(ProviderWait),
    /// The work goes on when the run does.
    Pause,
    /// The work is given up.
    Drop,
}

impl Pass<'_> {
    /// A process is stopped, a chore is let finish, and between jobs the halt applies at once.
    pub(super) fn halt(&mut self, halt: Halt) {
        if !self.run.has_job() {
            return self.halted(halt, &JobEnd::default());
        }
        if self.run.has_process() {
            self.run.step = RunStep::Stop;
        }
        // What a person gave up stays given up.
        if let Some(shift) = self.run.shift.as_mut().filter(|shift| shift.halt != Some(Halt::Drop)) {
            shift.halt = Some(halt);
        }
    }

    pub(super) fn halted(&mut self, halt: Halt, end: &JobEnd) {
        let Some(stage) = self.run.assignment.as_ref().map(|assignment| assignment.stage) else { return };
        match halt {
            Halt::TimeOut(reason) => self.timed_out(stage, &words::agent_error(end, Some(&reason))),
            Halt::Alarm(reason) => self.stuck(&reason, end),
            Halt::Fresh => {
                self.take_back_attempt();
                self.save_work(true);
                self.go_to(
                    Stage::Agent,
                    Some(jobs::handoff(words::FRESH_ON_REQUEST.into(), end.watch.as_ref())),
                );
            }
            Halt::Wait(wait) => {
                self.break_off(stage);
                self.wait_for(wait);
            }
            Halt::Pause => {
                self.break_off(stage);
                self.save_work(false);
            }
            Halt::Drop => {
                self.take_back_attempt();
                self.set_aside();
            }
        }
    }

    fn timed_out(&mut self, stage: Stage, error: &str) {
        let options = &self.run.options;
        let is_task = self.run.assignment.as_ref().is_some_and(|assignment| assignment.work.task().is_some());
        let check = if is_task { options.check_task.clone() } else { options.check_phase.clone() };
        match check.filter(|_| stage == Stage::Check) {
            Some(command) => self.check_failed(command, error),
            None => self.fail(error),
        }
        self.save_work(false);
    }

    fn stuck(&mut self, reason: &str, end: &JobEnd) {
        let Some(subject) = self.run.assignment.as_ref().map(|assignment| assignment.work.subject()) else {
            return;
        };
        self.fail(&words::agent_error(end, Some(&format!("The agent was stuck: {reason}"))));
        if self.run.assignment.as_ref().is_none_or(|assignment| assignment.stage != Stage::Agent) {
            return;
        }
        let attended = self.run.options.attended && !self.run.options.retry_first;
        self.notify(words::may_be_stuck(self.plan, &subject, reason, attended, self.now));
        self.with_shift(|shift| shift.offers_fresh = attended);
        self.save_work(true);
        self.go_to(Stage::Agent, Some(jobs::handoff(reason.into(), end.watch.as_ref())));
    }

    /// An agent that did not get to its end has neither failed nor succeeded.
    fn break_off(&mut self, stage: Stage) {
        if stage == Stage::Agent {
            self.take_back_attempt();
            if let Some(assignment) = &mut self.run.assignment {
                assignment.handoff.get_or_insert(Handoff::BrokenOff);
            }
        }
    }

    pub(super) fn alarm(&mut self, signal: &Signal) {
        if matches!(self.run.step, RunStep::Agent { .. }) {
            self.halt(Halt::Alarm(redact::error_text(&signal.detail)));
        }
    }

    pub(super) fn interrupt(&mut self, reason: &str) {
        if let RunStep::Ask { question, .. } = &self.run.step {
            // No work is cut short, and the question stands.
            self.end(RunOutcome::Stuck, question.clone());
        } else if self.run.is_active() && !self.is_ending() {
            self.end(RunOutcome::Interrupted, redact::error_text(reason));
            self.halt(Halt::Pause);
        }
    }

    pub(super) fn lost(&mut self) {
        self.stop_watching_scripts();
        self.interrupt(words::PROCESS_GONE);
        if self.run.has_process() {
            let end = std::mem::take(&mut self.run.left_behind);
            let take_back = self.review(&end);
            self.run.step = RunStep::Idle;
            let halt = self.run.shift.as_mut().and_then(|shift| shift.halt.take());
            let halt = halt.filter(|halt| *halt != Halt::Pause).unwrap_or_else(|| self.count_loss());
            self.halted(halt, &end);
            self.after_review(take_back);
        }
    }

    /// The work itself may be what kills its host, and must then come to a limit.
    fn count_loss(&mut self) -> Halt {
        let Some(assignment) = &mut self.run.assignment else { return Halt::Pause };
        assignment.losses = assignment.losses.saturating_add(1);
        match assignment.losses {
            ..=FREE_LOSSES => Halt::Pause,
            losses => Halt::TimeOut(words::lost_again(losses)),
        }
    }
}
