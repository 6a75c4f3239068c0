//! Which task or check is next. A task does not wait for another just because it comes later.

use std::collections::BTreeSet;

use super::Run;
use crate::model::{CheckStatus, EventKind, Plan, Task, TaskStatus};
use crate::order::Gather;
use crate::rules::ready::Readiness;
use crate::rules::tasks::is_spent;
use crate::table::Table;

/// The phase of the check that follows a plan's tasks when they have no phases.
const WHOLE_PLAN: &str = "all";

pub(super) fn next_task<'a>(plan: &'a Plan, run: &Run) -> Option<&'a Task> {
    Readiness::of(plan, run.options.optional).next(&run.policy, &unanswered(run))
}

fn unanswered(run: &Run) -> Vec<&str> {
    run.questions.iter().filter_map(|question| question.task.as_deref()).collect()
}

/// Whether a task that was begun has since been put on hold, made a gate, or left out as optional.
pub(super) fn is_withheld(task: &Task, run: &Run) -> bool {
    task.status.is_open()
        && (task.hold.is_some()
            || task.gate.is_some()
            || (task.is_unstarted_optional() && !run.options.optional))
}

/// The checks that cover a task.
pub(super) fn phases_of(task: &Task) -> impl Iterator<Item = &str> {
    task.phase.as_deref().into_iter().chain([WHOLE_PLAN])
}

/// What only a person can change, if that is why no task is next.
pub(super) fn why_waiting(plan: &Plan, run: &Run) -> Option<String> {
    Readiness::of(plan, run.options.optional).why_waiting()
}

/// The open tasks that wait, at any remove, for one that has used up its attempts or needs an answer.
pub(super) fn blocked(plan: &Plan, run: &Run) -> Vec<String> {
    let graph = Readiness::of(plan, run.options.optional);
    let open = || plan.tasks.iter().filter(|task| graph.is_wanted(task));
    let mut waiting: Table<&str, Vec<&str>> = Table::default();
    for task in open() {
        graph.awaited(task).for_each(|awaited| waiting.entry(awaited).or_default().push(&task.id));
    }
    let mut causes: Vec<&str> = open()
        .filter(|task| is_spent(task, &run.policy))
        .map(|task| &*task.id)
        .chain(unanswered(run))
        .collect();
    let mut blocked = BTreeSet::new();
    while let Some(cause) = causes.pop() {
        causes.extend(waiting.swap_remove(cause).into_iter().flatten().filter(|id| blocked.insert(*id)));
    }
    open().filter(|task| blocked.contains(&*task.id)).map(|task| task.id.clone()).collect()
}

/// A task with subtasks is their heading: it closes with them, and needs no agent.
pub(super) fn closing_of_parent(plan: &Plan, id: &str) -> Option<EventKind> {
    let mut subtasks = plan.tasks.iter().filter(|task| task.parent.as_deref() == Some(id));
    plan.task(id).filter(|task| Readiness::of(plan, false).is_heading(task))?;
    Some(match subtasks.any(|task| task.status == TaskStatus::Completed) {
        true => EventKind::TaskCompleted { task: id.into() },
        false => EventKind::SkipTask { task: id.into(), reason: Some("All its subtasks are skipped".into()) },
    })
}

/// The phases that have work left and no check yet.
pub(super) fn unchecked_phases(plan: &Plan, run: &Run) -> Vec<String> {
    let mut known: BTreeSet<&str> = plan.checks.iter().map(|check| &*check.phase).gather();
    let readiness = Readiness::of(plan, run.options.optional);
    let open = plan.tasks.iter().filter(|task| readiness.is_wanted(task));
    let phases = open.map(|task| task.phase.as_deref().unwrap_or(WHOLE_PLAN));
    phases.filter(|phase| known.insert(phase)).map(Into::into).collect()
}

/// The first phase whose tasks are all closed and whose check has yet to pass.
pub(super) fn due_check<'a>(plan: &'a Plan, run: &Run) -> Option<&'a str> {
    let readiness = Readiness::of(plan, run.options.optional);
    let open = plan.tasks.iter().filter(|task| readiness.is_wanted(task));
    let unfinished: BTreeSet<&str> = open.flat_map(phases_of).gather();
    let due = plan
        .checks
        .iter()
        .filter(|check| matches!(check.status, CheckStatus::Pending | CheckStatus::Repairing));
    due.map(|check| &*check.phase).find(|phase| !unfinished.contains(phase))
}
