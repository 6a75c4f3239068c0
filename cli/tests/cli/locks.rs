//! Locks that cannot be taken, or given back.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{self, Stdio};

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

/// The file of an ended command's lock, renamed for the number of this living process, and its contents.
fn lock_under_this_process_number(repo: &Repo) -> (String, String) {
    repo.branch("plan/x");
    repo.branch("plan/y");
    let hook =
        repo.script(".git/hooks/reference-transaction", "[ -e ../lock ] || cp -R .git/planward/lock ../lock");
    repo.ok(&["archive", "y"]);
    fs::remove_file(hook).unwrap();
    let owner = fs::read_dir(repo.sandbox.join("lock")).unwrap().next().unwrap().unwrap();
    let name = owner.file_name().into_string().unwrap();
    let file = format!(".git/planward/lock/{}@{}", process::id(), name.split_once('@').unwrap().1);
    (file, fs::read_to_string(owner.path()).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn a_lock_is_free_once_another_process_has_its_number() {
    let repo = Repo::new();
    let (file, start) = lock_under_this_process_number(&repo);
    repo.on_the_clock().write(&file, start);
    assert_eq!(repo.run(&["pin", "x"]).ok().stderr, "");

    // Version 1 did not say when its process started, but this one is younger than the file.
    repo.write(&file, "");
    assert_eq!(repo.run(&["unpin", "x"]).ok().stderr, "");
}

#[test]
fn a_command_that_waits_says_for_whom() {
    let repo = Repo::new();
    let (file, _) = lock_under_this_process_number(&repo);
    repo.on_the_clock().write(&file, "");
    let mut waiting =
        repo.command(&["pin", "x"]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(waiting.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(
        line.starts_with("Waiting") && line.contains(&format!("process {} on ", process::id())),
        "{line}"
    );

    fs::remove_file(repo.dir.join(file)).unwrap();
    assert!(waiting.wait().unwrap().success());
    assert_eq!(repo.json(&["status", "x"])["pinned"], true);
}
