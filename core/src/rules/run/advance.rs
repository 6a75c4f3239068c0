//! Choosing the next step, whenever no job is under way.

use super::assignment::{Assignment, Stage, Work};
use super::{Pass, order};
use crate::model::{
    CheckStatus, EventKind, Limit, OnStuck, PhaseCheck, PlanState, RunOutcome, RunStep, TaskStatus, Verdict,
};
use crate::notices::{questions, run as words};
use crate::rules::next;

impl Pass<'_> {
    pub(super) fn advance(&mut self) {
        if self.run.has_job() {
            return;
        }
        // Each round that gives no step closes a task, a check or a stage, or ends the run.
        self.run.step = loop {
            if let Some(step) = self.next_step() {
                break step;
            }
        };
        if self.run.has_job() {
            self.run.job = self.run.job.wrapping_add(1);
            let now = self.now;
            self.with_shift(|shift| shift.timers.begin_job(now));
            self.watch_scripts();
        }
    }

    fn next_step(&mut self) -> Option<RunStep> {
        if let Some(chore) = self.run.chores.pop_front() {
            return Some(RunStep::Git { chore });
        }
        self.hand_over_attempt();
        let Some(shift) = &self.run.shift else {
            let report = self.run.report.clone().map(Box::new);
            return Some(report.map_or(RunStep::Idle, |report| RunStep::Finished { report }));
        };
        if shift.ending.is_some() {
            self.finish();
        } else if let Some(reason) = self.overtaken() {
            self.close_assignment();
            self.end(RunOutcome::Aborted, reason);
        } else if let Some(setup) = self.run.setup_step() {
            return Some(setup);
        } else if let Some(until) = shift.timers.waits_until(self.now) {
            return Some(RunStep::Wait { until });
        } else if shift.offers_fresh {
            return Some(RunStep::Ask {
                question: words::MAY_BE_STUCK.into(),
                choices: words::at_alarm(self.plan),
            });
        } else if let Some(assignment) = self.run.assignment.clone() {
            return self.go_on_with(&assignment);
        } else {
            return self.assign();
        }
        None
    }

    /// Why the run has no plan to work on any more.
    pub(super) fn overtaken(&self) -> Option<String> {
        match self.plan.working_state() {
            state @ (PlanState::Abandoned | PlanState::Archived) => Some(format!("The plan is {state}.")),
            _ => (self.plan.attempt != self.run.plan_attempt).then(|| words::BEGUN_ANEW.into()),
        }
    }

    fn go_on_with(&mut self, assignment: &Assignment) -> Option<RunStep> {
        if !self.run.evidence.take_back.is_empty() {
            self.run.chores.extend(std::mem::take(&mut self.run.evidence.take_back));
            return None;
        }
        let is_dropped = |id| {
            self.plan
                .task(id)
                .is_none_or(|task| task.status == TaskStatus::Skipped || order::is_withheld(task, self.run))
        };
        let is_waived = |check: &PhaseCheck| {
            check.status == CheckStatus::Waived
                && matches!(&assignment.work, Work::Phase(phase, _) if *phase == check.phase)
        };
        let lacks_check =
            matches!(assignment.work, Work::Phase(..)) && self.run.options.check_phase.is_none();
        if assignment.work.task().is_some_and(is_dropped)
            || self.plan.checks.iter().any(is_waived)
            || lacks_check
        {
            self.set_aside();
            return None;
        }
        if assignment.stage == Stage::Agent && self.stops_before_agent(&assignment.work) {
            return None;
        }
        let job = self.job_for(assignment);
        if job.is_none() {
            self.stage_succeeded();
        }
        job
    }

    /// Ends the run if a limit forbids another agent.
    fn stops_before_agent(&mut self, work: &Work) -> bool {
        if self.stops_for_budget() {
            return true;
        }
        // An agent that drives itself could otherwise add tasks without end, by never finishing its own.
        if let Some(reason) = self.too_many_tasks().filter(|_| self.run.options.self_driven) {
            self.save_work(false);
            self.end_for_a_person(RunOutcome::Stuck, reason);
            return true;
        }
        let Some(reason) = self.too_many_agents(work) else { return false };
        self.save_work(false);
        self.end(RunOutcome::Stuck, reason);
        true
    }

    fn assign(&mut self) -> Option<RunStep> {
        if let Some(reason) = self.too_many_tasks() {
            self.end_for_a_person(RunOutcome::Stuck, reason);
            return None;
        }
        self.require_checks();
        let question = match next::question(self.plan) {
            Some(Verdict::AskPerson { limit, choices }) => Some((limit, choices)),
            _ => None,
        };
        let limit = question.as_ref().map(|(limit, _)| *limit);
        let goes_past = limit == Some(Limit::Task) && self.run.options.on_stuck == OnStuck::Continue;
        let work = match limit {
            _ if !self.run.queue.is_empty() => Some(Work::Message),
            _ if self.plan.needs_planning => Some(Work::Plan),
            Some(Limit::Breaker) => self.probe(),
            Some(_) if !goes_past => None,
            _ => self.next_work(),
        };
        match (work, question) {
            (Some(work), _) => self.take_up(work),
            (None, Some((_, choices))) if self.run.options.attended && !goes_past => {
                return Some(RunStep::Ask { question: words::limit_reached(self.plan), choices });
            }
            (None, Some(_)) => self.end(RunOutcome::Stuck, words::limit_reached(self.plan)),
            (None, None) => self.run_out(),
        }
        None
    }

    fn probe(&mut self) -> Option<Work> {
        self.run.shift.as_ref().filter(|shift| shift.may_probe)?;
        let task = order::next_task(self.plan, self.run)?;
        Some(Work::Task(task.id.clone()))
    }

    fn next_work(&self) -> Option<Work> {
        let check = self.run.options.check_phase.as_ref().and_then(|_| order::due_check(self.plan, self.run));
        let check = check.map(|phase| Work::Phase(phase.into(), None));
        check.or_else(|| Some(Work::Task(order::next_task(self.plan, self.run)?.id.clone())))
    }

    fn take_up(&mut self, work: Work) {
        if let Some(closing) = work.task().and_then(|id| order::closing_of_parent(self.plan, id)) {
            // No agent succeeded here, so the breaker has learnt nothing.
            let breaker = self.plan.breaker.clone();
            self.record(closing);
            self.plan.breaker = breaker;
            return;
        }
        if !matches!(work, Work::Phase(..)) && self.stops_for_budget() {
            return;
        }
        if let Some(task) = work.task().and_then(|id| self.plan.task(id)).cloned() {
            self.with_shift(|shift| shift.may_probe = false);
            // An optional or an added task may come after its phase's check has passed.
            for phase in order::phases_of(&task).filter(|_| self.run.options.check_phase.is_some()) {
                let is_outdated =
                    |check: &&mut PhaseCheck| check.phase == phase && check.status == CheckStatus::Passed;
                self.plan
                    .checks
                    .iter_mut()
                    .filter(is_outdated)
                    .for_each(|check| check.status = CheckStatus::Pending);
            }
        }
        self.run.assignment = Some(Assignment::new(work));
    }

    fn require_checks(&mut self) {
        let phases = order::unchecked_phases(self.plan, self.run);
        if self.run.options.check_phase.is_some() && !phases.is_empty() {
            // The phase that stands for the whole plan is known only by its check.
            let checks =
                phases.iter().map(|phase| PhaseCheck { phase: phase.clone(), ..PhaseCheck::default() });
            self.plan.checks.extend(checks);
            self.record(EventKind::RequireChecks { phases });
        }
    }

    /// Nothing can be started, and no limit is the cause.
    fn run_out(&mut self) {
        if let Some(reason) = questions::unanswered(&self.run.open_questions(self.plan)) {
            return self.end(RunOutcome::Stuck, reason);
        }
        let (outcome, reason) = match order::due_check(self.plan, self.run) {
            _ if self.plan.tasks.is_empty() => (RunOutcome::Completed, words::NO_TASKS.into()),
            _ if self.plan.working_state() == PlanState::Completed => {
                (RunOutcome::Completed, words::done(self.plan))
            }
            Some(phase) => (RunOutcome::Stuck, words::check_is_missing(self.plan, phase)),
            None => (
                RunOutcome::Stuck,
                order::why_waiting(self.plan, self.run).unwrap_or(words::NOTHING_CAN_START.into()),
            ),
        };
        self.end(outcome, reason);
    }
}
