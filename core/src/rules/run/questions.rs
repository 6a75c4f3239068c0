//! Agents' questions, and the answers and advice that reach the next prompt.

use super::assignment::{Stage, Work};
use super::{Pass, Run};
use crate::formats::redact;
use crate::model::{AttemptOutcome, OnStuck, Plan, Question, RunOutcome};
use crate::notices::{Advice, Handoff, questions as words};

const MAX_ADVICE: usize = 100;

impl Question {
    /// Completing or skipping its task closes it.
    pub(crate) fn is_open(&self, plan: &Plan) -> bool {
        self.task.as_ref().is_none_or(|id| plan.task(id).is_some_and(|task| task.status.is_open()))
    }
}

impl Run {
    /// Oldest first.
    pub(super) fn open_questions(&self, plan: &Plan) -> Vec<Question> {
        self.questions.iter().filter(|question| question.is_open(plan)).cloned().collect()
    }
}

impl Pass<'_> {
    /// No attempt is spent. The agent's files stay for the next one, unless other tasks come first.
    pub(super) fn blocked(&mut self, work: &Work, text: &str) {
        let text = if text.is_empty() { words::UNSPOKEN.into() } else { redact::error_text(text) };
        self.settle_attempt(AttemptOutcome::Blocked, Some(&text));
        self.take_back_attempt();
        let question = Question { subject: work.subject(), task: work.task().map(Into::into), text };
        if work.task().is_some() && self.run.options.on_stuck == OnStuck::Continue {
            self.say(words::asked(&question));
            self.set_aside();
        } else {
            self.end(RunOutcome::Stuck, words::asked(&question));
            self.save_work(false);
            self.go_to(Stage::Agent, Some(Handoff::BrokenOff));
        }
        self.run.questions.push(question);
    }

    /// Takes a message as an answer, or as advice if it begins with an open task's id and a colon.
    /// Returns whether it was either.
    pub(super) fn answer(&mut self, text: &str) -> bool {
        let addressed = text.split_once(':').and_then(|(id, rest)| {
            let id = id.strip_prefix("task ").or(id.strip_prefix("Task ")).unwrap_or(id);
            let task = self.plan.task(id).filter(|task| task.status.is_open() && !rest.trim().is_empty())?;
            Some((Work::Task(task.id.clone()).subject(), rest.trim()))
        });
        let first =
            self.run.open_questions(self.plan).into_iter().next().map(|question| (question.subject, text));
        let Some((subject, text)) = addressed.or(first) else { return false };
        let question = self.run.questions.extract_if(.., |question| question.subject == subject).next();
        if let Some(report) = &mut self.run.report {
            report.questions.retain(|question| question.subject != subject);
        }
        self.say(match question {
            Some(_) => words::answered(self.plan, &subject, self.run.is_active() && !self.is_ending()),
            None => words::advised(&subject),
        });
        self.keep_advice(Advice {
            subject,
            question: question.map(|question| question.text),
            text: text.into(),
        });
        true
    }

    /// A message that comes while a task is under way, or has failed, may well be about that task.
    pub(super) fn pass_on(&mut self, text: &str) {
        let current = self.run.assignment.as_ref().map(|assignment| &assignment.work);
        let failed = self.plan.failure_info.as_ref().and_then(|failure| match &failure.failed_task_id {
            Some(id) => Some(Work::Task(id.clone())),
            None => failure.failed_phase.clone().map(|phase| Work::Phase(phase, None)),
        });
        if let Some(work) = current.filter(|work| **work != Work::Message).cloned().or(failed) {
            self.keep_advice(Advice { subject: work.subject(), question: None, text: text.into() });
        }
    }

    fn keep_advice(&mut self, advice: Advice) {
        if self.run.advice.len() >= MAX_ADVICE {
            self.run.advice.remove(0);
        }
        self.run.advice.push(advice);
    }
}
