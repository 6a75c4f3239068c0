//! Real plan files, from the folder that `PLANWARD_CORPUS` names.

#![allow(clippy::disallowed_methods, reason = "the test reads files; the core does not")]

use super::*;

struct Row {
    folder: String,
    /// Where the file was in its repository.
    path: String,
    bytes: Vec<u8>,
    tasks: usize,
    done: Option<usize>,
    has_summary: bool,
}

fn rows() -> Vec<Row> {
    let corpus = std::env::var("PLANWARD_CORPUS").unwrap();
    let manifest = std::fs::read_to_string(format!("{corpus}/plans/MANIFEST.tsv")).unwrap();
    let row = |line: &str| {
        let [file, _, path, _, _, tasks, done, rule] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        Some(Row {
            tasks: tasks.parse().ok()?,
            done: done.parse().ok(),
            folder: file.split('/').next()?.into(),
            path: path.into(),
            bytes: std::fs::read(format!("{corpus}/plans/{file}")).unwrap(),
            has_summary: rule.ends_with("(yes)"),
        })
    };
    let rows: Vec<_> = manifest.lines().filter_map(row).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs PLANWARD_CORPUS"]
fn counts_match_the_manifest_with_and_without_the_path() {
    let mut wrong = Vec::new();
    for row in rows() {
        for path in [&row.path, "file"] {
            let document =
                read(&Source { path, bytes: &row.bytes, companion: row.has_summary.then_some(b"") }).unwrap();
            // The manifest leaves out the subtasks of this format alone.
            let is_counted =
                |task: &&Task| document.format != PlanFormat::TaskMaster || task.parent.is_none();
            let tasks = document.plans.iter().flat_map(|plan| &plan.tasks).filter(is_counted);
            let done = tasks.clone().filter(|task| task.status == TaskStatus::Completed).count();
            let counts = (tasks.count(), row.done.and(Some(done)));
            let format = document.format.to_string().replace("task-master", "taskmaster");
            let is_known = match document.format {
                PlanFormat::StatusJson | PlanFormat::PhasedPlan => row.folder == "plan-status",
                // A file that keeps nothing of its tool's template is known by its path alone.
                PlanFormat::Checklist => path == "file",
                _ => row.folder == format,
            };
            if counts != (row.tasks, row.done) || !is_known {
                wrong.push(format!(
                    "{} as {path}: {format} {counts:?}, not {:?}",
                    row.path,
                    (row.tasks, row.done)
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs PLANWARD_CORPUS"]
fn a_file_that_agrees_is_left_alone_and_a_tick_can_be_undone() {
    for row in rows() {
        let before = Source { path: &row.path, ..source(&row.bytes) };
        let mut plan = synced(&before);
        assert_eq!(write_back(&before, &plan, now()).unwrap(), None, "{}", row.path);

        let original = plan.clone();
        let pending = plan.tasks.iter_mut().filter(|task| task.status == TaskStatus::Pending);
        pending.take(1).for_each(|task| task.status = TaskStatus::Completed);
        if let Some(bytes) = write_back(&before, &plan, now()).unwrap() {
            let ticked = Source { bytes: &bytes, ..before };
            let states = |plan: &Plan| {
                Vec::from_iter(
                    plan.tasks.iter().map(|task| (task.id.clone(), task.title.clone(), task.status)),
                )
            };
            assert_eq!(states(&synced(&ticked)), states(&plan), "{}", row.path);
            let undone = write_back(&ticked, &original, now()).unwrap().unwrap();
            assert_eq!(synced(&Source { bytes: &undone, ..before }).tasks, original.tasks, "{}", row.path);
        }
    }
}
