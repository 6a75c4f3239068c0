//! Which tasks an agent may start, and which first. A task does not wait for those above it in the file,
//! unless one of them is a gate.

use super::tasks::is_spent;
use crate::formats::plan_file::MAX_DEPTH;
use crate::model::{Plan, PlanState, Policy, Task, TaskStatus};
use crate::notices::waiting;
use crate::table::Table;

/// The tasks that nobody has started and that could be, in the order in which a run takes them.
pub(crate) fn unstarted<'a>(plan: &'a Plan, policy: &Policy, with_optional: bool) -> Vec<&'a Task> {
    let is_at_work =
        !plan.breaker.open && !matches!(plan.working_state(), PlanState::Abandoned | PlanState::Archived);
    let (readiness, mut tasks) = (Readiness::of(plan, with_optional), Vec::<&Task>::new());
    for task in readiness.ready(policy).filter(|task| is_at_work && task.status != TaskStatus::InProgress) {
        tasks.insert(tasks.partition_point(|earlier| readiness.rank(earlier) <= readiness.rank(task)), task);
    }
    tasks
}

pub(super) struct Readiness<'a> {
    plan: &'a Plan,
    with_optional: bool,
    tasks: Table<&'a str, &'a Task>,
    subtasks: Table<&'a str, Vec<&'a Task>>,
}

impl<'a> Readiness<'a> {
    pub(super) fn of(plan: &'a Plan, with_optional: bool) -> Self {
        let mut readiness = Self { plan, with_optional, tasks: Table::default(), subtasks: Table::default() };
        for task in &plan.tasks {
            readiness.tasks.insert(&task.id, task);
            if let Some(parent) = &task.parent {
                readiness.subtasks.entry(parent).or_default().push(task);
            }
        }
        readiness
    }

