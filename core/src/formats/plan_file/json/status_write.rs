//! Brings a status.json up to date, key by key.

use super::object::{KeyChange, Object, Value};
use super::{dates, parse, task_objects};
use crate::formats::json::compact as json;
use crate::formats::plan_file::File;
use crate::formats::text::Edit;
use crate::model::{Outline, Plan, PlanState, Result, Summary, Task, TaskStatus, Timestamp};

/// The keys of `failureInfo` and `abandonment` that their JSON leaves out when they have no value.
const OPTIONAL_DETAILS: &[&str] = &["failedTaskId", "failedPhase", "archiveTag"];

/// `found` is what the file says, and `wanted` runs parallel to its tasks.
pub(in crate::formats::plan_file) fn status_edits(
    file: &File,
    found: &Outline,
    wanted: &[&Task],
    plan: &Plan,
    now: Timestamp,
) -> Result<Vec<Edit>> {
    let text = &file.text;
    let root = parse(file)?.object().unwrap_or_default();
    let mut edits = Vec::new();
    for ((object, found), wanted) in
        task_objects(file, root.get("tasks"))?.iter().zip(&found.tasks).zip(wanted)
    {
        // The file's word for a hold says more than `pending` or `in_progress` would.
        let stays_held = found.hold.is_some() && wanted.status.is_open();
        if found.status != wanted.status && !stays_held {
            edits.extend(object.edits(text, &task_changes(object, found, wanted)));
        }
    }

    // A file without lifecycle keys is not touched just to say what its tasks already show.
    let is_implied = matches!(plan.state, PlanState::Created | PlanState::Active | PlanState::Completed);
    if edits.is_empty() && is_implied && root.get("planState").is_none() {
        return Ok(edits);
    }
    let mut changes = vec![("planState", Some(json(&plan.state)))];
    if found.plan_state != Some(plan.state) {
        changes.push(("planStateChangedAt", Some(json(&plan.state_changed_at))));
        changes.extend(nullable(&root, "planStateReason", plan.state_reason.as_deref()));
    }
    // The branch of a plan that has none here may exist in another clone.
    if plan.git_branch.is_some() {
        changes.extend(nullable(&root, "gitBranch", plan.git_branch.as_deref()));
    }
    changes.extend(nullable(&root, "gitArchiveTag", plan.git_archive_tag.as_deref()));
    let mut details = |key, json: String| match (root.get(key).and_then(Value::object), object_of(&json)) {
        (Some(old), Some(new)) => edits.extend(old.edits(text, &detail_changes(&old, &new))),
        (None, Some(new)) => changes.push((key, Some(nested(&new, root.layout(text))))),
        (_, None) => changes.push((key, Some(json.clone()))),
    };
    if found.failure_info != plan.failure_info {
        details("failureInfo", json(&plan.failure_info));
    }
    if found.abandonment != plan.abandonment {
        details("abandonment", json(&plan.abandonment));
    }
    if edits.is_empty() && root.edits(text, &changes).is_empty() {
        return Ok(edits);
    }

    changes.push(("lastUpdatedAt", Some(json(&now))));
    edits.extend(root.edits(text, &changes));
    if let Some(summary) = root.get("summary").and_then(Value::object) {
        edits.extend(summary_edits(text, &summary, wanted));
    }
    Ok(edits)
}

fn task_changes(object: &Object, found: &Task, wanted: &Task) -> Vec<KeyChange<'static>> {
    let when = |status| wanted.status == status;
    let started_at = wanted.started_at.or(found.started_at).filter(|_| !when(TaskStatus::Pending));
    let completed_at = wanted.completed_at.filter(|_| when(TaskStatus::Completed));
    let duration = started_at.zip(completed_at).map(|(start, end)| end.unix_millis() - start.unix_millis());

    let mut changes = vec![("status", Some(json(&wanted.status)))];
    for (key, time) in [("startedAt", started_at), ("completedAt", completed_at)] {
        if time != object.get(key).and_then(dates::of) {
            changes.push((key, time.as_ref().map(json)));
        }
    }
    if duration.is_some() || found.status == TaskStatus::Completed {
        changes.push(("duration", duration.map(|millis| millis.max(0).to_string())));
    }
    for (key, status, text) in [
        ("error", TaskStatus::Failed, &wanted.last_error),
        ("skipReason", TaskStatus::Skipped, &wanted.skip_reason),
    ] {
        if when(status) || found.status == status {
            changes.push((key, text.as_ref().filter(|_| when(status)).map(json)));
        }
    }
    changes
}

fn summary_edits(text: &str, summary: &Object, tasks: &[&Task]) -> Vec<Edit> {
    let counts = json(&Summary::of(
        &tasks.iter().map(|task| Task { status: task.status, ..Task::default() }).collect::<Vec<_>>(),
    ));
    let counts = object_of(&counts).unwrap_or_default();
    let needed =
        counts.members.iter().filter(|count| count.value.raw != "0" || summary.get(&count.key).is_some());
    let changes: Vec<KeyChange> =
        needed.map(|count| (&*count.key, Some(count.value.raw.to_owned()))).collect();
    summary.edits(text, &changes)
}

/// The change that gives `key` this text, if it differs. No text is written as `null`, but adds no key.
fn nullable(object: &Object, key: &'static str, text: Option<&str>) -> Option<KeyChange<'static>> {
    (object.get(key).and_then(Value::text).as_deref() != text).then(|| (key, Some(json(&text))))
}

fn detail_changes<'a>(old: &Object, new: &'a Object) -> Vec<KeyChange<'a>> {
    let is_same = |old: Value, new: Value| {
        old.text() == new.text() || dates::of(old).is_some_and(|time| dates::of(new) == Some(time))
    };
    let differing =
        new.members.iter().filter(|new| !old.get(&new.key).is_some_and(|old| is_same(old, new.value)));
    let gone = OPTIONAL_DETAILS.iter().filter(|key| new.get(key).is_none());
    differing
        .map(|new| (&*new.key, Some(new.value.raw.to_owned())))
        .chain(gone.map(|&key| (key, None)))
        .collect()
}

/// A flat object, laid out one level deeper than the file's top-level keys.
fn nested(object: &Object, (lead, colon): (&str, &str)) -> String {
    let indent = lead.rsplit_once(['\n', '\r']).map_or("", |(_, indent)| indent);
    let members =
        object.members.iter().map(|one| format!("{lead}{indent}\"{}\"{colon}{}", one.key, one.value.raw));
    format!("{{{}{lead}}}", members.collect::<Vec<_>>().join(","))
}

fn object_of(json: &str) -> Option<Object<'_>> {
    Value::parse(json).ok()?.object()
}
