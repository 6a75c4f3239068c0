//! Which task or check is next. Order alone makes no dependency.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{CheckStatus, EventKind, Plan, Policy, Task, TaskStatus};
use crate::rules::tasks::is_spent;

/// The phase of the check that follows a plan's tasks when they have no phases.
const WHOLE_PLAN: &str = "all";
/// Bounds the walk up from a subtask, in case parents form a circle.
const MAX_DEPTH: usize = 32;

pub(super) fn next_task<'a>(plan: &'a Plan, policy: &Policy) -> Option<&'a Task> {
    let graph = Graph::of(plan);
    let first_in_line = plan.next_task.as_deref().and_then(|id| plan.task(id));
    let mut tasks = first_in_line.into_iter().chain(&plan.tasks);
    tasks
        .find(|task| task.status.is_open() && !is_spent(task, policy) && graph.awaited(task).next().is_none())
}

/// The open tasks that wait, at any remove, for one that has used up its attempts.
pub(super) fn blocked(plan: &Plan, policy: &Policy) -> Vec<String> {
    let graph = Graph::of(plan);
    let open = || plan.tasks.iter().filter(|task| task.status.is_open());
    let mut waiting: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for task in open() {
        graph.awaited(task).for_each(|awaited| waiting.entry(awaited).or_default().push(&task.id));
    }
    let mut causes: Vec<&str> = open().filter(|task| is_spent(task, policy)).map(|task| &*task.id).collect();
    let mut blocked = BTreeSet::new();
    while let Some(cause) = causes.pop() {
        causes.extend(waiting.remove(cause).into_iter().flatten().filter(|id| blocked.insert(*id)));
    }
    open().filter(|task| blocked.contains(&*task.id)).map(|task| task.id.clone()).collect()
}

/// A task with subtasks is their heading: it closes with them, and needs no agent.
pub(super) fn closing_of_parent(plan: &Plan, id: &str) -> Option<EventKind> {
    let mut subtasks = plan.tasks.iter().filter(|task| task.parent.as_deref() == Some(id)).peekable();
    subtasks.peek()?;
    Some(match subtasks.any(|task| task.status == TaskStatus::Completed) {
        true => EventKind::TaskCompleted { task: id.into() },
        false => EventKind::SkipTask { task: id.into(), reason: Some("All its subtasks are skipped".into()) },
    })
}

/// The phases that have work left and no check yet.
pub(super) fn unchecked_phases(plan: &Plan) -> Vec<String> {
    let mut known: BTreeSet<&str> = plan.checks.iter().map(|check| &*check.phase).collect();
    let open = plan.tasks.iter().filter(|task| task.status.is_open());
    let phases = open.map(|task| task.phase.as_deref().unwrap_or(WHOLE_PLAN));
    phases.filter(|phase| known.insert(phase)).map(Into::into).collect()
}

/// The first phase whose tasks are all closed and whose check has yet to pass.
pub(super) fn due_check(plan: &Plan) -> Option<&str> {
    let open = plan.tasks.iter().filter(|task| task.status.is_open());
    let unfinished: BTreeSet<&str> =
        open.flat_map(|task| task.phase.as_deref().into_iter().chain([WHOLE_PLAN])).collect();
    let due = plan
        .checks
        .iter()
        .filter(|check| matches!(check.status, CheckStatus::Pending | CheckStatus::Repairing));
    due.map(|check| &*check.phase).find(|phase| !unfinished.contains(phase))
}

struct Graph<'a> {
    tasks: BTreeMap<&'a str, &'a Task>,
    subtasks: BTreeMap<&'a str, Vec<&'a str>>,
}

impl<'a> Graph<'a> {
    fn of(plan: &'a Plan) -> Self {
        let mut graph = Self { tasks: BTreeMap::new(), subtasks: BTreeMap::new() };
        for task in &plan.tasks {
            graph.tasks.insert(&task.id, task);
            if let Some(parent) = &task.parent {
                graph.subtasks.entry(parent).or_default().push(&task.id);
            }
        }
        graph
    }

    /// The open tasks that must close first: its subtasks, and what it or its parents depend on.
    fn awaited(&self, task: &'a Task) -> impl Iterator<Item = &'a str> {
        let parent = |task: &&'a Task| self.tasks.get(task.parent.as_deref()?).copied();
        let line = move || std::iter::successors(Some(task), parent).take(MAX_DEPTH);
        let declared = line().flat_map(|task| &task.depends_on).map(String::as_str);
        // A parent waits for its subtasks, so they cannot wait for it.
        let declared = declared.filter(move |id| line().all(|own| own.id != *id));
        let subtasks = self.subtasks.get(&*task.id).into_iter().flatten().copied();
        declared.chain(subtasks).filter(|id| self.tasks.get(id).is_some_and(|task| task.status.is_open()))
    }
}
