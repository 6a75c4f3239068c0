//! What a write-back changes, byte for byte.

use super::*;
use crate::model::TaskStatus::{Completed, Failed, Pending, Skipped};
use crate::model::{FailureInfo, PlanFile, PlanState};

fn written(text: &str, change: impl FnOnce(&mut Plan)) -> Option<String> {
    let mut plan = synced(&source(text));
    change(&mut plan);
    write_back(&source(text), &plan, now()).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
}

fn marked(text: &str, id: &str, status: TaskStatus) -> Option<String> {
    written(text, |plan| _ = set(plan, id, status))
}

fn replaced(text: &str, pairs: &[(&str, &str)]) -> Option<String> {
    Some(pairs.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    }))
}

#[test]
fn a_done_mark_is_set_and_cleared_in_the_manner_of_the_file() {
    for (format, id, status, old, new) in [
        (PlanFormat::SpecKit, "T002", Completed, "[ ] **T002", "[X] **T002"),
        (PlanFormat::SpecKit, "T001", Pending, "[X] T001", "[ ] T001"),
        (PlanFormat::PhasedPlan, "1.1.1", Completed, "[ ] 1.1.1", "[x] 1.1.1"),
        (PlanFormat::Kiro, "1", Completed, "[-] 1.", "[x] 1."),
        (PlanFormat::Kiro, "1.2", Completed, "[ ]* 1.2", "[x]* 1.2"),
        (PlanFormat::Superpowers, "2", Completed, "[ ] **Step 2", "[x] **Step 2"),
        (PlanFormat::RalphPrd, "US-001", Failed, "true", "false"),
        (PlanFormat::TaskMaster, "2.10", Completed, "review", "done"),
        (PlanFormat::TaskMaster, "1", Pending, "done", "pending"),
    ] {
        assert_eq!(
            marked(sample(format), id, status),
            replaced(sample(format), &[(old, new)]),
            "{format} {id}"
        );
    }
}

#[test]
fn what_a_mark_cannot_say_is_not_written() {
    for (format, id, status) in [
        (PlanFormat::SpecKit, "T002", Skipped),
        (PlanFormat::Kiro, "1", Failed),
        (PlanFormat::Superpowers, "2", Failed),
        (PlanFormat::Superpowers, "3", Completed),
        (PlanFormat::Gsd, "1", Completed),
    ] {
        assert_eq!(marked(sample(format), id, status), None, "{format} {id}");
    }
}

#[test]
fn only_the_task_meant_is_marked() {
    assert_eq!(
        marked("- [ ] T001 A\n- [ ] T001 B\n", "T001_2", Completed).unwrap(),
        "- [ ] T001 A\n- [x] T001 B\n"
    );
    let text = sample(PlanFormat::TaskMaster);
    let in_second_tag = written(text, |plan| {
        let file = PlanFile::new("file", PlanFormat::TaskMaster);
        plan.plan_file = Some(PlanFile { key: Some("button".into()), ..file });
    });
    assert_eq!(in_second_tag, replaced(text, &[("pending", "done")]));
}

#[test]
fn a_missing_mark_is_added() {
    let expected = r#"{"stories": [{"id":"a","passes":true}]}"#;
    assert_eq!(marked(r#"{"stories": [{"id":"a"}]}"#, "a", Completed).unwrap(), expected);
}

const UPDATED: (&str, &str) = ("2026-03-01T09:00:00.000+01:00", "2026-03-02T10:00:00Z");

#[test]
fn a_status_json_gets_the_task_the_summary_and_the_lifecycle() {
    let text = sample(PlanFormat::StatusJson);
    let after = written(text, |plan| {
        set(plan, "1.1", Completed).completed_at = Some(now());
        plan.state = PlanState::Active;
        plan.git_branch = Some("plan/export".into());
    });
    let lifecycle = r#""failed": 0 },
  "planState": "active",
  "planStateChangedAt": "2026-03-02T10:00:00Z",
  "gitBranch": "plan/export""#;
    let changes = [
        UPDATED,
        (r#""status": "in_progress""#, r#""status": "completed""#),
        (
            r#"["0.1"]"#,
            "[\"0.1\"],\n      \"completedAt\": \"2026-03-02T10:00:00Z\",\n      \"duration\": 3600000",
        ),
        (
            r#""completed": 1, "pending": 1, "in_progress": 1"#,
            r#""completed": 2, "pending": 1, "in_progress": 0"#,
        ),
        (r#""failed": 0 }"#, lifecycle),
    ];
    assert_eq!(after, replaced(text, &changes));
}

#[test]
fn a_rollback_takes_the_times_out_of_a_status_json() {
    let after = marked(sample(PlanFormat::StatusJson), "0.1", Pending).unwrap();
    assert!(after.contains("\"status\": \"pending\",\n      \"notes\": \"caf\\u00e9\"\n"), "{after}");
}

#[test]
fn a_failure_is_written_and_cleared() {
    let mut failure =
        FailureInfo { failed_task_id: Some("V1".into()), failure_count: 3, ..FailureInfo::default() };
    let failed = written(sample(PlanFormat::StatusJson), |plan| {
        set(plan, "V1", Failed).last_error = Some("no \"file\"\n".into());
        (plan.state, plan.failure_info) = (PlanState::Failed, Some(failure.clone()));
    })
    .unwrap();
    assert!(failed.contains("\n  \"failureInfo\": {\n    \"failureType\": \"task\",\n"), "{failed}");
    let found = outline(&failed);
    assert_eq!((found.plan_state, found.failure_info.as_ref()), (Some(PlanState::Failed), Some(&failure)));
    assert_eq!(found.tasks[2].last_error.as_deref(), Some("no \"file\"\n"));

    let annotated = failed.replace("\"failureCount\"", "\"ticket\": 7, \"failureCount\"");
    failure.failure_count = 4;
    let again = written(&annotated, |plan| plan.failure_info = Some(failure));
    assert_eq!(again, replaced(&annotated, &[("\"failureCount\": 3", "\"failureCount\": 4")]));

    let retried = written(&failed, |plan| {
        set(plan, "V1", Pending);
        (plan.state, plan.failure_info) = (PlanState::Active, None);
    })
    .unwrap();
    assert!(
        retried.contains("\"failureInfo\": null") && retried.contains("\"status\": \"pending\" }"),
        "{retried}"
    );
}

#[test]
fn a_status_json_is_not_touched_just_to_call_it_active() {
    assert_eq!(written(sample(PlanFormat::StatusJson), |plan| plan.state = PlanState::Active), None);
}

#[test]
fn a_heading_with_two_boxes_keeps_to_its_first() {
    let done = marked("### Task 1: [ ] Draw an empty [ ] box\n", "1", Completed).unwrap();
    assert_eq!(done, "### Task 1: [x] Draw an empty [ ] box\n");
    assert_eq!(listing(&outline(&done)), [r#"1 completed "Draw an empty [ ] box""#]);
}
