mod corpus;
mod free_form;
mod kinds;
mod properties;
mod put_off;
mod recorded;
mod refusals;
mod saving;
mod tools;
mod writing;

use super::*;
use crate::model::{Outline, TaskStatus};

/// One file of each kind. None of the names says which.
const SAMPLES: [(PlanFormat, &str); 16] = [
    (PlanFormat::StatusJson, include_str!("samples/status.json")),
    (PlanFormat::PhasedPlan, include_str!("samples/phased.md")),
    (PlanFormat::SpecKit, include_str!("samples/spec-kit.md")),
    (PlanFormat::Kiro, include_str!("samples/kiro.md")),
    (PlanFormat::Openspec, include_str!("samples/openspec.md")),
    (PlanFormat::TaskMaster, include_str!("samples/task-master.json")),
    (PlanFormat::RalphPrd, include_str!("samples/ralph-prd.json")),
    (PlanFormat::RalphFixPlan, include_str!("samples/ralph-fix-plan.md")),
    (PlanFormat::Gsd, include_str!("samples/gsd.md")),
    (PlanFormat::Superpowers, include_str!("samples/superpowers.md")),
    (PlanFormat::Checklist, include_str!("samples/checklist.md")),
    (PlanFormat::Cursor, include_str!("samples/cursor.md")),
    (PlanFormat::Beads, include_str!("samples/beads.jsonl")),
    (PlanFormat::Conductor, include_str!("samples/conductor.md")),
    (PlanFormat::Bmad, include_str!("samples/bmad.yaml")),
    (PlanFormat::GsdRoadmap, include_str!("samples/gsd-roadmap.md")),
];

fn sample(format: PlanFormat) -> &'static str {
    SAMPLES.iter().find(|(kind, _)| *kind == format).unwrap().1
}

fn source(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Source<'_> {
    Source { path: "file", bytes: bytes.as_ref(), companion: None }
}

fn outline(text: &str) -> Outline {
    read(&source(text)).unwrap().plans.remove(0)
}

/// One line for each task, with all that was read of it.
fn listing(outline: &Outline) -> Vec<String> {
    let line = |task: &Task| {
        let mut line = format!("{} {} {:?}", task.id, task.status, task.title);
        line.extend(task.phase.iter().map(|phase| format!(" phase={phase}")));
        line.extend(task.parent.iter().map(|parent| format!(" parent={parent}")));
        line.extend(task.depends_on.iter().map(|id| format!(" after={id}")));
        line.extend(task.hold.iter().map(|why| format!(" hold={why:?}")));
        line.extend(task.gate.iter().map(|asked| format!(" gate={asked:?}")));
        line + if task.optional { " optional" } else { "" }
    };
    outline.tasks.iter().map(line).collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(listing(&outline(text)), expected);
}

/// YAML has no tabs.
fn can_save(format: PlanFormat, save: fn(&str) -> Vec<u8>) -> bool {
    !matches!(format, PlanFormat::Cursor | PlanFormat::Bmad) || !save("a  b").contains(&b'\t')
}

fn ids(text: &str) -> Vec<String> {
    outline(text).tasks.into_iter().map(|task| task.id).collect()
}

fn now() -> Timestamp {
    "2026-03-02T10:00:00Z".parse().unwrap()
}

/// A plan that has taken in the file's first outline.
fn synced(source: &Source) -> Plan {
    let Outline { tasks, plan_state, failure_info, abandonment, .. } = read(source).unwrap().plans.remove(0);
    let state = plan_state.unwrap_or_default();
    Plan { tasks, state, failure_info, abandonment, state_changed_at: now(), ..Plan::default() }
}

fn set<'a>(plan: &'a mut Plan, id: &str, status: TaskStatus) -> &'a mut Task {
    let task = plan.tasks.iter_mut().find(|task| task.id == id).unwrap();
    task.status = status;
    task
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Ways to save a file that change nothing in it.
const SAVES: [fn(&str) -> Vec<u8>; 8] = [
    |text| text.into(),
    |text| format!("\u{FEFF}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| text.replace('\n', "\r").into(),
    |text| text.replace("  ", "\t").into(),
    |text| text.trim_end().replace('\n', "  \n").into(),
    |text| utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
];
