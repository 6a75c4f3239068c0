//! What a subtask takes from the tasks above it.

use crate::model::{Task, TaskStatus};
use crate::order::Gather;
use crate::table::Table;

/// How many levels of subtasks there may be. It also ends the walk where parents form a circle.
pub(crate) const MAX_DEPTH: usize = 32;

/// A subtask is on hold, optional or urgent with its parent, and on hold under a cancelled one.
pub(crate) fn inherit(tasks: &mut [Task]) {
    if tasks.iter().all(|task| task.parent.is_none()) {
        return;
    }
    let by_id: Table<&str, &Task> = tasks.iter().map(|task| (&*task.id, task)).gather();
    let inherited = |task: &Task| {
        let parent = |task: &Task| by_id.get(task.parent.as_deref()?).copied();
        let above = || std::iter::successors(parent(task), |task| parent(task)).take(MAX_DEPTH);
        let hold = above().find_map(|above| match above.status {
            TaskStatus::Skipped => Some(format!("task {} is cancelled", above.id)),
            _ => above.hold.clone(),
        });
        (hold, above().any(|above| above.optional), above().find_map(|above| above.priority))
    };
    let all: Vec<_> = tasks.iter().map(inherited).collect();
    for (task, (hold, optional, priority)) in tasks.iter_mut().zip(all) {
        task.hold = task.hold.take().or(hold.filter(|_| task.status.is_open()));
        task.optional |= optional;
        task.priority = task.priority.or(priority);
    }
}
