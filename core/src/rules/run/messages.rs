//! What a person types: commands act at once, and anything else waits its turn in the queue.

use super::Pass;
use super::assignment::Stage;
use super::halt::Halt;
use crate::formats::reply::{self, Reply};
use crate::model::{
    Choice, Chore, Error, ErrorCode, Event, EventKind, Result, ResumeOptions, RunOutcome, RunStep, Verdict,
};
use crate::notices::{outcomes, run as words};
use crate::rules::{admission, next};

const MAX_MESSAGES: usize = 100;
const MAX_MESSAGE_BYTES: usize = 32 * 1024;

impl Pass<'_> {
    pub(super) fn message(&mut self, text: &str) -> Result<()> {
        if text.len() > MAX_MESSAGE_BYTES {
            let hint = "Put it in a file, and send the file's name.";
            return Err(Error::new(ErrorCode::LimitExceeded, "the message is longer than 32 KiB", hint));
        }
        let current = self.run.assignment.as_ref().and_then(|assignment| assignment.work.task());
        let reply = match reply::parse(text, self.plan, current, &self.choices()) {
            // An agent's question may be answered with one letter.
            Err(_)
                if !text.trim().is_empty() && !text.trim().starts_with('/') && self.answer(text.trim()) =>
            {
                return Ok(());
            }
            reply => reply?,
        };
        if matches!(self.run.step, RunStep::Ask { .. }) {
            // No agent is running that could have sent it.
            self.with_shift(|shift| shift.tally.agents.clear());
        }
        match reply {
            Reply::Stop => self.stop(),
            Reply::Fresh => self.fresh(),
            Reply::Resume => self.resume()?,
            Reply::Status => self.say(words::status(self.plan, &self.run.step, self.run.queue.len())),
            Reply::Apply(event) => self.command(event)?,
            Reply::Work(text) if self.answer(text) => {}
            Reply::Work(text) => self.enqueue(text)?,
        }
        Ok(())
    }

    /// What a letter can mean. A notice's letters still count after the run that sent it has finished.
    fn choices(&self) -> Vec<Choice> {
        match (&self.run.step, next::question(self.plan)) {
            (RunStep::Ask { choices, .. }, _) => choices.clone(),
            (_, Some(Verdict::AskPerson { choices, .. })) => choices,
            _ => Vec::new(),
        }
    }

    fn enqueue(&mut self, text: &str) -> Result<()> {
        if self.run.queue.len() >= MAX_MESSAGES {
            let message = format!("{MAX_MESSAGES} messages are waiting already");
            return Err(Error::new(ErrorCode::LimitExceeded, message, "Send it when the run has caught up."));
        }
        self.run.queue.push_back(text.into());
        self.pass_on(text);
        self.say(words::queued(self.run.queue.len(), self.run.is_active() && !self.is_ending()));
        Ok(())
    }

    fn stop(&mut self) {
        if self.run.is_active() {
            self.say(words::stopping(self.plan));
            self.end_for_a_person(RunOutcome::Aborted, words::STOPPED.into());
            return self.halt(Halt::Drop);
        }
        self.say(words::nothing_to_stop(self.run.queue.len()));
        self.set_aside();
        self.run.queue.clear();
        (self.run.questions, self.run.advice) = (Vec::new(), Vec::new());
        self.run.report = None;
    }

    fn fresh(&mut self) {
        let has_agent =
            self.run.assignment.as_ref().is_some_and(|assignment| assignment.stage == Stage::Agent);
        let Some(shift) = self.run.shift.as_mut().filter(|shift| has_agent && shift.ending.is_none()) else {
            return self.say(words::NO_AGENT);
        };
        // After an alarm, the work is saved and the handoff written already.
        if !std::mem::take(&mut shift.offers_fresh) && !matches!(shift.halt, Some(Halt::Alarm(_))) {
            self.halt(Halt::Fresh);
        }
        self.say(words::STARTING_FRESH);
    }

    fn resume(&mut self) -> Result<()> {
        if self.can_resume() {
            return self.resume_run(&ResumeOptions::default());
        }
        if self.run.is_active() && !self.plan.breaker.open {
            self.say(words::status(self.plan, &self.run.step, self.run.queue.len()));
            return Ok(());
        }
        self.command(EventKind::Resume {})
    }

    fn command(&mut self, event: EventKind) -> Result<()> {
        let sent = Event { actor: self.run.sender.clone(), ..event.clone().into() };
        admission::check(self.plan, &self.run.policy, &sent, self.now)?;
        let current = self.run.assignment.as_ref().and_then(|assignment| assignment.work.task());
        let leaves_work_alone = match &event {
            EventKind::SkipTask { task, .. } => current != Some(task),
            other => *other == EventKind::Resume {},
        };
        // Skipping does not close the breaker, but it is a person's wish to go on.
        self.with_shift(|shift| shift.may_probe = true);
        if !leaves_work_alone {
            self.halt(Halt::Drop);
        }
        if self.run.options.git && !leaves_work_alone {
            if self.run.has_process() {
                self.say(words::STOPPING_FIRST);
            }
            self.run.chores.push_back(Chore::Apply { event });
            return Ok(());
        }
        if !leaves_work_alone {
            // The agent may take a while to stop, and its end must not undo this event.
            self.take_back_attempt();
        }
        let decision = self.apply(event.clone(), None)?;
        self.decision.outcome.extend(outcomes::of_event(self.plan, &self.run.policy, &event, &decision));
        Ok(())
    }
}
