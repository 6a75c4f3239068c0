//! The issues.jsonl of beads: one issue a line. It is an export of a database, so it has no marks to set.

use super::object::{Object, Value};
use super::{parse_part, read_status, task_details, task_id, task_priority, task_title};
use crate::formats::plan_file::dependencies::Dependency;
use crate::formats::plan_file::draft::{Draft, one_line};
use crate::formats::plan_file::{File, MAX_LINES};
use crate::model::{ErrorCode, Result, Task, TaskStatus};

/// The types that beads uses for its own bookkeeping, and never offers as work.
const NO_WORK: [&str; 7] = ["agent", "event", "merge-request", "message", "molecule", "rig", "role"];
const BLOCKING: [&str; 3] = ["blocks", "conditional-blocks", "waits-for"];

pub(super) fn claims(file: &File) -> bool {
    let first = lines(file).next().filter(|line| line.contains("\"issue_type\""));
    let first = first.and_then(|line| Value::parse(line).ok()?.object());
    file.name().ends_with(".jsonl") || first.is_some_and(|issue| issue.get("issue_type").is_some())
}

fn lines<'a>(file: &'a File) -> impl Iterator<Item = &'a str> {
    file.text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}

pub(super) fn read<'a>(file: &'a File) -> Result<Draft<'a>> {
    if let Some(excess) = lines(file).nth(MAX_LINES) {
        return Err(file.over_limit(file.offset(excess), MAX_LINES, "lines"));
    }
    let mut draft = Draft::new(file);
    draft.set_rule("each issue");
    let mut parents = Vec::new();
    for line in lines(file) {
        let at = file.offset(line);
        let is_issue = |issue: &Object| issue.has_any(&["id", "_type"]);
        let issue = parse_part(file, line)?.object().filter(is_issue).ok_or_else(|| {
            file.error(ErrorCode::InvalidPlanFile, at, "this is no issue", "Export the issues again.")
        })?;
        if let Some(kind) = other_kind(&issue) {
            draft.left_out.push((at, format!("a record of the kind {}", one_line(&kind))));
            continue;
        }
        let task = read_task(&mut draft, &issue);
        let task = draft.push(at, task)?;
        for link in
            issue.get("dependencies").and_then(Value::items).into_iter().flatten().filter_map(Value::object)
        {
            let Some(on) = link.text(&["depends_on_id"]) else { continue };
            match link.text(&["type"]).as_deref().unwrap_or("blocks") {
                "parent-child" => parents.push((task, on)),
                kind if BLOCKING.contains(&kind) => {
                    draft.depend(Dependency { task, at, on, through: None })?
                }
                _ => {}
            }
        }
    }
    // A parent may come after its children.
    for (index, parent) in parents {
        if draft.index_of(&parent).is_some_and(|found| found != index)
            && let Some(task) = draft.outline.tasks.get_mut(index)
        {
            task.parent = Some(parent);
        }
    }
    Ok(draft)
}

/// What the record is, if it is no work.
fn other_kind(issue: &Object) -> Option<String> {
    let flag = ["is_template", "pinned"]
        .into_iter()
        .find(|key| issue.get(key).is_some_and(|flag| flag.raw == "true"));
    (issue.text(&["_type"]).filter(|kind| kind != "issue"))
        .or(issue.text(&["issue_type"]).filter(|kind| NO_WORK.contains(&kind.as_str())))
        .or(issue.text(&["status"]).filter(|status| ["tombstone", "pinned"].contains(&status.as_str())))
        .or(flag.map(Into::into))
}

fn read_task(draft: &mut Draft, issue: &Object) -> Task {
    let mut task = Task::new(task_id(issue, draft.outline.tasks.len()), task_title(issue));
    (task.priority, task.details) = (task_priority(issue), task_details(issue, &task.title));
    if issue.text(&["status"]).as_deref() == Some("hooked") {
        (task.status, task.hold) = (TaskStatus::InProgress, Some("another worker has it".into()));
    } else {
        read_status(draft, &mut task, issue);
    }
    // Issues have no order, so a gate holds up only what depends on it.
    let gate = issue.text(&["issue_type"]).filter(|kind| kind == "gate");
    let deferral = issue.text(&["defer_until"]).map(|time| format!("deferred until {}", one_line(&time)));
    task.hold = task.hold.or(gate).or(deferral).filter(|_| task.status.is_open());
    task
}
