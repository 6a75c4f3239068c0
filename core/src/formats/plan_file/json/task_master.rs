//! Task Master's tasks.json: one plan for each tag, with tasks and their subtasks.

use super::object::{Object, Value};
use super::{
    dates, declare_dependencies, declare_mark, read_status, task_details, task_id, task_objects,
    task_priority, task_title,
};
use crate::formats::plan_file::File;
use crate::formats::plan_file::draft::{Draft, MAX_TASKS, one_line};
use crate::model::{Result, Task, TaskStatus};
use crate::order::Gather;
use crate::table::Keys;

/// The tag that Task Master gives to the tasks of a file from before it had tags.
const DEFAULT_TAG: &str = "master";
/// What a task without a priority has.
const MEDIUM_PRIORITY: u32 = 2;

pub(super) fn read<'a>(file: &'a File, root: &Object<'a>) -> Result<Vec<Draft<'a>>> {
    if root.get("tasks").is_some_and(|tasks| tasks.raw.starts_with('[')) {
        return Ok(vec![read_tag(file, DEFAULT_TAG, root)?]);
    }
    let (mut drafts, mut task_count) = (Vec::new(), 0);
    for member in &root.members {
        let Some(tag) = member.value.object().filter(|tag| tag.get("tasks").is_some()) else { continue };
        let draft = read_tag(file, &member.key, &tag)?;
        task_count += draft.outline.tasks.len();
        if task_count > MAX_TASKS {
            return Err(file.over_limit(file.offset(tag.raw), MAX_TASKS, "tasks"));
        }
        drafts.extend((!draft.outline.tasks.is_empty()).then_some(draft));
    }
    Ok(drafts)
}

fn read_tag<'a>(file: &'a File, name: &str, tag: &Object<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(file);
    draft.set_rule("each task and subtask of the tag");
    draft.outline.key = Some(one_line(name));
    let metadata = tag.get("metadata").or(tag.get("meta")).and_then(Value::object).unwrap_or_default();
    draft.set_title(metadata.text(&["projectName", "description"]).as_deref());
    draft.outline.updated_at =
        dates::read(&mut draft, &metadata, "updated").max(dates::read(&mut draft, &metadata, "lastModified"));

    for (position, object) in task_objects(file, tag.get("tasks"))?.iter().enumerate() {
        let written = task_id(object, position);
        let index = push(&mut draft, object, written.clone(), None)?;
        declare_dependencies(&mut draft, index, object, |id| id)?;

        let parent = draft.task(index).map(|task| task.id.clone()).unwrap_or_default();
        let subtasks = task_objects(file, object.get("subtasks"))?;
        // A subtask's id is its number within the parent, but some files write it in full.
        let prefix = format!("{written}.");
        let number = |id: String| id.strip_prefix(&prefix).map(str::to_owned).unwrap_or(id);
        let numbers: Vec<_> = subtasks.iter().enumerate().map(|(at, one)| number(task_id(one, at))).collect();
        let siblings: Keys<_> = numbers.iter().gather();
        for (subtask, own) in subtasks.iter().zip(&numbers) {
            let index = push(&mut draft, subtask, format!("{parent}.{own}"), Some(&parent))?;
            // A bare number means a sibling if there is one, and else a task.
            declare_dependencies(&mut draft, index, subtask, |id| {
                if id != *own && siblings.contains(&id) { format!("{parent}.{id}") } else { id }
            })?;
        }
    }
    if draft.outline.tasks.iter().any(|task| task.priority.is_some()) {
        for task in draft.outline.tasks.iter_mut().filter(|task| task.parent.is_none()) {
            task.priority.get_or_insert(MEDIUM_PRIORITY);
        }
    }
    Ok(draft)
}

fn push(draft: &mut Draft, object: &Object, id: String, parent: Option<&str>) -> Result<usize> {
    let mut task = Task::new(id, task_title(object));
    read_status(draft, &mut task, object);
    task.priority = task_priority(object);
    task.details = task_details(object, &task.title);
    // Task Master never offers what is left under a task that is done, and does not wait for it.
    let above = parent.and_then(|id| draft.task(draft.index_of(id)?));
    task.optional = task.status.is_open() && above.is_some_and(|above| above.status == TaskStatus::Completed);
    task.parent = parent.map(str::to_owned);
    let index = draft.push(draft.file.offset(object.raw), task)?;
    declare_mark(draft, index, object, "status", [r#""done""#, r#""pending""#]);
    Ok(index)
}
