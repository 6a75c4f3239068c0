//! Supervising agents through a plan: what runs next, and what follows when it ends.
//!
//! A run always has one current step, and every event answers with it. So a host keeps no state of its
//! own: it makes the world match the step, and says when the step is over.

mod advance;
mod assignment;
mod attempts;
mod budget;
mod delivery;
mod ending;
mod evidence;
mod fallback;
pub(crate) mod files;
mod halt;
mod jobs;
mod messages;
mod order;
pub(crate) mod plan_text;
mod provider;
mod questions;
mod resume;
mod roster;
mod scripts;
mod self_driven;
mod setup;
mod tampering;
mod test_files;
mod timers;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use self::assignment::Assignment;
use self::attempts::Tally;
use self::budget::Spent;
use self::evidence::Evidence;
use self::fallback::Turns;
use self::halt::Halt;
use self::roster::Roster;
pub(crate) use self::test_files::may_hold_tests;
use self::timers::{Health, Timers};
use super::{admission, lifecycle, outbox};
use crate::formats::saved::Loaded;
use crate::from_json::FromJson;
use crate::model::{
    Action, Attempt, Chore, Decision, Error, ErrorCode, Event, EventKind, Finding, JobEnd, Notice, Plan,
    Policy, Question, Recovery, Result, RunDecision, RunEvent, RunOptions, RunOutcome, RunReport, RunStep,
    SavedWork, Timestamp,
};
use crate::notices::{Advice, run as words};

/// Who the audit log names for what the run decides.
const ACTOR: &str = "run";

/// Takes one plan's tasks to agents, and stops them when they are stuck. Its state is bounded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub(crate) policy: Policy,
    pub(crate) options: RunOptions,
    step: RunStep,
    job: u32,
    /// Absent before the start and after the finish.
    shift: Option<Shift>,
    report: Option<RunReport>,
    /// Outlives a shift that is interrupted.
    assignment: Option<Assignment>,
    /// The plan's `attempt` that the assignment and the saved work belong to.
    plan_attempt: u32,
    chores: VecDeque<Chore>,
    /// A message leaves it only when its work is over.
    queue: VecDeque<String>,
    saved: Vec<SavedWork>,
    pub(crate) commit: Option<String>,
    /// Whether its worktree is new, and no setup has passed there.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) needs_setup: bool,
    #[serde(default, skip_serializing_if = "Spent::is_nothing")]
    spent: Spent,
    /// The latest attempt, until a decision has passed it to the host.
    #[serde(default)]
    attempt: Option<Attempt>,
    #[serde(default)]
    evidence: Evidence,
    /// Present while an agent, a check or git's hooks are at work, and until the worktree is back on the
    /// branch that an agent left.
    #[serde(default)]
    roster: Option<Roster>,
    #[serde(default)]
    is_off_branch: bool,
    /// The paths that no chore may commit or clear, sorted.
    #[serde(default)]
    left_out: Vec<String>,
    #[serde(default)]
    findings: Vec<Finding>,
    #[serde(default)]
    questions: Vec<Question>,
    /// Answers and advice for agents' prompts. Each stays until its subject is completed.
    #[serde(default)]
    advice: Vec<Advice>,
    /// A self-driven run has ended in a way that only a person's `resume` lifts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_resume: bool,
    /// The tasks that an agent which drives itself added before its last `start`. They still count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    added_earlier: Option<u32>,
    /// Sentences that the next decision begins with.
    #[serde(skip)]
    unsaid: Vec<String>,
    /// What the agent of a run that is `lost` left behind, if the host has looked.
    #[serde(skip)]
    pub(crate) left_behind: JobEnd,
    /// Who sends the event. Only a repository command knows, and that always reports on changes.
    #[serde(skip)]
    pub(crate) sender: Option<String>,
    /// The plan of its first event, and the only one that it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plan_id: Option<String>,
    /// Fingerprints of the latest events' ids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    recent_event_ids: Vec<String>,
    #[serde(skip)]
    pub(crate) loaded: Loaded,
}

