//! What is read from each kind of file.

use super::*;

#[test]
fn every_kind_is_known_by_its_content() {
    for (format, text) in SAMPLES {
        let document = read(&source(text)).unwrap();
        assert_eq!((document.format, document.warnings), (format, vec![]));
    }
}

#[test]
fn a_tool_owns_the_files_in_its_folder() {
    for (path, format) in [
        (".kiro/specs/export/tasks.md", PlanFormat::Kiro),
        (r"C:\code\openspec\changes\export\tasks.md", PlanFormat::Openspec),
        (".ralph/fix_plan.md", PlanFormat::RalphFixPlan),
    ] {
        assert_eq!(read(&Source { path, ..source("- [ ] Export") }).unwrap().format, format);
    }
}

#[test]
fn status_json() {
    let text = sample(PlanFormat::StatusJson);
    check(
        text,
        &[
            r#"0.1 completed "Pick a library" phase=0"#,
            r#"1.1 in_progress "Write the exporter" phase=1 after=0.1"#,
            r#"V1 pending "Check the output" phase=1"#,
        ],
    );
    let outline = outline(text);
    assert_eq!(outline.updated_at.unwrap().to_string(), "2026-03-01T08:00:00Z");
    assert_eq!(outline.phases.iter().map(|phase| &phase.title).collect::<Vec<_>>(), ["Groundwork", "Export"]);
}

#[test]
fn phased_plan() {
    check(
        sample(PlanFormat::PhasedPlan),
        &[
            r#"0.1 completed "Pick a library" phase=0"#,
            r#"1.1.1 pending "Lay out a page (depends: 0.1)" phase=1 after=0.1"#,
            r#"1.1.2 pending "Explain `(depends: 9.9)`" phase=1"#,
        ],
    );
}

#[test]
fn spec_kit() {
    check(
        sample(PlanFormat::SpecKit),
        &[
            r#"T001 completed "Create the project" phase=1"#,
            r#"T002 pending "[US1] Add the linter" phase=1"#,
            r#"T002a pending "Write the guide (depends on T001-T002) (optional)" phase=2 after=T001 after=T002 optional"#,
        ],
    );
}

#[test]
fn spec_kit_headings() {
    check(
        "## Phase 3.1: Setup\n### T001: Create ✅\n### [x] T002 Lint\n### T003 [ ] Test\n- [x] Runs\n\
         ### T004 Ship\n**Status**: Done\n**Day:** 1 | **Depends:** T003\n### T005-T006 Docs\n- [ ] T005 Guide\n- [ ] T006 Notes\n",
        &[
            r#"T001 completed "Create ✅" phase=3.1"#,
            r#"T002 completed "Lint" phase=3.1"#,
            r#"T003 pending "Test" phase=3.1"#,
            r#"T004 completed "Ship" phase=3.1 after=T003"#,
            r#"T005 pending "Guide" phase=3.1"#,
            r#"T006 pending "Notes" phase=3.1"#,
        ],
    );
}

#[test]
fn kiro() {
    check(
        sample(PlanFormat::Kiro),
        &[
            r#"1 in_progress "Build the exporter" phase=1"#,
            r#"1.1 completed "Lay out a résumé" phase=1 parent=1"#,
            r#"1.2 pending "Test the layout" phase=1 parent=1 optional"#,
            r#"2 pending "Add the button" phase=2"#,
            r#"2.1 pending "Draw it" phase=2 parent=2 after=1.1"#,
        ],
    );
}

#[test]
fn openspec() {
    check(
        sample(PlanFormat::Openspec),
        &[
            r#"1.1 completed "Lay out a résumé" phase=1"#,
            r#"1.1.1 completed "Margins" phase=1 parent=1.1"#,
            r#"1.1.2 pending "Fonts" phase=1 parent=1.1"#,
            r#"2.1.1.1 pending "Draw it" phase=2"#,
            r#"2.1 pending "Ask for a review" phase=2"#,
        ],
    );
}

