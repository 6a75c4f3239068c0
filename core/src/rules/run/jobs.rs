//! What follows when an agent, a check or a chore has ended.

use super::Pass;
use super::assignment::{Assignment, Stage, Work};
use super::evidence;
use super::halt::Halt;
use crate::formats::{clip, redact};
use crate::model::{
    Action, AttemptOutcome, Chore, Decision, Error, ErrorCode, EventKind, JobEnd, Result, RunOutcome,
    RunStep, SavedWork, TaskStatus, WatchReport,
};
use crate::notices::{Handoff, agents, findings, outcomes, run as words};
use crate::rules::breaker::gist;

/// Of a longer output of a check, the repair agent gets this much of the start and of the end.
const OUTPUT_BYTES: usize = 16 * 1024;
const MAX_SAVED: usize = 50;

impl Pass<'_> {
    pub(super) fn job_ended(&mut self, end: &JobEnd) -> Result<()> {
        if self.run.is_late(end) {
            return Ok(());
        }
        if !self.run.has_job() {
            return Err(Error::new(
                ErrorCode::EventNotAllowed,
                format!("the run of plan {} has no job that could end", self.plan.name),
                "Send `jobEnded` only for an agent, check, git or stop step.",
            ));
        }
        if self.run.is_setting_up() && self.run.has_process() {
            self.setup_ended(end);
            return Ok(());
        }
        self.run.commit = end.commit.clone().or(self.run.commit.take());
        let take_back = self.review(end);
        let step = std::mem::take(&mut self.run.step);
        let is_checkout = step == RunStep::Git { chore: Chore::Apply { event: EventKind::Start {} } };
        if is_checkout && end.error.is_none() {
            self.run.is_off_branch = false;
        }
        if let Some(name) = &end.saved {
            self.note_saved(&step, name);
        }
        if let Some(end) = self.hear_agent(&step, end) {
            self.agent_ended(&end, "");
        }
        let refusal = self.run.evidence.refusal.clone().filter(|_| !take_back.is_empty());
        let is_paused = self.run.shift.as_ref().is_some_and(|shift| shift.halt == Some(Halt::Pause));
        match (step, end.error.as_deref()) {
            (RunStep::Agent { prompt, .. }, _) => self.agent_ended(end, &prompt),
            (step, _) if let Some(refusal) = &refusal => self.scripts_refused(step, refusal),
            // What interrupts the run may have ended the commit's hooks too. It is tried again when the run goes on.
            (RunStep::Git { chore: Chore::CommitWork { .. } }, Some(_)) if is_paused => {}
            (RunStep::Git { chore: Chore::CommitWork { .. } }, None) if end.changed == Some(false) => {
                self.nothing_committed()
            }
            (RunStep::Check { .. } | RunStep::Git { chore: Chore::CommitWork { .. } }, None) => {
                self.stage_succeeded()
            }
            (RunStep::Check { command, .. }, Some(output)) if self.check_cannot_start(&command, output) => {}
            (RunStep::Check { command, .. }, Some(output)) => self.check_failed(command, output),
            (RunStep::Git { chore }, Some(error)) => self.chore_failed(&chore, error),
            _ => {}
        }
        if let Some(halt) = self.run.shift.as_mut().and_then(|shift| shift.halt.take()) {
            self.halted(halt, end);
        }
        self.after_review(take_back);
        Ok(())
    }

    fn note_saved(&mut self, step: &RunStep, name: &str) {
        let subject = match (step, &self.run.assignment) {
            (RunStep::Git { chore: Chore::SaveWork { subject, .. } }, _) => subject.clone(),
            (RunStep::Git { chore: Chore::ResetBranch { subject } }, _) => {
                return self.find(findings::commits_kept(subject, name));
            }
            (_, Some(assignment)) => assignment.work.subject(),
            _ => return,
        };
        let saved = SavedWork { subject, name: name.into(), at: self.now };
        self.say(words::saved(&saved));
        if let Some(attempt) = &mut self.run.attempt {
            attempt.saved = Some(name.into());
        }
        if self.run.saved.len() >= MAX_SAVED {
            self.run.saved.remove(0);
        }
        self.run.saved.push(saved);
    }

    fn agent_ended(&mut self, end: &JobEnd, prompt: &str) {
        let watch = end.watch.as_ref();
        let denials = watch.map_or(&[][..], |watch| &watch.provider.denials);
        if self.provider_stopped(end) {
            return;
        }
        if let Some(refusal) = self.run.evidence.refusal.clone() {
            self.fail(&refusal);
        } else if !denials.is_empty() && end.changed == Some(false) && !evidence::asks(end, prompt) {
            self.halted(Halt::Pause, end);
            self.end(RunOutcome::Stuck, agents::denied(denials, watch.map(|watch| watch.format)));
        } else if let Some(WatchReport { stuck: true, reason, .. }) = watch {
            self.halted(Halt::Alarm(reason.clone().unwrap_or_default()), end);
        } else {
            self.judge(end, prompt);
        }
    }

    /// An agent may say `task fail` itself, and then exit as if all were well.
    pub(super) fn reported_failure(&self) -> Option<String> {
        let task = self.plan.task(self.run.assignment.as_ref()?.work.task()?)?;
        (task.status == TaskStatus::Failed).then(|| task.last_error.clone().unwrap_or_default())
    }

    pub(super) fn stage_succeeded(&mut self) {
        let Some(Assignment { work, stage, .. }) = self.run.assignment.clone() else { return };
        match (stage, &work) {
            (Stage::Agent, _) => return self.go_to(Stage::Check, None),
            (Stage::Check, _) => return self.go_to(Stage::Commit, None),
            (Stage::Commit, Work::Task(id)) => {
                self.announce(EventKind::TaskCompleted { task: id.clone() });
            }
            (Stage::Commit, Work::Phase(phase, _)) => {
                self.announce(EventKind::PhasePassed { phase: phase.clone() });
            }
            (Stage::Commit, Work::Message) => self.say(words::MESSAGE_DONE),
            (Stage::Commit, Work::Plan) => {
                self.record(EventKind::Planned {});
                self.say(words::PLANNED);
            }
        }
        self.attempt_completed(&work);
        self.note_recovered(&work);
        self.close_assignment();
    }

    fn announce(&mut self, event: EventKind) -> Decision {
        let decision = self.record(event.clone());
        self.decision.outcome.extend(outcomes::of_event(self.plan, &self.run.policy, &event, &decision));
        decision
    }

    pub(super) fn check_failed(&mut self, command: String, output: &str) {
        let Some(Assignment { work: Work::Phase(phase, _), .. }) = self.run.assignment.clone() else {
            return self.fail(&words::check_error(&command, output));
        };
        self.settle_attempt(AttemptOutcome::Failed, Some(&words::check_error(&command, output)));
        let error = clip::both_ends(output, OUTPUT_BYTES);
        let event = EventKind::PhaseFailed { phase: phase.clone(), error, command: Some(command) };
        let prompt = self.announce(event).actions.into_iter().find_map(|action| match action {
            Action::StartRepair { prompt, .. } => Some(prompt),
            _ => None,
        });
        let has_repair = prompt.is_some();
        let work = Work::Phase(phase, prompt);
        self.note_failure(&work, output, has_repair);
        match has_repair {
            true => self.run.assignment = Some(Assignment { stage: Stage::Agent, ..Assignment::new(work) }),
            false => self.set_aside(),
        }
    }

    /// The assignment's attempt has failed.
    pub(super) fn fail(&mut self, error: &str) {
        let Some(Assignment { work, .. }) = self.run.assignment.clone() else { return };
        self.settle_attempt(AttemptOutcome::Failed, Some(error));
        match &work {
            Work::Task(id) => self.fail_task(id, error),
            // Only the check says whether a repair has worked.
            Work::Phase(..) => return self.go_to(Stage::Check, None),
            Work::Message => {
                let text = redact::redact(self.run.queue.front().map_or("", String::as_str));
                self.notify(words::message_failed(self.plan, &text, &redact::error_text(error), self.now));
                self.set_aside();
            }
            Work::Plan => {
                self.set_aside();
                self.end(RunOutcome::Stuck, words::planning_failed(&gist(error)));
            }
        }
        self.note_failure(&work, error, false);
    }

    fn fail_task(&mut self, id: &str, error: &str) {
        if self.plan.task(id).is_none_or(|task| task.status == TaskStatus::Skipped) {
            return self.set_aside();
        }
        self.take_back_attempt();
        let event = EventKind::TaskFailed { task: id.into(), error: error.into() };
        let decision = self.record(event.clone());
        let counted = outcomes::of_event(self.plan, &self.run.policy, &event, &decision);
        self.decision.outcome.extend(counted.map(|counted| format!("{counted} {}", gist(error))));
        match decision.reached_limit || self.plan.breaker.open {
            true => self.set_aside(),
            false => self.go_to(Stage::Agent, None),
        }
    }

    pub(super) fn chore_failed(&mut self, chore: &Chore, error: &str) {
        match chore {
            // A commit hook is one more check, and the next agent can deal with what it says.
            Chore::CommitWork { .. } => self.check_failed("git commit".into(), error),
            Chore::Apply { event } if *event != (EventKind::Start {}) => self.say(error),
            Chore::CommitPlanFiles { .. } if self.is_ending() => {
                self.say(words::uncommitted_plan_files(error))
            }
            Chore::SaveWork { .. } | Chore::ResetBranch { .. } if self.run.evidence.refusal.is_some() => {
                let saving = self.run.chores.iter().filter(|next| matches!(next, Chore::SaveWork { .. }));
                self.run.evidence.take_back = std::iter::once(chore).chain(saving).cloned().collect();
                self.give_up(error)
            }
            // Going on would mix this work into the next commit, or put it on the wrong branch.
            Chore::Apply { .. }
            | Chore::CommitPlanFiles { .. }
            | Chore::Push
            | Chore::SaveWork { .. }
            | Chore::ResetBranch { .. } => self.give_up(error),
        }
    }
}

/// What a fresh agent's prompt says about one that was stopped.
pub(super) fn handoff(reason: String, watch: Option<&WatchReport>) -> Handoff {
    Handoff::Stuck {
        reason,
        tried: watch.iter().flat_map(|watch| &watch.signals).map(|signal| signal.detail.clone()).collect(),
        last_words: watch.map(|watch| watch.tail.clone()).unwrap_or_default(),
        last_error: watch.and_then(|watch| watch.last_error.clone()),
    }
}