/// What lasts from one start to its finish.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
struct Shift {
    started_at: Timestamp,
    timers: Timers,
    health: Health,
    /// Why the current job is being stopped.
    halt: Option<Halt>,
    /// Whether one attempt may pass an open breaker.
    may_probe: bool,
    /// Whether a person has yet to choose between `fresh` and `stop`.
    offers_fresh: bool,
    /// The run finishes so, once its chores are done.
    ending: Option<(RunOutcome, String)>,
    recovery: Vec<Recovery>,
    #[serde(default, skip_serializing_if = "Turns::is_unused")]
    turns: Turns,
    #[serde(default)]
    warned_of_json: bool,
    #[serde(default)]
    tally: Tally,
}

/// One event on its way through the rules.
struct Pass<'a> {
    run: &'a mut Run,
    plan: &'a mut Plan,
    now: Timestamp,
    decision: RunDecision,
}

impl Run {
    /// The run keeps this policy, whatever becomes of its source.
    pub fn new(policy: &Policy) -> Self {
        Self { policy: policy.clone(), ..Self::default() }
    }

    /// For a repository command, which keeps each run with its plan and under a lock.
    pub(crate) fn decide(
        &mut self,
        plan: &mut Plan,
        event: &RunEvent,
        now: Timestamp,
    ) -> Result<RunDecision> {
        let mut pass = Pass::new(self, plan, now);
        match event {
            RunEvent::Start(options) => pass.start(options.clone())?,
            RunEvent::JobEnded(end) => pass.job_ended(end)?,
            RunEvent::Alarm { signal } => pass.alarm(signal),
            RunEvent::Tick { last_output_at, wait } => pass.tick(*last_output_at, wait.as_ref()),
            RunEvent::Health { alive, boot_id } => pass.health(*alive, boot_id.as_deref()),
            RunEvent::Message { text } => pass.message(text)?,
            RunEvent::Interrupt { reason } => {
                pass.interrupt(reason.as_deref().unwrap_or(words::ASKED_TO_STOP))
            }
            RunEvent::Lost {} => pass.lost(),
            RunEvent::Progress(progress) => pass.progress(progress),
            RunEvent::Resume(changes) => pass.resume_run(changes)?,
        }
        pass.count_time(event);
        pass.advance();
        let decision = pass.decision;
        Ok(self.with_step(decision))
    }

    fn with_step(&self, mut decision: RunDecision) -> RunDecision {
        if matches!(self.step, RunStep::Git { .. }) {
            decision.leave_out.clone_from(&self.left_out);
        }
        RunDecision { step: self.step.clone(), job: self.job, deadline: self.deadline(), ..decision }
    }

    /// What should be going on now.
    pub fn step(&self) -> &RunStep {
        &self.step
    }

    /// The number of the latest job, which grows with each agent, check or git step. It is 0 before the
    /// first.
    pub fn job(&self) -> u32 {
        self.job
    }

    /// Whether it has started and not finished.
    pub fn is_active(&self) -> bool {
        self.shift.is_some()
    }

    /// Whether it finished with work to go on with, which a `resume` message does.
    pub(crate) fn is_paused(&self) -> bool {
        let is_cut_short =
            |report: &RunReport| report.outcome == RunOutcome::Interrupted || !report.questions.is_empty();
        !self.is_active() && (self.assignment.is_some() || self.report.as_ref().is_some_and(is_cut_short))
    }

    /// The messages whose work is not over, oldest first.
    pub fn queue(&self) -> Vec<String> {
        self.queue.iter().cloned().collect()
    }

    /// Whether uncommitted changes may be those of an agent that was cut short.
    pub(crate) fn has_unfinished_work(&self, plan: &Plan) -> bool {
        self.assignment.is_some() && self.plan_attempt == plan.attempt
    }

    /// What is being worked on, as in `task 1.2`.
    pub(crate) fn subject(&self) -> Option<String> {
        self.assignment.as_ref().map(|assignment| assignment.work.subject())
    }

    /// Whether it is the end of another job than the one under way.
    fn is_late(&self, end: &JobEnd) -> bool {
        end.job.is_some_and(|job| job != self.job || !self.has_job())
    }

