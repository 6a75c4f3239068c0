//! Plan files of every format, read and written back. The first byte picks the file's name and a task.

use std::collections::BTreeSet;

use planward_core::{Call, Outcome, Outline, PlanDocument, PlanFormat, TaskStatus, read_plan_file};
use serde_json::json;

use crate::world::World;
use crate::{Target, files_in, host};

/// A name helps to tell the format.
const NAMES: [&str; 14] = [
    "plan",
    "status.json",
    "prd.json",
    "tasks.json",
    "fix_plan.md",
    "01-02-PLAN.md",
    ".kiro/specs/a/tasks.md",
    "openspec/changes/a/tasks.md",
    "PLAN.md",
    "sprint-status.yaml",
    ".beads/issues.jsonl",
    ".cursor/plans/a.plan.md",
    "conductor/tracks/a/plan.md",
    ".planning/ROADMAP.md",
];

pub fn target() -> Target {
    let samples = files_in("core/src/formats/plan_file/tests/samples");
    let seeds = samples.iter().flat_map(|sample| {
        let marked = format!("\u{FEFF}{}", String::from_utf8_lossy(sample));
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        [[vec![0], sample.clone()].concat(), [vec![NAMES.len() as u8], utf16].concat()]
    });
    Target { seeds: seeds.collect(), check: Box::new(check) }
}

fn check(input: &[u8]) {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let (task, name) = (usize::from(choice) / NAMES.len(), NAMES[usize::from(choice) % NAMES.len()]);
    let path = format!("/plans/{name}");
    match read_plan_file(&path, bytes) {
        Err(error) => host::check_error(&error),
        Ok(document) => {
            document.plans.iter().for_each(check_tasks);
            let tasks = &document.plans[0].tasks;
            check_write_back(&path, bytes, &document, &tasks[task % tasks.len()].id);
        }
    }
}

fn check_tasks(Outline { tasks, .. }: &Outline) {
    let ids: BTreeSet<_> = tasks.iter().map(|task| &task.id).collect();
    assert!(!tasks.is_empty() && ids.len() == tasks.len(), "{tasks:#?}");
    for task in tasks {
        assert!(task.depends_on.iter().chain(&task.parent).all(|id| ids.contains(id)), "{task:?}");
        assert!(!task.id.is_empty(), "{task:?}");
        assert!(![&task.id, &task.title].iter().any(|text| text.contains(char::is_control)), "{task:?}");
    }
}

/// Completing a task changes neither the format nor any task's name, and undoes no other task.
fn check_write_back(path: &str, bytes: &[u8], before: &PlanDocument, task: &str) {
    let mut world = World::new();
    world.disk.write(path, bytes, world.now());
    host::run_on_model(&mut world, &json!({"type": "add", "file": path, "name": "my plan"})).unwrap();
    let event = json!({"type": "taskCompleted", "task": task});
    if host::run_on_model(&mut world, &json!({"type": "apply", "plan": "my plan", "event": event})).is_err() {
        return;
    }

    let read = Call::ReadFile { path: path.into(), limit: u32::MAX };
    let Outcome::Contents { contents } = world.disk.perform(&read, world.now()) else { panic!("it is gone") };
    let after = read_plan_file(path, &contents.0).unwrap_or_else(|error| panic!("{error}: {contents:?}"));
    assert_eq!(after.format, before.format, "{contents:?}");
    // A guess at the encoding may have rested on stray bytes in the status that was replaced.
    let beyond_ascii = |bytes: &[u8]| bytes.iter().filter(|byte| !byte.is_ascii()).count();
    if str::from_utf8(bytes).is_err() && beyond_ascii(&contents.0) < beyond_ascii(bytes) {
        return;
    }
    assert_eq!(names(&after), names(before), "{contents:?}");
    assert_eq!(after.plans[1..], before.plans[1..], "another plan in the file changed");

    let done = |document: &PlanDocument| -> BTreeSet<String> {
        let done = document.plans[0].tasks.iter().filter(|task| task.status == TaskStatus::Completed);
        done.map(|task| task.id.clone()).collect()
    };
    // Other formats have tasks with no place for a mark.
    let has_marks = after.format == PlanFormat::StatusJson;
    assert!(done(&after).is_superset(&done(before)), "a task was opened again: {contents:?}");
    assert!(!has_marks || done(&after).contains(task), "{task} is not marked: {contents:?}");
}

fn names(document: &PlanDocument) -> Vec<(&str, &str)> {
    document.plans.iter().flat_map(|plan| &plan.tasks).map(|task| (&*task.id, &*task.title)).collect()
}
