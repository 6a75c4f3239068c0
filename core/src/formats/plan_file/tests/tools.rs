//! What each tool means by its file, beyond which lines are tasks.

use super::*;

fn completed(text: &str, id: &str) -> String {
    let mut plan = synced(&source(text));
    set(&mut plan, id, TaskStatus::Completed);
    String::from_utf8(write_back(&source(text), &plan, now()).unwrap().unwrap()).unwrap()
}

#[test]
fn cursor() {
    let text = sample(PlanFormat::Cursor);
    check(
        text,
        &[
            r#"lay-out completed "Lay out a résumé""#,
            r#"margins in_progress "Keep the margins: all four""#,
            r#"button pending "Add the button to the toolbar" after=lay-out"#,
        ],
    );
    assert_eq!(completed(text, "margins"), text.replace("in_progress", "completed"));
    assert_eq!(completed(text, "button"), text.replace("pending #", "completed #"));
    assert_eq!(ids("---\ntodos: []\n---\n## Step 7: A\n"), ["7"]);
}

#[test]
fn a_status_that_an_alias_shares_is_read_but_not_written() {
    let text = "development_status:\n  1-1-a: &open backlog\n  1-2-b: *open\n";
    let mut plan = synced(&source(text));
    set(&mut plan, "1.2", TaskStatus::Completed);
    assert_eq!(write_back(&source(text), &plan, now()).unwrap(), None);
}

#[test]
fn yaml_past_a_limit_is_refused() {
    let level = |n: u32| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n},").repeat(9));
    let bomb = format!("a0: &a0 x\n{}", (0..40).map(level).collect::<String>());
    let long = format!("a: &a {}\nb: [{}]\n", "x".repeat(100_000), "*a,".repeat(400));
    for yaml in [bomb, long, "a: &a [*a]\n".into(), format!("a: {}{}\n", "[".repeat(100), "]".repeat(100))] {
        for text in
            [format!("{yaml}development_status:\n  1-1-a: done\n"), format!("---\n{yaml}todos: [A]\n---\n")]
        {
            assert_eq!(read(&source(&text)).unwrap_err().code, ErrorCode::LimitExceeded);
        }
    }
    let error = read(&source("---\ntodos:\n  - content: Fix: this\n---\n")).unwrap_err();
    assert!(error.message.starts_with("file, line 3: not valid YAML"), "{error}");
}

#[test]
fn bmad() {
    let text = sample(PlanFormat::Bmad);
    check(
        text,
        &[
            r#"1.1 completed "lay out a page" phase=1"#,
            r#"1.2 in_progress "fonts" phase=1 hold="in review""#,
            r#"2.1 pending "button" phase=2"#,
        ],
    );
    assert_eq!(completed(text, "2.1"), text.replace("ready-for-dev", "done"));
}

#[test]
fn beads() {
    let text = format!("{}{}", sample(PlanFormat::Beads), r#"{"id":"ex-3","status":"tombstone"}"#);
    check(
        &text,
        &[
            r#"ex-1.1 completed "Lay out a résumé" parent=ex-1"#,
            r#"ex-1 pending "Export""#,
            r#"ex-2 pending "Add the button" after=ex-1.1 hold="deferred""#,
        ],
    );
    assert!(
        read(&source(&format!("{text}\n{{\"id\"")))
            .unwrap_err()
            .message
            .starts_with("file, line 5: not valid JSON")
    );
}

#[test]
fn conductor() {
    let outline = outline(sample(PlanFormat::Conductor));
    assert_eq!((&*outline.phases[0].title, &*outline.tasks[0].title), ("Pages", "Lay out a résumé"));
    assert_eq!(Vec::from_iter(outline.tasks.iter().map(|task| task.gate.is_some())), [false, false, true]);
}

#[test]
fn gsd_roadmap() {
    check(
        sample(PlanFormat::GsdRoadmap),
        &[
            r#"2 pending "Sharing - links" phase=2 hold="not planned yet""#,
            r#"01-01 completed "Lay out a résumé" phase=1"#,
            r#"01-02 pending "Keep the margins" phase=1"#,
        ],
    );
}

#[test]
fn a_halted_or_superseded_gsd_plan_is_on_hold() {
    let text =
        "---\nphase: 01\nnote: not: YAML\nstatus: \"Superseded\" # by 02\n---\n<task><name>A</name></task>\n";
    check(text, &[r#"1 pending "A" phase=1 hold="the plan is superseded""#]);
    let halted = Source { companion: Some(b"---\nstatus: halted # by design\n---\n"), ..source(text) };
    assert_eq!(
        listing(&read(&halted).unwrap().plans[0]),
        [r#"1 pending "A" phase=1 hold="its summary says halted""#]
    );
}

#[test]
fn progress_is_looked_for_where_each_tool_keeps_it() {
    assert_eq!(
        companions(".planning/phases/02-db/plans/PLAN-01-a.md"),
        [".planning/phases/02-db/plans/SUMMARY-01-a.md"]
    );
    assert_eq!(companions("02-01-a-PLAN.md"), ["02-01-a-SUMMARY.md", "02-01-SUMMARY.md"]);
    assert_eq!(companions("/r/docs/superpowers/plans/a.md"), ["/r/.superpowers/sdd/a/progress.md"]);
}

#[test]
fn a_ledger_counts_only_for_the_plan_that_it_names() {
    let with_ledger = |plan: &str| {
        let ledger = format!(
            "# SDD ledger — plan: docs/{plan}\nTask 1: fix round 1/5\nTask 1: complete (clean)\nTask 2: BLOCKED — why\n"
        );
        let source =
            Source { companion: Some(ledger.as_bytes()), ..source("### Task 1: A\n### Task 2: B\n") };
        listing(&read(&source).unwrap().plans[0])
    };
    assert_eq!(
        with_ledger("file"),
        [r#"1 completed "A""#, r#"2 pending "B" hold="blocked, says the ledger""#]
    );
    assert_eq!(with_ledger("other"), [r#"1 pending "A""#, r#"2 pending "B""#]);
}

#[test]
fn the_shapes_of_a_prd() {
    let bare = r#"[{"description": "A", "steps": ["a"], "complete": false}]"#;
    assert_eq!(completed(bare, "1"), bare.replace("false", "true"));
    assert_eq!(outline(bare).tasks[0].details.as_deref(), Some("Steps:\n- a"));
    check(
        r#"{"epics": [{"id": "E1", "stories": [{"title": "A", "done": true}, {"title": "B", "passes": false, "status": "blocked"}]}]}"#,
        &[r#"E1.1 completed "A" phase=E1"#, r#"E1.2 pending "B" phase=E1 hold="blocked""#],
    );
}

#[test]
fn a_cycle_in_one_tag_leaves_the_others() {
    let text = r#"{"old": {"tasks": [{"id": 1, "dependencies": [1]}]}, "new": {"tasks": [{"id": 1}]}}"#;
    let document = read(&source(text)).unwrap();
    assert_eq!(document.plan(None).unwrap().key.as_deref(), Some("new"));
    assert_eq!(document.plan(Some("old")).unwrap_err().code, ErrorCode::DependencyCycle);
    assert_eq!(document.warnings, ["file, line 1: a dependency cycle: 1 → 1, so old is left out"]);
}

#[test]
fn a_restart_leaves_the_word_for_a_hold() {
    let text = r#"{"planName": "A", "tasks": [{"id": "1", "status": "review"}]}"#;
    let mut plan = synced(&source(text));
    set(&mut plan, "1", TaskStatus::Pending);
    assert_eq!(write_back(&source(text), &plan, now()).unwrap(), None);
}
