//! Locks that cannot be taken, or given back.

use std::fs;

use crate::harness::Repo;

#[test]
fn without_the_lock_nothing_is_written() {
    let repo = Repo::with_plan();
    repo.write(".git/planward/lock", "no folder");
    repo.refused(&["task", "done", "1.1"], "io");
}

#[test]
fn a_status_file_that_another_tool_has_locked_is_written_next_time() {
    let (repo, file) = (Repo::new(), "docs/plan-outputs/login/status.json");
    repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    let tasks = r#"{"tasks": [{"id": "1.1", "status": "pending"}, {"id": "1.2", "status": "pending"}]}"#;
    repo.commit(file, tasks, "Plan the login");
    let lock = repo.dir.join(format!("{file}.lock"));
    fs::create_dir(&lock).unwrap();
    assert!(repo.run(&["task", "done", "1.1"]).ok().stderr.contains("another tool holds"));
    assert_eq!(repo.read(file), tasks);

    fs::remove_dir(lock).unwrap();
    repo.ok(&["task", "done", "1.2"]);
    assert!(!repo.read(file).contains(r#""status": "pending""#));
}

#[test]
fn a_lock_that_cannot_be_given_back_does_not_make_the_command_a_failure() {
    let repo = Repo::new();
    repo.branch("plan/x");
    let jam = "for owner in .git/planward/lock/*; do rm -r $owner; mkdir -p $owner/stuck; done";
    repo.script(".git/hooks/reference-transaction", jam);
    assert!(repo.run(&["archive", "x"]).ok().stderr.contains("its lock stays"));
    assert_eq!(repo.json(&["status", "x"])["planState"], "archived");
}