    fn has_process(&self) -> bool {
        matches!(self.step, RunStep::Agent { .. } | RunStep::Check { .. } | RunStep::Stop)
    }

    fn has_job(&self) -> bool {
        self.has_process() || matches!(self.step, RunStep::Git { .. })
    }
}

impl<'a> Pass<'a> {
    fn new(run: &'a mut Run, plan: &'a mut Plan, now: Timestamp) -> Self {
        let decision = RunDecision { outcome: std::mem::take(&mut run.unsaid), ..RunDecision::default() };
        Self { run, plan, now, decision }
    }

    fn start(&mut self, mut options: RunOptions) -> Result<()> {
        if self.run.is_active() || self.run.has_job() {
            return Err(Error::new(
                ErrorCode::Locked,
                format!("plan {} is being run already", self.plan.name),
                "Let that run finish, or send it `stop`. If its process is gone, send `lost` first.",
            ));
        }
        admission::check(self.plan, &self.run.policy, &EventKind::Start {}.into(), self.now)?;
        self.admit_self_driven(&options)?;
        if self.run.plan_attempt != self.plan.attempt {
            (self.run.assignment, self.run.saved) = (None, Vec::new());
            (self.run.findings, self.run.advice) = (Vec::new(), Vec::new());
            (self.run.plan_attempt, self.run.added_earlier) = (self.plan.attempt, None);
        }
        if self.run.report.as_ref().is_some_and(|report| report.outcome == RunOutcome::Completed) {
            self.run.findings.clear();
        }
        // Open questions are dropped, since a person may have answered them in the plan file.
        self.run.questions.clear();
        let queued_at_start = u32::try_from(self.run.queue.len()).unwrap_or(u32::MAX);
        let added_tasks = self.run.added_earlier.take().filter(|_| options.self_driven).unwrap_or_default();
        self.run.shift = Some(Shift {
            started_at: self.now,
            health: Health::due_at(options.health_url.as_ref().map(|_| self.now)),
            may_probe: self.plan.breaker.open && !options.self_driven,
            tally: Tally { queued_at_start, added_tasks, ..Tally::default() },
            ..Shift::default()
        });
        options.attended &= !options.unattended;
        self.begin_spending();
        (self.run.options, self.run.report) = (options, None);
        self.log("run_started", None);
        if self.run.options.git {
            self.run.chores.push_back(Chore::Apply { event: EventKind::Start {} });
            self.commit_plan_files();
        }
        Ok(())
    }

    /// A refusal means that the plan was put away or rewritten meanwhile, which `advance` sees for itself.
    fn record(&mut self, kind: EventKind) -> Decision {
        self.apply(kind, Some(ACTOR)).unwrap_or_default()
    }

    fn apply(&mut self, kind: EventKind, actor: Option<&str>) -> Result<Decision> {
        let event = Event { actor: actor.map(Into::into), ..kind.into() };
        let decision = lifecycle::apply(self.plan, &self.run.policy, &event, self.now)?;
        let for_host = decision.actions.iter().filter(|action| !matches!(action, Action::StartRepair { .. }));
        self.decision.actions.extend(for_host.cloned());
        self.decision.notices.extend(decision.notices.iter().cloned());
        self.decision.audit.extend(decision.audit.iter().cloned());
        Ok(decision)
    }

    fn log(&mut self, event: &str, reason: Option<String>) {
        let mut entry = lifecycle::audit(self.plan, event, ACTOR, self.now);
        entry.reason = reason;
        self.decision.audit.push(entry);
    }

    fn notify(&mut self, notice: Notice) {
        self.plan.revise();
        self.decision.notices.push(outbox::post_notice(self.plan, notice));
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.decision.outcome.push(sentence.into());
    }

    fn with_shift(&mut self, change: impl FnOnce(&mut Shift)) {
        if let Some(shift) = &mut self.run.shift {
            change(shift);
        }
    }

    fn commit_plan_files(&mut self) {
        let message = crate::formats::commit::plan_message(self.plan, "Record the plan's progress");
        self.run.chores.push_back(Chore::CommitPlanFiles { message });
    }
}