#[test]
fn in_a_list_of_tasks_headings_are_the_tasks_only_where_they_have_no_checkboxes() {
    assert_eq!(
        ids("# Tasks\n## Phase 1\n### Task 1.1: A\n- [ ] a\n- [ ] b\n### Task 1.2: B\n- [ ] c\n"),
        ["1.1.1", "1.1.2", "1.2.1"]
    );
    assert_eq!(ids("## Phase 1\n### Task 1.1: A\n### Task 1.2: B\n## Review\n- [ ] c\n"), ["1.1", "1.2"]);
}

#[test]
fn task_master() {
    let plans = read(&source(sample(PlanFormat::TaskMaster))).unwrap().plans;
    assert_eq!(
        plans.iter().map(|plan| plan.key.as_deref().unwrap()).collect::<Vec<_>>(),
        ["master", "button"]
    );
    assert_eq!(
        listing(&plans[0]),
        [
            r#"1 completed "Pick a library""#,
            r#"2 in_progress "Export a résumé" after=1"#,
            r#"2.1 skipped "Margins" parent=2 after=1"#,
            r#"2.10 in_progress "Fonts" parent=2 after=2.1 hold="in review""#,
            r#"2.3 pending "Colours" parent=2 after=2.10 hold="deferred""#,
        ]
    );
}

#[test]
fn task_master_before_tags() {
    let document = read(&source(r#"{"tasks": [{"id": 1, "title": "A", "status": "done"}]}"#)).unwrap();
    assert_eq!((document.format, document.plans[0].key.as_deref()), (PlanFormat::TaskMaster, Some("master")));
}

#[test]
fn ralph_prd() {
    let text = sample(PlanFormat::RalphPrd);
    check(text, &[r#"US-001 completed "Lay out a page""#, r#"US-002 pending "Add the button" after=US-001"#]);
    assert_eq!(outline(text).branch.unwrap(), "ralph/export");
    check(
        r#"[{"description": "A", "passes": true}, {"description": "B"}]"#,
        &[r#"1 completed "A""#, r#"2 pending "B""#],
    );
}

#[test]
fn ralph_fix_plan() {
    check(
        sample(PlanFormat::RalphFixPlan),
        &[
            r#"1 completed "Stop the crash on an empty résumé" phase=1"#,
            r#"2 pending "Keep the margins" phase=1"#,
            r#"3 pending "Rename the button" phase=2"#,
        ],
    );
}

#[test]
fn gsd() {
    let text = sample(PlanFormat::Gsd);
    check(
        text,
        &[
            r#"1 pending "Lay out a résumé" phase=8"#,
            r#"2 pending "A page & its margins" phase=8 gate="A page & its margins""#,
        ],
    );
    check("<feature>\n  <name>Framing</name>\n</feature>\n", &[r#"1 pending "Framing""#]);
    let summed_up = read(&Source { companion: Some(b"Done"), ..source(text) }).unwrap();
    assert!(summed_up.plans[0].tasks.iter().all(|task| task.status == TaskStatus::Completed));
    assert_eq!(companions("phases/08-02-PLAN.md"), ["phases/08-02-SUMMARY.md"]);
}

#[test]
fn superpowers() {
    check(
        sample(PlanFormat::Superpowers),
        &[
            r#"1 completed "Lay out a page" phase=1"#,
            r#"2 in_progress "Write the guide" phase=1"#,
            r#"3 pending "Release" phase=1"#,
        ],
    );
}

#[test]
fn checklist() {
    let text = sample(PlanFormat::Checklist);
    check(
        text,
        &[
            r#"1 completed "打包 the books""#,
            r#"2 pending "Book a van""#,
            r#"2.1 pending "Ask Zoë" parent=2"#,
        ],
    );
    assert_eq!(outline(text).title.unwrap(), "Moving house");
}
