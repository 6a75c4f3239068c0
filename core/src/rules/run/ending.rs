//! How a run ends, and what it reports.

use super::assignment::Work;
use super::{Pass, order};
use crate::formats::redact;
use crate::model::{Chore, MergeState, PlanState, Recovery, RunOutcome, RunReport};
use crate::notices::{self, run as words};
use crate::rules::{breaker, next};

const MAX_RECOVERIES: usize = 100;

impl Pass<'_> {
    pub(super) fn is_ending(&self) -> bool {
        self.run.shift.as_ref().is_some_and(|shift| shift.ending.is_some())
    }

    /// The first reason stands.
    pub(super) fn end(&mut self, outcome: RunOutcome, reason: String) {
        let Some(shift) = self.run.shift.as_mut().filter(|shift| shift.ending.is_none()) else { return };
        shift.ending = Some((outcome, reason));
        if self.run.options.git && self.overtaken().is_none() {
            self.commit_plan_files();
            self.run.chores.extend(self.wants_pull_request(outcome).then_some(Chore::Push));
        }
    }

    fn wants_pull_request(&self, outcome: RunOutcome) -> bool {
        self.run.options.open_pr
            && outcome == RunOutcome::Completed
            && self.plan.state == PlanState::Completed
    }

    /// The repository is not as the run needs it, so nothing more is done there.
    pub(super) fn give_up(&mut self, error: &str) {
        self.run.chores.clear();
        let reason = redact::error_text(error);
        match &mut self.run.shift {
            Some(shift) => shift.ending = Some((RunOutcome::Failed, reason)),
            None => self.say(reason),
        }
    }

    pub(super) fn finish(&mut self) {
        let Some(shift) = self.run.shift.take() else { return };
        let (outcome, reason) = shift.ending.unwrap_or_default();
        self.end_spending(outcome);
        let goes_on = self.run.options.self_driven && outcome != RunOutcome::Completed;
        self.run.added_earlier = Some(shift.tally.added_tasks).filter(|added| goes_on && *added > 0);
        let (run, plan) = (&*self.run, &*self.plan);
        let mut choices = next::suggestions(plan, MergeState::default());
        if run.assignment.is_some() || outcome == RunOutcome::Interrupted {
            choices.insert(0, words::resume(plan));
        }
        let questions = run.open_questions(plan);
        if !questions.is_empty() && !choices.contains(&words::resume(plan)) {
            choices.insert(0, words::resume(plan));
        }
        let answers =
            questions.iter().map(|question| notices::questions::answer(plan, question, questions.len() == 1));
        choices.splice(0..0, answers);
        let report = RunReport {
            outcome,
            reason: reason.clone(),
            started_at: shift.started_at,
            ended_at: self.now,
            summary: plan.summary,
            recovery: shift.recovery,
            saved: run.saved.iter().filter(|saved| saved.at >= shift.started_at).cloned().collect(),
            blocked: order::blocked(plan, run),
            waited_seconds: shift.timers.waited_seconds,
            queued: u32::try_from(run.queue.len()).unwrap_or(u32::MAX),
            choices,
            open_pr: self.wants_pull_request(outcome) && plan.pr_number.is_none(),
            questions,
            findings: self.findings_for_report(&shift.tally),
        };
        // A run that stops at a limit sends no notice here, since reaching the limit sent one.
        if outcome == RunOutcome::Interrupted {
            self.notify(words::interrupted(plan, &report, run.commit.as_deref(), self.now));
        } else if outcome == RunOutcome::Failed
            || (outcome == RunOutcome::Stuck
                && (next::question(plan).is_none() || !report.questions.is_empty()))
        {
            self.notify(words::stopped(plan, &report, self.now));
        }
        self.run.report = Some(report);
        self.log("run_finished", Some(reason));
    }

    pub(super) fn note_failure(&mut self, work: &Work, error: &str, has_repair: bool) {
        let Some(recovery) = self.run.shift.as_mut().map(|shift| &mut shift.recovery) else { return };
        let subject = work.subject();
        let earlier = recovery.extract_if(.., |entry| entry.subject == subject).next().unwrap_or_default();
        if recovery.len() >= MAX_RECOVERIES {
            recovery.remove(0);
        }
        recovery.push(Recovery {
            subject,
            failures: earlier.failures.saturating_add(1),
            repairs: earlier.repairs.saturating_add(has_repair.into()),
            recovered: false,
            error: breaker::gist(error),
        });
    }

    /// One message's success says nothing of another's failure.
    pub(super) fn note_recovered(&mut self, work: &Work) {
        let subject = work.subject();
        let entries = self.run.shift.iter_mut().flat_map(|shift| &mut shift.recovery);
        for entry in entries.filter(|entry| entry.subject == subject && *work != Work::Message) {
            entry.recovered = true;
        }
    }
}
