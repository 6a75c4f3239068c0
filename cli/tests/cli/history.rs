//! A command about one plan reads no more than it needs, and no archive.

use crate::harness::{Repo, days_ago};

fn record_of(repo: &Repo, plan: &str) -> String {
    format!(".git/planward/plans/{}/status.json", repo.json(&["status", plan])["id"].as_str().unwrap())
}

#[test]
fn recording_a_task_opens_no_archived_record_and_lists_no_archive() {
    let repo = Repo::with_plan();
    repo.at(&days_ago(100)).branch("plan/old");
    repo.ok(&["archive", "old"]);
    // Reading a pipe that nobody writes would never end.
    let record = repo.dir.join(record_of(&repo, "old"));
    std::fs::remove_file(&record).unwrap();
    assert!(repo.program("mkfifo").arg(&record).status().unwrap().success());
    let trace = repo.sandbox.join("trace");
    let mut done = repo.env("GIT_TRACE", &trace).program("timeout");
    assert!(
        done.args(["120", "planward", "task", "done", "1.1", "--plan", "login"])
            .output()
            .unwrap()
            .status
            .success()
    );
    let trace = std::fs::read_to_string(trace).unwrap();
    assert!(
        trace.contains("for-each-ref") && !trace.contains("refs/planward") && !trace.contains("refs/tags")
    );
}

#[test]
fn a_plan_that_another_writer_brought_back_is_found_by_its_record() {
    let repo = Repo::with_plan();
    repo.ok(&["task", "fail", "1.1", "--error", "once"]);
    let (path, tip) = (record_of(&repo, "login"), repo.rev("HEAD").unwrap());
    let record = repo.read(&path);
    repo.ok(&["archive"]);
    repo.git(&["switch", "--quiet", "--create", "plan/login", &tip]);
    repo.write(&path, record);
    assert_eq!(repo.json(&["task", "fail", "1.1", "--error", "twice"])["tasks"][0]["failureCount"], 2);
}

#[test]
fn recording_a_task_asks_git_nothing_twice() {
    let repo = Repo::with_plan();
    repo.before_git(r#"echo "$*" >> ../asked"#);
    repo.ok(&["task", "done", "1.1"]);
    let asked = repo.read("../asked");
    let count = |subcommand| asked.lines().filter(|line| line.starts_with(subcommand)).count();
    assert_eq!(["for-each-ref", "status", "ls-files", "worktree"].map(count), [1, 1, 0, 0], "{asked}");
}
