//! The plan files that are JSON.

mod dates;
mod object;
mod ralph_prd;
mod status;
mod status_write;
mod task_master;

use self::object::{Object, Value};
pub(super) use self::status_write::status_edits;
use super::dependencies::Dependency;
use super::draft::{Draft, MAX_TASKS, Mark, one_line};
use super::{File, is_conflict_marker};
use crate::formats::clip;
use crate::model::{ErrorCode, PlanFormat, Result, TaskStatus};

/// Markdown may start with a bracket too, but not with a list of objects.
pub(super) fn claims(file: &File) -> bool {
    let start = file.text.trim_start();
    let inside_list = start.strip_prefix('[').unwrap_or(start).trim_start();
    inside_list.starts_with('{') && !file.name().ends_with(".md")
        || file.name().ends_with(".json") && !start.is_empty()
}

pub(super) fn read<'a>(file: &'a File) -> Result<(PlanFormat, Vec<Draft<'a>>)> {
    let document = parse(file)?;
    let root = document.object().unwrap_or_default();
    if let Some(stories) = ralph_prd::stories(document, &root) {
        return Ok((PlanFormat::RalphPrd, vec![ralph_prd::read(file, &root, stories)?]));
    }
    if status::claims(file, &root) {
        return Ok((PlanFormat::StatusJson, vec![status::read(file, &root)?]));
    }
    Ok((PlanFormat::TaskMaster, task_master::read(file, &root)?))
}

fn parse<'a>(file: &'a File) -> Result<Value<'a>> {
    Value::parse(&file.text).map_err(|error| {
        if let Some(marker) = file.text.lines().find(|line| is_conflict_marker(line)) {
            return file.conflict(marker);
        }
        let lines_before = file.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let (before, after) = file.text.split_at(file.text.floor_char_boundary(at));
        let cause = match after.chars().next() {
            _ if error.is_eof() => "it is cut short".into(),
            Some('}' | ']') if before.trim_end().ends_with(',') => "a comma before a closing bracket".into(),
            Some('/' | '#') => "a comment".into(),
            _ => format!(
                "{}, at {:?}",
                cause(&error),
                clip::head(after.lines().next().unwrap_or_default(), 20)
            ),
        };
        let hint = "Correct it there; the tool that owns the file cannot read it either.";
        file.error(ErrorCode::InvalidPlanFile, at, &format!("not valid JSON: {cause}"), hint)
    })
}

/// The error without its place, which is not always counted from the file's start.
fn cause(error: &serde_json::Error) -> String {
    one_line(error.to_string().split(" at line ").next().unwrap_or_default())
}

/// The objects of a list of tasks. Anything else in it is refused, so that no task goes unseen.
fn task_objects<'a>(file: &'a File, list: Option<Value<'a>>) -> Result<Vec<Object<'a>>> {
    let Some(list) = list.filter(|list| !list.is_null()) else { return Ok(Vec::new()) };
    let invalid = |value: Value, message| {
        let hint = r#"Write tasks as [{"id": "1", "title": "Write the parser"}]."#;
        file.error(ErrorCode::InvalidPlanFile, file.offset(value.raw), message, hint)
    };
    let items = list.items().ok_or_else(|| invalid(list, "the tasks are not a list"))?;
    if let Some(excess) = items.get(MAX_TASKS) {
        return Err(file.over_limit(file.offset(excess.raw), MAX_TASKS, "tasks"));
    }
    items
        .into_iter()
        .map(|item| item.object().ok_or_else(|| invalid(item, "a task is not an object")))
        .collect()
}

/// The task's own id, or else its position in the list.
fn task_id(task: &Object, index: usize) -> String {
    task.get("id")
        .and_then(Value::id)
        .map(|id| one_line(&id))
        .filter(|id| !id.is_empty())
        .unwrap_or_else(|| (index + 1).to_string())
}

fn task_title(task: &Object) -> String {
    task.text(&["title", "name", "description"]).unwrap_or_default()
}

/// A word that no tool is known to use counts as pending, which never ends a plan.
fn task_status(draft: &mut Draft, task: &Object) -> TaskStatus {
    let Some(value) = task.get("status").filter(|value| !value.is_null()) else { return TaskStatus::Pending };
    let word = value.text().unwrap_or_default();
    match word.trim().to_ascii_lowercase().replace(['-', '_', ' '], "").as_str() {
        "completed" | "complete" | "done" => TaskStatus::Completed,
        "inprogress" | "review" => TaskStatus::InProgress,
        "failed" => TaskStatus::Failed,
        "skipped" | "cancelled" | "canceled" => TaskStatus::Skipped,
        "pending" | "todo" | "open" | "blocked" | "deferred" => TaskStatus::Pending,
        _ => {
            let warning =
                format!("the status {} is unknown, so the task counts as pending", one_line(value.raw));
            draft.warn(draft.file.offset(value.raw), warning);
            TaskStatus::Pending
        }
    }
}

/// Notes what the task at `index` waits for. `full_id` completes an id as the file writes it.
fn declare_dependencies(
    draft: &mut Draft,
    index: usize,
    task: &Object,
    full_id: impl Fn(String) -> String,
) -> Result<()> {
    let list = ["dependencies", "dependsOn", "depends_on"].iter().find_map(|key| task.get(key)?.items());
    list.into_iter().flatten().try_for_each(|value| {
        let on = full_id(value.id().unwrap_or_else(|| value.raw.to_owned()));
        draft.depend(Dependency { task: index, at: draft.file.offset(value.raw), on, through: None })
    })
}

/// Notes `key` as the done mark of the task at `index`, with its JSON for done and for not done.
fn declare_mark(draft: &mut Draft, index: usize, task: &Object, key: &str, [done, open]: [&str; 2]) {
    let is_set = draft.task(index).is_some_and(|task| task.status == TaskStatus::Completed);
    let flipped = if is_set { open } else { done };
    for edit in task.edits(&draft.file.text, &[(key, Some(flipped.to_owned()))]) {
        draft.marks.push(Mark { task: index, span: edit.span, is_set, flipped: edit.text.into() });
    }
}
