//! One piece of work, from its agent through its check to its commit.

use serde::{Deserialize, Serialize};

use super::Pass;
use super::evidence::Evidence;
use crate::formats::{commit, redact};
use crate::from_json::FromJson;
use crate::model::{Breaker, Chore, EventKind, NoticeKind, Role, RunStep, TaskStatus};
use crate::notices::{self, Handoff};
use crate::rules::{lifecycle, outbox, tasks};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Assignment {
    pub work: Work,
    pub stage: Stage,
    /// What the next agent's prompt says about the last one.
    pub handoff: Option<Handoff>,
    /// Present while an attempt at a task can still be taken back.
    pub before: Option<Counters>,
    /// How often the run was `lost` during this work.
    #[serde(default)]
    pub losses: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) enum Work {
    Task(String),
    /// A phase's check, and the prompt of its latest repair.
    Phase(String, Option<String>),
    /// The first message in the queue.
    Message,
    Plan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) enum Stage {
    Agent,
    Check,
    Commit,
}

/// The task's failures and the breaker as they were when an attempt began. An agent that ticks its own box
/// clears them, and must not earn more attempts by that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Counters {
    failures: u32,
    last_error: Option<String>,
    breaker: Breaker,
}

impl Assignment {
    pub(super) fn new(work: Work) -> Self {
        let stage = if matches!(work, Work::Phase(..)) { Stage::Check } else { Stage::Agent };
        Self { work, stage, handoff: None, before: None, losses: 0 }
    }
}

impl Work {
    pub(super) fn task(&self) -> Option<&str> {
        match self {
            Self::Task(id) => Some(id),
            _ => None,
        }
    }

    pub(super) fn subject(&self) -> String {
        match self {
            Self::Task(id) => format!("task {id}"),
            Self::Phase(phase, _) => format!("phase {phase}"),
            Self::Message => "message".into(),
            Self::Plan => "planning".into(),
        }
    }
}

