//! The plan files that are JSON.

mod beads;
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
use super::{File, details, is_conflict_marker};
use crate::formats::clip;
use crate::model::{ErrorCode, PlanFormat, Result, Task, TaskStatus};

/// The keys that describe a task, each with the line that introduces it.
const DETAIL_KEYS: [(&str, &str); 9] = [
    ("description", ""),
    ("details", ""),
    ("design", "Design:\n"),
    ("steps", "Steps:\n"),
    ("acceptanceCriteria", "Acceptance criteria:\n"),
    ("acceptance_criteria", "Acceptance criteria:\n"),
    ("acceptance", "Acceptance criteria:\n"),
    ("testStrategy", "How to test it:\n"),
    ("notes", "Notes:\n"),
];

/// Markdown may start with a bracket too, but not with a list of objects.
pub(super) fn claims(file: &File) -> bool {
    let start = file.text.trim_start();
    let inside_list = start.strip_prefix('[').unwrap_or(start).trim_start();
    inside_list.starts_with('{') && !file.name().ends_with(".md")
        || [".json", ".jsonl"].iter().any(|end| file.name().ends_with(end)) && !start.is_empty()
}

pub(super) fn read<'a>(file: &'a File) -> Result<(PlanFormat, Vec<Draft<'a>>)> {
    if beads::claims(file) {
        return Ok((PlanFormat::Beads, vec![beads::read(file)?]));
    }
    let document = parse(file)?;
    let root = document.object().unwrap_or_default();
    if let Some(stories) = ralph_prd::stories(file, document, &root) {
        return Ok((PlanFormat::RalphPrd, vec![ralph_prd::read(file, &root, stories)?]));
    }
    if status::claims(file, &root) {
        return Ok((PlanFormat::StatusJson, vec![status::read(file, &root)?]));
    }
    Ok((PlanFormat::TaskMaster, task_master::read(file, &root)?))
}

fn parse<'a>(file: &'a File) -> Result<Value<'a>> {
    parse_part(file, &file.text)
}

/// `part` is a slice of the file's text.
fn parse_part<'a>(file: &File, part: &'a str) -> Result<Value<'a>> {
    Value::parse(part).map_err(|error| {
        if let Some(marker) = file.text.lines().find(|line| is_conflict_marker(line)) {
            return file.conflict(marker);
        }
        let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at =
            file.offset(part) + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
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

/// JSON with its other characters as escapes, which every encoding can hold.
pub(super) fn in_ascii(json: &str) -> String {
    let spelled = |unit: u16| match u8::try_from(unit).ok().filter(u8::is_ascii) {
        Some(byte) => char::from(byte).to_string(),
        None => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(spelled).collect()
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
    task.text(&["title", "name", "description", "task", "feature", "story"]).unwrap_or_default()
}

fn read_status(draft: &mut Draft, task: &mut Task, object: &Object) {
    if let Some(value) = object.get("status").filter(|value| !value.is_null()) {
        draft.read_status(
            draft.file.offset(value.raw),
            task,
            &value.text().unwrap_or_else(|| value.raw.into()),
        );
    }
}

/// A number, `P1`, or a word from `critical` to `low`.
fn task_priority(task: &Object) -> Option<u32> {
    let word = task.text(&["priority"])?.to_ascii_lowercase();
    let rank = (0..).zip(["critical", "high", "medium", "low"]).find(|(_, known)| *known == word);
    rank.map(|(rank, _)| rank).or_else(|| word.trim_start_matches('p').split('.').next()?.parse().ok())
}

/// The texts and lists that say what to do, apart from the one that serves as the title.
fn task_details(task: &Object, title: &str) -> Option<String> {
    let parts = DETAIL_KEYS.iter().filter_map(|(key, lead)| {
        let value = task.get(key)?;
        let text = value.text().or_else(|| {
            let items = value.items()?.into_iter().filter_map(Value::text);
            Some(items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n"))
        })?;
        (!text.trim().is_empty() && text != title).then(|| format!("{lead}{text}"))
    });
    details::of(&parts.collect::<Vec<_>>().join("\n\n"))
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
    draft.gives_statuses |= task.get(key).is_some();
    for edit in task.edits(&draft.file.text, &[(key, Some(flipped.to_owned()))]) {
        draft.marks.push(Mark { task: index, span: edit.span, is_set, flipped: edit.text.into() });
    }
}
