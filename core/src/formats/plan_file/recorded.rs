//! A plan that was recorded with a task for every checkbox keeps those tasks once work has begun:
//! its counters, its skips and its commits all go by their ids.

use std::collections::BTreeSet;

use crate::model::{Outline, Task, TaskStatus};
use crate::order::Gather;

/// The file's tasks, read in the way that the record has them.
pub(crate) fn tasks_for<'a>(record: &[Task], file: &'a Outline) -> &'a [Task] {
    file.every_box.as_deref().filter(|boxes| keeps(record, boxes, &file.tasks)).unwrap_or(&file.tasks)
}

/// Whether a record keeps a task for every checkbox. It does if the file has no other tasks, or if work has
/// begun and its titles, and then its ids, fit that reading better than today's.
pub(super) fn keeps(record: &[Task], every_box: &[Task], today: &[Task]) -> bool {
    let is_begun = |task: &Task| {
        let statuses = [Some(task.status), task.seen_in_file, task.seen_in_commit];
        task.failure_count > 0 || statuses.into_iter().flatten().any(|status| status != TaskStatus::Pending)
    };
    let fit = |tasks: &[Task]| {
        // A recorded title may be only the first line of a wrapped one.
        let titles: BTreeSet<&str> = tasks.iter().map(|task| &*task.title).gather();
        let is_listed = |task: &&Task| {
            titles.range(&*task.title..).next().is_some_and(|title| title.starts_with(&task.title))
        };
        let has_same_ids = record.iter().map(|task| &task.id).eq(tasks.iter().map(|task| &task.id));
        (record.iter().filter(is_listed).count(), has_same_ids)
    };
    today.is_empty() && !record.is_empty() || record.iter().any(is_begun) && fit(every_box) > fit(today)
}