    /// The task that a retry put first in line, else the most urgent, else the first in the file. Those in
    /// `passed_over` are never chosen.
    pub(super) fn next(&self, policy: &Policy, passed_over: &[&str]) -> Option<&'a Task> {
        let wanted = self.ready(policy).filter(|task| !passed_over.contains(&&*task.id));
        wanted.min_by_key(|task| self.rank(task))
    }

    fn ready(&self, policy: &Policy) -> impl Iterator<Item = &'a Task> {
        self.before_gate().filter(|task| {
            self.is_wanted(task)
                && task.hold.is_none()
                && !is_spent(task, policy)
                && self.awaited(task).next().is_none()
        })
    }

    fn rank(&self, task: &Task) -> (bool, u32) {
        let is_first_in_line = self.plan.next_task.as_ref() == Some(&task.id);
        (!is_first_in_line, task.priority.unwrap_or(u32::MAX))
    }

    /// Whether the task is still to be done, now or later.
    pub(super) fn is_wanted(&self, task: &Task) -> bool {
        task.status.is_open() && (self.with_optional || !task.is_unstarted_optional())
    }

    /// Whether its subtasks are all of its work. Optional ones only add to it.
    pub(super) fn is_heading(&self, task: &Task) -> bool {
        self.subtasks_of(task).any(|subtask| task.optional || !subtask.optional)
    }

    /// The tasks that must close first: its subtasks, and what it or its parents depend on.
    pub(super) fn awaited(&self, task: &'a Task) -> impl Iterator<Item = &'a str> {
        let parent = |task: &&'a Task| self.tasks.get(task.parent.as_deref()?).copied();
        let line = move || std::iter::successors(Some(task), parent).take(MAX_DEPTH);
        // A parent waits for its subtasks, so they cannot wait for it.
        let declared = line().flat_map(|task| &task.depends_on);
        let declared = declared.filter(move |id| line().all(|own| own.id != **id));
        let declared = declared.filter_map(|id| self.tasks.get(id.as_str()).copied());
        declared.chain(self.subtasks_of(task)).filter(|task| self.is_wanted(task)).map(|task| &*task.id)
    }

    /// When no task is ready: what only a person can change, if that is the cause.
    pub(super) fn why_waiting(&self) -> Option<String> {
        let is_held = |task: &&Task| self.is_wanted(task) && task.hold.is_some();
        let held: Vec<&Task> = self.before_gate().filter(is_held).collect();
        let has_only_spares =
            self.plan.summary.open() > 0 && !self.plan.tasks.iter().any(|task| self.is_wanted(task));
        match self.plan.tasks.iter().find(|task| self.is_shut_gate(task)) {
            _ if !held.is_empty() => Some(waiting::on_hold(&held)),
            Some(gate) => Some(waiting::at_gate(self.plan, gate)),
            None => has_only_spares.then(|| waiting::ONLY_OPTIONAL.into()),
        }
    }

    fn before_gate(&self) -> impl Iterator<Item = &'a Task> {
        self.plan.tasks.iter().take_while(|task| !self.is_shut_gate(task))
    }

    fn is_shut_gate(&self, task: &Task) -> bool {
        task.gate.is_some() && self.is_wanted(task)
    }

    fn subtasks_of(&self, task: &Task) -> impl Iterator<Item = &'a Task> {
        self.subtasks.get(&*task.id).into_iter().flatten().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{NewPlan, Timestamp};
    use crate::rules::{creation, lifecycle};

    fn plan(tasks: &str) -> Plan {
        let new = NewPlan::new("demo", serde_json::from_str(tasks).unwrap());
        creation::create(new, Timestamp::default()).unwrap()
    }

    /// Completes whatever is ready until nothing is, and returns the ids.
    fn work(plan: &mut Plan, with_optional: bool) -> Vec<String> {
        let mut ids = Vec::new();
        while let Some(id) =
            Readiness::of(plan, with_optional).next(&Policy::default(), &[]).map(|task| task.id.clone())
        {
            plan.tasks.iter_mut().find(|task| task.id == id).unwrap().status = TaskStatus::Completed;
            ids.push(id);
        }
        lifecycle::settle(plan, Timestamp::default());
        ids
    }

    #[test]
    fn priority_orders_only_what_is_ready() {
        let mut plan = plan(
            r#"[{"id": "a"}, {"id": "b", "priority": 2}, {"id": "c", "priority": 0, "dependsOn": ["b"]},
                {"id": "d", "priority": 1}, {"id": "e", "parent": "d"}]"#,
        );
        assert_eq!(work(&mut plan, false), ["e", "d", "b", "c", "a"]);
    }

    #[test]
    fn a_hold_reaches_subtasks_and_dependants_and_keeps_the_plan_open() {
        let mut plan = plan(
            r#"[{"id": "a", "hold": "deferred"}, {"id": "b", "parent": "a"}, {"id": "c", "dependsOn": ["a"]}, {"id": "d"}]"#,
        );
        assert_eq!(work(&mut plan, true), ["d"]);
        assert_eq!(plan.state, PlanState::Active);
        assert!(Readiness::of(&plan, false).why_waiting().unwrap().contains("a (deferred), b (deferred)"));
    }

    #[test]
    fn nothing_passes_a_gate_until_it_is_closed() {
        let mut plan =
            plan(r#"[{"id": "a"}, {"id": "b", "gate": "Choose the vendor"}, {"id": "c", "priority": 0}]"#);
        assert_eq!(work(&mut plan, true), ["a"]);
        assert!(Readiness::of(&plan, false).why_waiting().unwrap().contains("person: Choose the vendor"));
        plan.tasks[1].status = TaskStatus::Completed;
        assert_eq!(work(&mut plan, false), ["c"]);
    }

    #[test]
    fn optional_tasks_run_on_request_and_hold_nothing_up() {
        let mut plan = plan(
            r#"[{"id": "a"}, {"id": "b", "parent": "a", "optional": true}, {"id": "c", "dependsOn": ["b"]}]"#,
        );
        assert!(!Readiness::of(&plan, false).is_heading(&plan.tasks[0]));
        assert_eq!(work(&mut plan, false), ["a", "c"]);
        assert_eq!((plan.state, Readiness::of(&plan, false).why_waiting()), (PlanState::Completed, None));
        assert_eq!(work(&mut plan, true), ["b"]);
    }

    #[test]
    fn a_plan_of_optional_tasks_is_not_done_before_it_begins() {
        let plan = plan(r#"[{"id": "a", "optional": true}]"#);
        assert_eq!(plan.state, PlanState::Created);
        assert_eq!(Readiness::of(&plan, false).why_waiting().unwrap(), waiting::ONLY_OPTIONAL);
    }
}
