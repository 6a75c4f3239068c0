//! Plans that people and agents write freely.

use super::*;

fn titles(text: &str) -> Vec<String> {
    outline(text).tasks.into_iter().map(|task| format!("{} {}", task.id, task.title)).collect()
}

#[test]
fn each_phase_is_read_on_its_own() {
    check(
        include_str!("samples/free-form.md"),
        &[
            r#"1 in_progress "Lay out a page" phase=1"#,
            r#"2 pending "Print" phase=1 hold="blocked""#,
            r#"2.1 pending "Add links" phase=2"#,
            r#"3 pending "Polish (optional)" optional"#,
        ],
    );
}

#[test]
fn boxes_under_a_step_are_its_steps_and_criteria_are_left_out() {
    let text = "# Export\n## Step 1: Lay out\n- [x] margins\n- [x] fonts\n## Step 2: Print\n- [x] paper\n- [ ] ink\n\
                ## Success criteria\n- [ ] It prints\n- [ ] It fits\n## Manual testing\n- [ ] Hold it up\n";
    check(text, &[r#"1 completed "Lay out""#, r#"2 in_progress "Print""#]);
    let outline = outline(text);
    assert_eq!(outline.rule.unwrap(), r#"each heading like "Step 1" or "Task 1""#);
    assert_eq!(
        outline.left_out,
        [r#"line 9: 2 boxes under "Success criteria""#, r#"line 12: 1 box under "Manual testing""#]
    );
}

#[test]
fn criteria_are_no_tasks_of_a_checklist_either() {
    assert_eq!(
        titles("- [ ] A\n\n**Acceptance criteria:**\n- [ ] Works\n\nThen:\n- [ ] B\n"),
        ["1 A", "2 B"]
    );
    assert_eq!(titles("## Add e-mail verification\n- [ ] A\n## Verification\n- [ ] Works\n"), ["1 A"]);
    let error = read(&source("## Definition of done\n- [ ] Works\n")).unwrap_err();
    assert_eq!(error.message, r#"file has no tasks (line 2: 1 box under "Definition of done" left out)"#);
}

#[test]
fn numbered_headings_are_tasks_where_they_are_work() {
    let text = "# Export\n## Design decisions\n### 1. Use PDF\n## Implementation\n### 1. Lay out\n### 2. Verification\n## Risks\n### 1. Fonts\n";
    assert_eq!(titles(text), ["1 Lay out", "2 Verification"]);
    assert_eq!(titles("## 1. Pages\n- [ ] A\n## 2. Button\n- [ ] B\n"), ["1.1 A", "2.1 B"]);
}

#[test]
fn numbers_that_start_again_count_within_their_phase() {
    assert_eq!(
        titles("## Phase 1\n### Step 1: A\n### Step 2: B\n## Phase 2\n### Step 1: C\n"),
        ["1.1 A", "1.2 B", "2.1 C"]
    );
}

#[test]
fn a_phase_with_nothing_finer_is_one_task() {
    let text = "## Phase 1: Pages ✅\n### Step 1.1: A\n## Phase 2: Sharing\n- Add links\n## Timeline\n### Phase 1\n### Phase 2\n";
    check(text, &[r#"1.1 completed "A" phase=1"#, r#"2 pending "Sharing""#]);
    assert!(read(&source(text)).unwrap().warnings[0].starts_with("file, line 3: a phase with no steps"));
}

#[test]
fn a_section_of_steps_may_be_a_list_or_plain_headings() {
    assert_eq!(titles("## Goals\n1. Speed\n## Steps\n1. A\n   - detail\n2. B\n"), ["1 A", "2 B"]);
    assert_eq!(titles("## Context\n### Today\n## Proposed changes\n### A\n### B\n"), ["1 A", "2 B"]);
}

#[test]
fn a_list_that_tracks_the_headings_has_the_progress() {
    check(
        "### Step 1: A\n### Step 2: B\n## To-dos\n- [x] Do A\n- [ ] Do B\n",
        &[r#"1 completed "Do A" phase=1"#, r#"2 pending "Do B" phase=1"#],
    );
}

#[test]
fn a_wrapped_line_stays_whole_and_the_rest_are_details() {
    let tasks = outline("- [ ] Lay out a page, and\n      keep its margins\n  Files: page.rs\n  ```\n  make\n  ```\n- [ ] Print\n").tasks;
    assert_eq!(tasks[0].title, "Lay out a page, and keep its margins");
    assert_eq!(tasks[0].details.as_deref(), Some("Files: page.rs\n```\nmake\n```"));
    assert_eq!(tasks[1].details, None);
}

#[test]
fn details_end_with_the_task_and_do_not_change_with_a_tick() {
    let details = |mark| {
        outline(&format!("## Step 1: A\nFirst.\n### Files\n- [{mark}] a.rs\n## Notes\nOther.\n"))
            .tasks
            .remove(0)
            .details
    };
    assert_eq!(details(' ').as_deref(), Some("First.\n### Files\n- a.rs"));
    assert_eq!(details(' '), details('x'));
}

#[test]
fn what_is_put_off_is_on_hold_or_optional() {
    check(
        "- [ ] Drop the tables (deferred)\n- [ ] Show blocked users\n## Future ideas\n- [ ] Rewrite it\n",
        &[
            r#"1 pending "Drop the tables (deferred)" hold="deferred""#,
            r#"2 pending "Show blocked users""#,
            r#"3 pending "Rewrite it" phase=1 optional"#,
        ],
    );
    check("## Step 1: A\n**Status:** Blocked (no key)\n", &[r#"1 pending "A" hold="blocked""#]);
}

#[test]
fn a_phase_may_say_how_it_stands() {
    check(
        "## Phase 1: A `[x]`\n## Phase 2: B (deferred)\n### Step 2.1: C\n## Phase 3 (future)\n",
        &[
            r#"1 completed "A""#,
            r#"2.1 pending "C" phase=2 hold="deferred""#,
            r#"3 pending "(future)" optional"#,
        ],
    );
    check("## ✅ Steps\n### Step 1: A\n", &[r#"1 pending "A""#]);
}

#[test]
fn phases_that_only_order_the_tasks_do_not_displace_them() {
    assert_eq!(
        titles("## Open\n### 1. A\n- [ ] a\n### 2. B\n## Order\n### Phase 1: Quick wins\n"),
        ["1 A", "2 B"]
    );
}

#[test]
fn a_documents_numbered_chapters_are_no_tasks() {
    let chapters = "## 1. Overview\n## 2. Storage\n## 3. Risks\n";
    assert_eq!(read(&source(chapters)).unwrap_err().code, ErrorCode::NoTasks);
    assert_eq!(titles(&format!("{chapters}## 4. Implementation\n### 4.1 A\n")), ["4.1 A"]);
}
