//! Level 1: one plan, for a host with its own storage.

use crate::formats::record;
use crate::model::{
    ArchiveCause, Decision, Event, NewPlan, Outline, Plan, Policy, Result, Retention, Task, Timestamp,
};
use crate::order::Gather;
use crate::rules::sync::{self, Copies};
use crate::rules::{creation, lifecycle, outbox, ready, retention};

impl Plan {
    /// Checks the name and the tasks, and makes a plan whose last activity is `now`.
    ///
    /// ```
    /// use planward_core::{EventKind, NewPlan, Plan, PlanState, Policy, Task};
    ///
    /// let now = "2026-03-01".parse()?;
    /// let mut plan = Plan::new(NewPlan::new("login", vec![Task::new("1.1", "Add the form")]), now)?;
    /// let failure = EventKind::TaskFailed { task: "1.1".into(), error: "type errors".into() }.into();
    /// for _ in 0..3 {
    ///     plan.apply(&Policy::default(), &failure, now)?;
    /// }
    /// assert_eq!(plan.state, PlanState::Failed);
    /// # Ok::<(), planward_core::Error>(())
    /// ```
    pub fn new(new: NewPlan, now: Timestamp) -> Result<Self> {
        creation::create(new, now)
    }

    /// Loads a record.
    pub fn from_json(text: &str) -> Result<Self> {
        record::read("the plan's record", text)
    }

    /// The record, with every key that it was loaded with.
    pub fn to_json(&self) -> String {
        record::write(self)
    }

    /// Decides what follows from an event. A refused event changes nothing.
    pub fn apply(&mut self, policy: &Policy, event: &Event, now: Timestamp) -> Result<Decision> {
        lifecycle::apply(self, policy, event, now)
    }

    /// The types of the events that the plan's state allows.
    pub fn allowed_events(&self) -> Vec<&'static str> {
        lifecycle::allowed(self).collect()
    }

    /// Takes its tasks from a plan file. A status that changed there since the last call wins.
    pub fn sync(&mut self, policy: &Policy, file: &Outline, now: Timestamp) {
        let before = self.clone();
        sync::reconcile(self, policy, Copies { worktree: Some(file), committed: None }, now);
        if *self != before {
            self.revise();
        }
    }

    /// Adds tasks after its own, unless it takes them from a file. A completed plan is at work again.
    pub fn add_tasks(&mut self, policy: &Policy, tasks: Vec<Task>, now: Timestamp) -> Result<()> {
        creation::add_tasks(self, policy, tasks, now)
    }

    /// The tasks that could be started now, the most urgent first. None of them is in progress.
    pub fn ready_tasks(&self, policy: &Policy, with_optional: bool) -> Vec<&Task> {
        ready::unstarted(self, policy, with_optional)
    }

    /// Takes delivered items out of the outbox, and returns the ids that were still there.
    /// A digest's receipts count as ids.
    pub fn acknowledge(&mut self, ids: &[String], now: Timestamp) -> Vec<String> {
        outbox::acknowledge(self, &ids.iter().cloned().gather(), now)
    }

    /// What archiving the plan now would mean. `commits` measures the work of a plan with no tasks.
    pub fn retention(
        &self,
        policy: &Policy,
        cause: ArchiveCause,
        commits: Option<u32>,
        now: Timestamp,
    ) -> Retention {
        retention::of(self, policy, cause, commits, now)
    }
}
