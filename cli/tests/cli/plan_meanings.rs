//! Plans are taken as their own tools mean them, and the record never differs from a file in silence.

use serde_json::Value;

use crate::harness::Repo;

fn with_file(path: &str, contents: &str) -> Repo {
    let repo = Repo::new();
    repo.git(&["switch", "--quiet", "--create", "work"]);
    repo.commit(path, contents, "Plan the work");
    repo.ok(&["add", path]);
    repo
}

fn statuses(repo: &Repo) -> Vec<String> {
    let line =
        |task: &Value| format!("{} {}", task["id"].as_str().unwrap(), task["status"].as_str().unwrap());
    repo.json(&["status", "work"])["tasks"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn status_shows_each_kind_of_task() {
    let repo = with_file("PLAN.md", "- [ ] A\n- [ ] B (deferred)\n- [ ] C (optional)\n");
    let text = repo.ok(&["status", "work"]);
    assert!(text.contains("(1 on hold, 1 optional)") && text.contains("on hold: deferred"), "{text}");
    repo.ok(&["task", "done", "1"]);
    repo.ok(&["skip", "2"]);
    assert_eq!(repo.json(&["status", "work"])["planState"], "completed");
}

#[test]
fn a_task_with_no_place_for_a_mark_is_named() {
    let repo = with_file("PLAN.md", "## Step 1: A\n## Step 2: B\n");
    repo.ok(&["task", "done", "1"]);
    for command in [["status", "work"], ["inspect", "PLAN.md"]] {
        let warnings = repo.json(&command)["warnings"].to_string();
        assert!(warnings.contains("has task 1 done, which PLAN.md does not show"), "{warnings}");
    }
}

#[test]
fn progress_outlasts_the_ledger() {
    let repo = with_file("docs/superpowers/plans/a.md", "### Task 1: A\n### Task 2: B\n");
    let ledger = ".superpowers/sdd/a/progress.md";
    repo.write(ledger, "# SDD ledger — plan: docs/superpowers/plans/a.md\nTask 1: complete (review clean)\n");
    repo.ok(&["skip", "2"]);
    std::fs::remove_file(repo.dir.join(ledger)).unwrap();
    repo.ok(&["pin", "work"]);
    assert_eq!(statuses(&repo), ["1 completed", "2 skipped"]);
}

#[test]
fn add_finds_more_tools_and_gives_the_cause_for_what_it_cannot_read() {
    let repo = Repo::new();
    repo.write(".claude/plans/a.md", "Only prose.\n");
    let found = repo.json(&["add"]);
    assert_eq!(found["warnings"][0], ".claude/plans/a.md has no tasks.");
    repo.write("conductor/tracks/a/plan.md", "- [ ] Task: A\n");
    repo.write("docs/sprint-artifacts/sprint-status.yaml", "development_status:\n  1-1-a: done\n");
    let found = repo.json(&["add"]);
    assert_eq!([&found["files"][0]["format"], &found["files"][1]["format"]], ["conductor", "bmad"]);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_written_through() {
    let repo = Repo::new();
    repo.write("docs/real.md", "- [ ] A\n- [ ] B\n");
    std::os::unix::fs::symlink("docs/real.md", repo.dir.join("PLAN.md")).unwrap();
    repo.ok(&["add", "PLAN.md", "--name", "work"]);
    repo.ok(&["task", "done", "1", "--plan", "work"]);
    assert_eq!(repo.read("docs/real.md"), "- [x] A\n- [ ] B\n");
    assert!(repo.dir.join("PLAN.md").is_symlink());
}

#[cfg(unix)]
#[test]
fn a_file_that_becomes_a_link_is_followed_only_within_the_worktree() {
    for (target, written) in [("real.md", "- [x] A\n- [ ] B\n"), ("../real.md", "- [ ] A\n- [ ] B\n")] {
        let repo = with_file("PLAN.md", "- [ ] A\n- [ ] B\n");
        std::fs::rename(repo.dir.join("PLAN.md"), repo.dir.join(target)).unwrap();
        std::os::unix::fs::symlink(target, repo.dir.join("PLAN.md")).unwrap();
        repo.ok(&["task", "done", "1"]);
        assert_eq!(repo.read(target), written);
    }
}

#[test]
fn task_masters_lock_is_respected_in_both_its_forms() {
    let (path, tasks) =
        ("tasks.json", r#"{"tasks": [{"id": 1, "status": "pending"}, {"id": 2, "status": "deferred"}]}"#);
    for lock in ["tasks.json.lock", "tasks.json.lock/owner"] {
        let repo = with_file(path, tasks).on_the_clock();
        repo.write(lock, "{}");
        assert!(repo.json(&["task", "done", "1"])["warnings"].to_string().contains("another tool holds"));
        assert_eq!(repo.read(path), tasks);
        repo.git(&["clean", "--force", "-d", "--quiet"]);
        repo.ok(&["pin", "work"]);
        assert_eq!(repo.read(path), tasks.replace("pending", "done"));
        assert!(!repo.exists("tasks.json.lock"));
    }
}
