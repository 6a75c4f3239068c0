//! What a plan says not to do.

use super::*;

fn with_task_master(tasks: &str) -> Repo {
    let repo = Repo::new();
    repo.write("tasks.json", format!(r#"{{"master": {{"tasks": {tasks}}}}}"#));
    repo.ok(&["add", "tasks.json", "--name", "login"]);
    repo.script("../bin/agent", &format!("echo $PLANWARD_TASK >> ../calls; {WORK}"));
    repo.on_the_clock()
}

#[test]
fn a_task_on_hold_gets_no_agent() {
    let repo = with_task_master(
        r#"[{"id": 1, "title": "Drop the old tables", "status": "deferred", "dependencies": []},
            {"id": 2, "title": "Add the form", "status": "pending", "dependencies": []}]"#,
    );
    assert_has(run(&repo, &["login"], 3)["run"]["reason"].as_str().unwrap(), &["1 (deferred)"]);
    assert_eq!(calls(&repo), ["2"]);
    assert_has(&repo.read("tasks.json"), &["\"deferred\""]);
}

#[test]
fn optional_tasks_run_only_on_request() {
    let repo = with_plan("- [ ] 1. Add the form\n- [ ]* 2. Add more tests\n", WORK);
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1"]);
    run(&repo, &["--optional", "--check-phase", "echo >> ../checks"], 0);
    assert_eq!(calls(&repo), ["work 1", "work 2"]);
    assert!(repo.exists("../checks"));
}

#[test]
fn at_a_gate_the_run_stops_and_says_what_is_asked() {
    let plan = r#"<tasks>
<task type="auto"><name>Task 1: Add the form</name></task>
<task type="checkpoint:human-verify" gate="blocking"><name>Task 2: Look at it</name><how-to-verify>Open the form on a phone</how-to-verify></task>
<task type="auto"><name>Task 3: Ship it</name></task>
</tasks>
"#;
    let repo = with_plan(plan, &format!("{WORK}; planward task done 2"));
    assert_has(run(&repo, &[], 3)["run"]["reason"].as_str().unwrap(), &["Open the form on a phone"]);
    assert_eq!(calls(&repo), ["work 1"]);
    repo.ok(&["task", "done", "2"]);
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1", "work 3"]);
}
