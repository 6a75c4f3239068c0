//! An agent that drives itself. The server drives a run, as `planward run` does, and the caller is its agent.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;
use std::{fs, mem};

use planward_core::{
    Command, Error, ErrorCode, JobEnd, ReportBody, Result, RunEvent, RunOptions, RunOutcome, RunStep,
    RunUpdate, Summary,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Server;
use crate::host::timestamp;
use crate::os;

#[derive(Default)]
pub struct Work {
    /// The run that this process drives. Its step is the one that the agent was last given.
    run: Option<RunUpdate>,
    /// What the run's wake file said before its last event.
    wake: Vec<u8>,
    /// What has happened that the agent has yet to hear.
    outcome: Vec<String>,
    /// The plans that the agent was given steps of, and has not completed.
    unfinished: BTreeSet<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Next {
    /// A plan's name, or the path of a plan file. Without it, the current branch's plan, or the only one.
    plan: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Done {
    /// The open step's `task`. Leave it out only if the step has none.
    task: Option<String>,
    /// Only if no file needed changing: why not.
    unchanged: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Failed {
    /// The open step's `task`. Leave it out only if the step has none.
    task: Option<String>,
    /// What went wrong, for the next attempt and for a person.
    error: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Blocked {
    /// The open step's `task`. Leave it out only if the step has none.
    task: Option<String>,
    /// What you need a person to tell you.
    question: String,
}

/// Where a run stands.
#[derive(Serialize, JsonSchema)]
pub struct Progress {
    /// The plan's name.
    plan: String,
    /// The folder to work in.
    worktree: String,
    /// What has happened since the last result.
    outcome: Vec<String>,
    summary: Summary,
    /// `agent` is work for you. After `finished`, stop.
    step: RunStep,
}

impl Work {
    pub fn unfinished_plan(&self) -> Option<&str> {
        self.unfinished.first().map(String::as_str)
    }
}

impl Server {
    pub fn next_task(&mut self, Next { plan }: Next) -> Result<Progress> {
        let update = match (self.work.run.clone(), plan) {
            (Some(open), Some(named)) if !self.names(&open, &named) => {
                let message = format!("a step of plan {} is open", open.plan.name);
                let hint = "End it with task_done, task_failed or task_blocked. To see it, name no plan.";
                return Err(Error::new(ErrorCode::Locked, message, hint));
            }
            (Some(open), _) => open,
            (None, plan) => {
                let mut options = RunOptions::default();
                options.self_driven = true;
                let plan = self.add_if_new(self.plan(plan))?;
                self.send(plan, RunEvent::Start(options))?
            }
        };
        Ok(self.give(update))
    }

    pub fn task_done(&mut self, Done { task, unchanged }: Done) -> Result<Progress> {
        self.end_step(task, |end| end.unchanged = unchanged)
    }

    pub fn task_failed(&mut self, Failed { task, error }: Failed) -> Result<Progress> {
        self.end_step(task, |end| end.error = Some(error))
    }

    pub fn task_blocked(&mut self, Blocked { task, question }: Blocked) -> Result<Progress> {
        self.end_step(task, |end| end.blocked = Some(question))
    }

    /// Lets the run act on the time, and on what people have sent it.
    pub fn keep_up(&mut self) {
        let Some(open) = &mut self.work.run else { return };
        let now = self.host.options.now.unwrap_or_else(|| timestamp(SystemTime::now()));
        let wake = fs::read(&open.wake_file).unwrap_or_default();
        if open.run.deadline.take_if(|deadline| *deadline <= now).is_none() && wake == self.work.wake {
            return;
        }
        self.work.wake = wake;
        let (plan, job) = (Some(open.plan.id.clone()), open.run.job);
        // The agent's output is not seen here, so it is never taken for silent.
        let ticked = self.send(plan, RunEvent::Tick { last_output_at: Some(now), wait: None });
        let kept_up = ticked.and_then(|update| match update.run.step {
            RunStep::Finished { report } => {
                self.work.outcome.push(report.reason);
                Ok(())
            }
            _ if update.run.job == job => Ok(()),
            // A step that the agent knows nothing of must not run up against its time limit.
            _ => self.interrupt("The agent's step is over, and it has not asked for the next."),
        });
        self.warnings.extend(kept_up.err().map(|error| error.to_string()));
    }

    /// The agent's files stay, and are saved too.
    pub fn leave(&mut self) -> Result<()> {
        self.interrupt("The agent's session has ended.")
    }

    fn interrupt(&mut self, reason: &str) -> Result<()> {
        let Some(open) = self.work.run.take() else { return Ok(()) };
        self.send(Some(open.plan.id), RunEvent::Interrupt { reason: Some(reason.into()) }).map(drop)
    }

    fn names(&self, open: &RunUpdate, named: &str) -> bool {
        let reported = self.host.run(Command::Report { plan: Some(named.into()), format: None });
        matches!(reported.map(|report| report.body), Ok(ReportBody::Work(work)) if work.plan == open.plan.name)
    }

    fn add_if_new(&mut self, plan: Option<String>) -> Result<Option<String>> {
        match plan {
            Some(file) if self.host.is_new_plan_file(&file)? => {
                self.check_is_inside(&file)?;
                let added = self.run(Command::Add { file: Some(file), name: None })?;
                let ReportBody::Change(change) = added.body else {
                    unreachable!("adding a plan is a change")
                };
                Ok(Some(change.plan.id))
            }
            plan => Ok(plan),
        }
    }

    /// The server writes marks into a plan's file, and the agent's sandbox does not hold it.
    fn check_is_inside(&self, file: &str) -> Result<()> {
        let dir = self.host.dir()?;
        if os::canonical(&Path::new(&dir).join(file)).is_ok_and(|path| path.starts_with(&dir)) {
            return Ok(());
        }
        let hint = "Leave that to a person, who can run `planward add` at a terminal.";
        Err(Error::new(ErrorCode::InvalidInput, format!("{file} is outside {dir}"), hint))
    }

    /// `task` guards against a call that is repeated, or meant for a step that is over.
    fn end_step(&mut self, task: Option<String>, describe: impl FnOnce(&mut JobEnd)) -> Result<Progress> {
        let Some(open) = &self.work.run else {
            let message = format!("no step is open. {}", mem::take(&mut self.work.outcome).join(" "));
            return Err(Error::new(ErrorCode::EventNotAllowed, message.trim(), "Call next_task."));
        };
        if let RunStep::Agent { task: own, label, .. } = &open.run.step
            && *own != task
        {
            let hint = match own {
                Some(id) => format!("Once you have worked on that, give \"{id}\" as `task`."),
                None => "Once you have worked on that, leave `task` out.".into(),
            };
            return Err(Error::new(
                ErrorCode::InvalidInput,
                format!("`task` is not that of the open step, which is: {label}"),
                hint,
            ));
        }
        let mut end = end_of(open);
        describe(&mut end);
        let update = self.send(Some(open.plan.id.clone()), RunEvent::JobEnded(end))?;
        Ok(self.give(update))
    }

    fn send(&mut self, plan: Option<String>, event: RunEvent) -> Result<RunUpdate> {
        let report = self.run(Command::Run { plan, event })?;
        let ReportBody::Run(mut update) = report.body else {
            unreachable!("a run's event has a run's report")
        };
        self.work.outcome.append(&mut update.run.outcome);
        let is_driver = update.is_driver;
        self.work.run = is_driver.then(|| RunUpdate::clone(&update));
        match update.run.step {
            // There is no process to stop. The agent hears of it with its next call.
            RunStep::Stop if is_driver => {
                self.send(Some(update.plan.id.clone()), RunEvent::JobEnded(end_of(&update)))
            }
            _ => Ok(*update),
        }
    }

    fn give(&mut self, RunUpdate { plan, run, worktree, .. }: RunUpdate) -> Progress {
        match &run.step {
            RunStep::Finished { report } if report.outcome == RunOutcome::Completed => {
                self.work.unfinished.remove(&plan.name);
            }
            RunStep::Finished { .. } => {}
            _ => drop(self.work.unfinished.insert(plan.name.clone())),
        }
        let outcome = mem::take(&mut self.work.outcome);
        Progress { plan: plan.name, worktree, outcome, summary: plan.summary, step: run.step }
    }
}

fn end_of(update: &RunUpdate) -> Box<JobEnd> {
    let mut end = Box::<JobEnd>::default();
    end.job = Some(update.run.job);
    end
}
