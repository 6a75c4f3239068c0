//! A status.json: the state of a phased Markdown plan, which it outranks.

use super::object::Object;
use super::{
    dates, declare_dependencies, read_status, task_details, task_id, task_objects, task_priority, task_title,
};
use crate::formats::plan_file::File;
use crate::formats::plan_file::draft::Draft;
use crate::formats::plan_file::markdown::phase_label;
use crate::from_json::{self, FromJson};
use crate::model::{Result, Task, TaskStatus};
use crate::table::Table;

/// Task Master's older files also have `tasks` at the top, with keys and words of their own.
pub(super) fn claims(file: &File, root: &Object) -> bool {
    let Some(tasks) = root.get("tasks") else { return false };
    if file.name().ends_with("status.json") || root.has_any(&["planPath", "planName", "planState", "summary"])
    {
        return true;
    }
    let first = tasks.items().and_then(|items| items.first()?.object()).unwrap_or_default();
    let is_task_master = file.name() == "tasks.json"
        || root.has_any(&["meta", "metadata"])
        || first.has_any(&["subtasks", "testStrategy", "details"])
        || first.get("id").is_some_and(|id| id.is_number());
    !is_task_master
}

pub(super) fn read<'a>(file: &'a File, root: &Object<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(file);
    draft.set_rule("each entry of tasks");
    draft.set_title(root.text(&["planName", "title"]).as_deref());
    draft.outline.branch = root.text(&["gitBranch"]);
    draft.outline.updated_at =
        dates::read(&mut draft, root, "lastUpdatedAt").or_else(|| dates::read(&mut draft, root, "createdAt"));
    draft.outline.plan_state = lifecycle_key(&mut draft, root, "planState");
    draft.outline.failure_info = lifecycle_key(&mut draft, root, "failureInfo");
    draft.outline.abandonment = lifecycle_key(&mut draft, root, "abandonment");

    let mut phases = Table::default();
    for (index, object) in task_objects(file, root.get("tasks"))?.iter().enumerate() {
        let mut task = Task::new(task_id(object, index), task_title(object));
        read_status(&mut draft, &mut task, object);
        task.details = task_details(object, &task.title);
        task.priority = task_priority(object);
        task.started_at = dates::read(&mut draft, object, "startedAt");
        task.completed_at = dates::read(&mut draft, object, "completedAt");
        task.phase = object.text(&["phase"]).map(|text| {
            let id = phases.entry(text).or_insert_with_key(|text| phase(&mut draft, text, &task.id, object));
            id.clone()
        });
        match task.status {
            TaskStatus::Failed => task.last_error = object.text(&["error", "lastError"]),
            TaskStatus::Skipped => task.skip_reason = object.text(&["skipReason", "reason"]),
            _ => {}
        }
        draft.push(file.offset(object.raw), task)?;
        declare_dependencies(&mut draft, index, object, |id| id)?;
    }
    Ok(draft)
}

/// A phase is written as `Phase 1: Title`, as `1`, or as a title that its first task's id numbers.
fn phase(draft: &mut Draft, text: &str, task_id: &str, task: &Object) -> String {
    let number = task_id.split_once('.').map(|(number, _)| number);
    match phase_label(text) {
        Some((id, title)) => draft.phase(id, &task.text(&["phaseName"]).unwrap_or(title)),
        None => draft.phase(number.unwrap_or(text), text),
    }
}

fn lifecycle_key<T: FromJson>(draft: &mut Draft, root: &Object, key: &str) -> Option<T> {
    let value = root.get(key)?;
    from_json::read(value.raw).unwrap_or_else(|cause| {
        draft.warn(draft.file.offset(value.raw), format!("{key} is ignored: {cause}"));
        None
    })
}
