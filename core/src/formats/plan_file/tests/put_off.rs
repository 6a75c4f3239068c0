//! What a plan says not to do is not started, and what only sounds like that is.

use super::*;

/// What a run would make of each task.
#[track_caller]
fn stands(text: &str, expected: &str) {
    let word = |task: &Task| match task.status {
        TaskStatus::Completed => "done",
        TaskStatus::Skipped => "skipped",
        _ if task.gate.is_some() => "gate",
        _ if task.hold.is_some() => "held",
        _ if task.optional => "optional",
        _ => "work",
    };
    assert_eq!(outline(text).tasks.iter().map(word).collect::<Vec<_>>().join(" "), expected, "{text}");
}

#[test]
fn a_phases_status_holds_its_tasks() {
    for task in ["- [ ] Drop", "### Step 1: Drop"] {
        for status in ["Deferred", "Blocked on legal", "Cancelled"] {
            let phase = format!("## Phase 2: B\n**Status:** {status}\n{task}\n");
            stands(&format!("## Phase 1: A\n{task}\n{phase}## Phase 3: C\n{task}\n"), "work held work");
        }
    }
    stands("## Phase 1\n- [x] A\n- [ ] B\n- **Status:** On hold\n", "done held");
    stands("## Phase 1\n- [ ] A\n  Status: Blocked\n- [ ] B\n", "held work");
    stands("## Phase 1\n- [ ] T001 A\n## Phase 2: Deferred\n- [ ] T002 B\n", "work held");
}

#[test]
fn conductors_checkpoint_is_a_gate() {
    stands(
        "- [ ] Task: Add checkpoint verification\n- [ ] Task: Phase Verification & Checkpoint (Refer to workflow.md)\n",
        "work gate",
    );
}

#[test]
fn a_rollback_plan_is_no_work_but_a_rollback_feature_is() {
    for part in ["### Step 1: Do", "- [ ] Do", "### 1. Do"] {
        let plan = |heading: &str| format!("# Plan\n## Implementation\n{part}\n## {heading}\n{part}\n");
        for heading in ["Rollback plan", "Rollback", "Roll-back steps (if it fails)", "How to revert"] {
            stands(&plan(heading), "work");
        }
        stands(&format!("# Plan\n## Rollback support\n{part}\n"), "work");
    }
    assert_eq!(
        outline("## Steps\n### Step 1: Add\n## Rollback plan\n### Step 1: Drop\n").left_out,
        [r#"line 4: the heading "Step 1: Drop""#]
    );
    stands("- [ ] Add\n\n**Rollback:**\n- [ ] Drop\n", "work");
    stands("- [ ] T001 Add\n## Rollback plan\n- [ ] T002 Drop\n", "work held");
}

#[test]
fn steps_that_are_put_off_keep_their_marks() {
    let text = "### Step 1: Migrate\n- [ ] Drop (deferred)\n  - [ ] Old\n- [ ] Add column\n- [ ] Index (optional)\n\
                #### Rollback\n- [ ] Restore\n#### Then\n- [ ] Add view\n";
    let mut plan = synced(&source(text));
    set(&mut plan, "1", TaskStatus::Completed);
    let after = String::from_utf8(write_back(&source(text), &plan, now()).unwrap().unwrap()).unwrap();
    assert_eq!(after, text.replace("[ ] Add", "[x] Add"));
    stands(&after, "done");
    stands("### Step 1: A\n- [ ] Drop (deferred)\n### Step 2: B\n- [ ] Index (optional)\n", "held work");
}

#[test]
fn a_tag_may_give_its_reason() {
    for (text, expected) in [
        ("- [ ] Drop (blocked by legal)", "held"),
        ("### Step 3: Drop (DEFERRED - wait for DBA)", "held"),
        ("### Step 3: Drop\n**Status:** Blocked on legal", "held"),
        ("### Step 3: Drop\n**Status:** Won't do\n- [ ] Tables", "skipped"),
        ("- [ ] ~~Drop~~ (cancelled)\n- [ ] ~~Drop~~\n- [ ] ~~Drop~~ Rename", "skipped skipped work"),
        ("## Won't do\n- [ ] Drop\n## Now\n- [ ] Add", "skipped work"),
        ("- [ ] **Optional**: e", "optional"),
        ("- [ ] 1.1 A\n- [ ] 1.2 B (blocked by 1.1)", "work work"),
        (
            "- [ ] List (blocked users)\n- [ ] Cancelled orders\n- [ ] Test (skipped on Windows)",
            "work work work",
        ),
    ] {
        stands(text, expected);
    }
}

#[test]
fn stories_may_be_skipped_or_blocked() {
    let prd = r#"{"userStories": [{"id": "A", "skipped": true}, {"id": "B", "blockedBy": ["C"]},
        {"id": "C", "blocked": true}, {"id": "D", "blockedBy": "legal"}, {"id": "E", "blockedBy": null}]}"#;
    stands(prd, "skipped work held held work");
    assert_eq!(outline(prd).tasks[1].depends_on, ["C"]);
    stands(r#"{"epics": [{"status": "deferred", "stories": [{"passes": false}]}]}"#, "held");
    stands("development_status:\n  epic-3: cancelled\n  3-1-a: done\n  3-2-b: backlog\n", "done held");
}

#[test]
fn steps_may_be_numbered_in_words() {
    let text = "### Step 1: A\n### Step Two: B\n### Tidy up\n### Final step: Deploy\n";
    check(text, &[r#"1 pending "A""#, r#"2 pending "B""#, r#"3 pending "Deploy""#]);
    assert_eq!(outline(text).left_out, [r#"line 3: the heading "Tidy up""#]);
    stands("- [ ] A\n- [ ] B\n## Final step\n- [ ] C\n", "work work work");
}

#[test]
fn a_field_named_status_completes_nothing() {
    for fields in
        ["Fields:\n- id: uuid\n- status: done", "Fields:\n- Status: cancelled", "- id: 1\n- status: done"]
    {
        stands(&format!("### Step 1: Add order model\n{fields}\n"), "work");
    }
    stands("### Step 1: A\nFiles:\n- a.rs\n- **Status:** Done\n### Step 2: B\n- Status: done\n", "done done");
}

#[test]
fn a_feature_may_begin_like_a_section_that_is_no_work() {
    for (heading, expected) in [
        ("Optional chaining support", "work work"),
        ("Future-proof the API", "work work"),
        ("Verification page", "work work"),
        ("User verification flow", "work work"),
        ("Future performance improvements", "work optional"),
        ("Optional: caching", "work optional"),
        ("Verification steps", "work"),
        ("Verification (by hand)", "work"),
    ] {
        stands(&format!("- [ ] A\n## {heading}\n- [ ] B\n"), expected);
    }
}