impl Pass<'_> {
    /// The job of the assignment's stage. None if this run has no such stage.
    pub(super) fn job_for(&mut self, assignment: &Assignment) -> Option<RunStep> {
        let (options, work) = (&self.run.options, &assignment.work);
        match assignment.stage {
            Stage::Agent => self.agent_for(assignment),
            Stage::Check => {
                let (command, phase) = match work {
                    Work::Task(_) => (options.check_task.clone()?, None),
                    Work::Phase(phase, _) => (options.check_phase.clone()?, Some(phase.clone())),
                    Work::Message | Work::Plan => return None,
                };
                let label = format!("Checking {}", work.subject());
                Some(RunStep::Check { label, task: work.task().map(Into::into), phase, command })
            }
            Stage::Commit => {
                let message = self.commit_message(work).filter(|_| options.git)?;
                Some(RunStep::Git { chore: Chore::CommitWork { message } })
            }
        }
    }

    fn agent_for(&mut self, assignment: &Assignment) -> Option<RunStep> {
        let Assignment { work, handoff, .. } = assignment;
        let (plan, run) = (&*self.plan, &*self.run);
        let limits = &run.policy.failures;
        let (role, label, prompt) = match work {
            Work::Task(id) => {
                let task = plan.task(id).filter(|task| task.status.is_open())?;
                let label = notices::run::task_label(task, limits.task_attempts);
                (Role::Work, label, notices::task_prompt(plan, task, &run.options, limits.task_attempts))
            }
            Work::Phase(phase, prompt) => {
                let repairs = plan.checks.iter().find(|check| check.phase == *phase)?.repairs;
                let label = format!("Repair {repairs} of {} for phase {phase}", limits.repair_attempts);
                (Role::Repair, label, prompt.clone()?)
            }
            Work::Message => {
                let text = run.queue.front()?;
                (
                    Role::Message,
                    notices::run::message_label(&redact::redact(text)),
                    notices::message_prompt(plan, text),
                )
            }
            Work::Plan => (Role::Plan, "Planning afresh".into(), notices::planning_prompt(plan)),
        };
        // All messages share one subject, so work that was saved for an earlier message is not offered to
        // this one.
        let is_related = *work != Work::Message || handoff.is_some();
        let saved = run.saved.iter().rfind(|saved| is_related && saved.subject == work.subject());
        let advice = run.advice.iter().filter(|advice| advice.subject == work.subject());
        // Only a repair's prompt needs the refusal. A task's prompt has it already, as the last error.
        let refusal = run.evidence.refusal.as_deref().filter(|_| matches!(work, Work::Phase(_, Some(_))));
        let prompt = prompt
            + &notices::advice_prompt(advice)
            + &notices::rules_prompt(plan, role, &run.policy.run.protect, refusal)
            + notices::reporting_prompt(run.options.self_driven)
            + &notices::handoff_prompt(plan, handoff.as_ref(), saved);
        let role = if matches!(handoff, Some(Handoff::Stuck { .. })) { Role::Fresh } else { role };
        let command = self.agent_command(work);
        if let Some(id) = work.task() {
            self.begin_attempt(id);
        }
        self.open_attempt(work, role);
        self.begin_watching(assignment);
        Some(RunStep::Agent { role, label, task: work.task().map(Into::into), prompt, command })
    }

    fn commit_message(&self, work: &Work) -> Option<String> {
        let plan = &*self.plan;
        Some(match work {
            Work::Task(id) => commit::task_message(plan, plan.task(id)?),
            Work::Phase(phase, repair) => {
                repair.as_ref().map(|_| commit::plan_message(plan, &format!("Repair phase {phase}")))?
            }
            Work::Message => commit::plan_message(
                plan,
                &notices::run::message_label(&redact::redact(self.run.queue.front()?)),
            ),
            Work::Plan => commit::plan_message(plan, "Plan afresh"),
        })
    }

    fn begin_attempt(&mut self, id: &str) {
        let before = self.plan.task(id).map(|task| Counters {
            failures: task.failure_count,
            last_error: task.last_error.clone(),
            breaker: self.plan.breaker.clone(),
        });
        if let Some(assignment) = &mut self.run.assignment {
            assignment.before = before;
        }
        self.record(EventKind::TaskStarted { task: id.into() });
    }

    /// Takes back what the attempt recorded about its own task. A person's skip stands.
    pub(super) fn take_back_attempt(&mut self) {
        let Some(Assignment { work: Work::Task(id), before, .. }) = &mut self.run.assignment else { return };
        let Some(Counters { failures, last_error, breaker }) = before.take() else { return };
        let plan = &mut *self.plan;
        let task = plan.tasks.iter_mut().find(|task| task.id == *id && task.status != TaskStatus::Skipped);
        let Some(task) = task else { return };
        task.status = if failures > 0 { TaskStatus::Failed } else { TaskStatus::Pending };
        (task.failure_count, task.last_error, task.completed_at) = (failures, last_error, None);
        plan.breaker = breaker;
        plan.revise();
        outbox::withdraw(plan, &[NoticeKind::Completed]);
        tasks::review_failure(plan, &self.run.policy, self.now);
        lifecycle::settle(plan, self.now);
    }

    pub(super) fn go_to(&mut self, stage: Stage, handoff: Option<Handoff>) {
        if let Some(assignment) = &mut self.run.assignment {
            (assignment.stage, assignment.handoff) = (stage, handoff);
        }
    }

    /// Saving comes before any other chore, which may want a clean worktree.
    pub(super) fn save_work(&mut self, clear: bool) {
        if let Some(assignment) = self.run.assignment.as_ref().filter(|_| self.run.options.git) {
            self.run.chores.push_front(Chore::SaveWork { subject: assignment.work.subject(), clear });
        }
    }

    /// Gives the assignment up, and keeps its leftovers out of the next one's commit.
    pub(super) fn set_aside(&mut self) {
        self.save_work(true);
        self.close_assignment();
    }

    pub(super) fn close_assignment(&mut self) {
        if self.run.assignment.take().is_some_and(|assignment| assignment.work == Work::Message) {
            self.run.queue.pop_front();
        }
        self.run.evidence = Evidence::default();
        self.with_shift(|shift| {
            shift.offers_fresh = false;
            shift.timers.end_wait();
        });
    }
}
