//! Plan files that another tool goes on editing.

use std::fs;

use crate::harness::Repo;

const SPEC: &str = "specs/001-login/tasks.md";
const TASKS: &str = "\
# Tasks: Login

## Phase 1: Setup

- [X] T001 Create the project
- [ ] T002 [P] Add the form
- [ ] T003 Check the fields
";

/// A repository on a branch of its own, whose plan is this file.
fn with_file(path: &str, contents: &str) -> Repo {
    let repo = Repo::new();
    repo.git(&["switch", "--quiet", "--create", "001-login"]);
    repo.commit(path, contents, "Plan the login");
    repo.ok(&["add", path]);
    repo
}

fn statuses(repo: &Repo) -> String {
    let record = repo.json(&["status", "001-login"]);
    let tasks = record["tasks"].as_array().unwrap().iter();
    let pairs =
        tasks.map(|task| format!("{}={}", task["id"].as_str().unwrap(), task["status"].as_str().unwrap()));
    pairs.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_other_tools_ticks_show_in_status() {
    let repo = with_file(SPEC, TASKS);
    assert_eq!(statuses(&repo), "T001=completed T002=pending T003=pending");
    repo.write(
        SPEC,
        TASKS.replace("[X] T001", "[ ] T001").replace("[ ] T003", "[x] T003") + "- [ ] T004 Log out\n",
    );
    assert_eq!(statuses(&repo), "T001=pending T002=pending T003=completed T004=pending");
}

#[test]
fn a_done_mark_changes_no_other_byte() {
    let as_windows_saves = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let repo = with_file(SPEC, TASKS);
    repo.write(SPEC, as_windows_saves(TASKS));
    repo.ok(&["task", "done", "T002"]);
    assert_eq!(
        fs::read(repo.dir.join(SPEC)).unwrap(),
        as_windows_saves(&TASKS.replace("[ ] T002", "[X] T002"))
    );
}

#[test]
fn a_status_that_a_box_cannot_hold_survives_a_write_back() {
    let repo = with_file(SPEC, TASKS);
    repo.ok(&["skip", "T002", "--reason", "Not needed"]);
    repo.ok(&["task", "done", "T003"]);
    assert_eq!(repo.read(SPEC), TASKS.replace("[ ] T003", "[X] T003"));
    assert_eq!(statuses(&repo), "T001=completed T002=skipped T003=completed");
}

#[test]
fn json_plans_get_their_own_done_marks() {
    for (path, before, after) in [
        ("prd.json", r#"{"stories":[{"id":"1", "passes":false, "cost":1.50}]}"#, ("false", "true")),
        (
            ".taskmaster/tasks/tasks.json",
            r#"{"master":{"tasks":[{"id":1,"status":"pending"}]}}"#,
            ("pending", "done"),
        ),
    ] {
        let repo = with_file(path, before);
        repo.ok(&["task", "done", "1"]);
        assert_eq!(repo.read(path), before.replace(after.0, after.1));
    }
}

#[test]
fn a_gsd_plan_is_done_when_its_summary_appears() {
    let plan = ".planning/phases/01-login/01-01-PLAN.md";
    let repo = with_file(plan, "<task>\n<name>Form</name>\n</task>\n<task>\n<name>Fields</name>\n</task>\n");
    repo.ok(&["task", "done", "1"]);
    assert_eq!(statuses(&repo), "1=completed 2=pending");
    repo.write(&plan.replace("PLAN", "SUMMARY"), "Done.\n");
    assert_eq!(statuses(&repo), "1=completed 2=completed");
    assert_eq!(repo.json(&["inspect", plan])["plans"][0]["tasks"][0]["status"], "completed");
}

#[test]
fn a_task_without_an_id_keeps_its_state_when_a_line_is_put_above_it() {
    let repo = with_file("fix_plan.md", "- [ ] Form\n- [ ] Fields\n");
    repo.ok(&["skip", "1", "--reason", "Not needed"]);
    repo.write("fix_plan.md", "- [ ] Crash\n- [ ] Form\n- [ ] Fields\n");
    assert_eq!(statuses(&repo), "1=pending 2=skipped 3=pending");
}

#[test]
fn add_without_a_file_lists_the_usual_places() {
    let repo = Repo::new();
    let markdown = [
        SPEC,
        ".specify/specs/002-search/tasks.md",
        ".kiro/specs/login/tasks.md",
        "openspec/changes/login/tasks.md",
        ".planning/phases/01-login/01-01-PLAN.md",
        "docs/plans/login.md",
        "docs/superpowers/plans/login.md",
        ".ralph/fix_plan.md",
        "TODO.md",
    ];
    let json = ["scripts/ralph/prd.json", "prd.json", ".taskmaster/tasks/tasks.json"];
    let elsewhere =
        ["openspec/changes/archive/old/tasks.md", ".specify/templates/tasks-template.md", "NOTES.md"];
    markdown.iter().chain(&elsewhere).for_each(|path| repo.write(path, TASKS));
    json.iter().for_each(|path| repo.write(path, r#"{"tasks": [{"id": 1, "passes": false}]}"#));
    repo.commit(SPEC, TASKS, "Plan the login");

    let before = repo.files();
    let listed = repo.cd("docs").ok(&["add"]);
    assert!(markdown.iter().chain(&json).all(|path| listed.contains(path)), "{listed}");
    assert!(!elsewhere.iter().any(|path| listed.contains(path)), "{listed}");
    repo.assert_unchanged(&before);
}

#[test]
fn a_file_that_is_no_plan_is_refused() {
    let repo = Repo::new();
    for (contents, code) in [
        ("# Notes\n", "no_tasks"),
        ("- [ ] 1.1 A (depends: 1.2)\n- [ ] 1.2 B (depends: 1.1)\n", "dependency_cycle"),
        ("<<<<<<< HEAD\n- [x] A\n=======\n- [ ] A\n>>>>>>> main\n", "conflict_markers"),
    ] {
        repo.write("plan.md", contents);
        for command in ["inspect", "add"] {
            assert!(repo.refused(&[command, "plan.md"], code).contains("plan.md"));
        }
    }
}

#[test]
fn a_conflict_never_passes_for_progress() {
    let repo = with_file(SPEC, TASKS);
    let conflicted = format!("<<<<<<< HEAD\n{}=======\n>>>>>>> main\n", TASKS.replace("[ ]", "[x]"));
    repo.write(SPEC, &conflicted);
    assert!(repo.run(&["status", "001-login"]).text().contains("line 1: a merge conflict marker"));
    repo.run(&["task", "done", "T002"]);
    assert_eq!(repo.read(SPEC), conflicted);
    repo.write(SPEC, TASKS);
    assert!(statuses(&repo).ends_with("T003=pending"));
}

#[test]
fn settings_are_read_as_windows_saves_them() {
    let repo = Repo::new();
    let settings = "# Réglages\r\nbranches = [\"agent/*\"]\r\n";
    repo.write("planward.toml", settings);
    let clean = repo.json(&["config"]);
    assert!(clean.to_string().contains("agent/*"));
    let marked = format!("\u{FEFF}{settings}");
    for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        repo.write("planward.toml", bytes);
        assert_eq!(repo.json(&["config"]), clean);
    }
}
