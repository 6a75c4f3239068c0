//! `abandon --salvage`.

use super::{PLAN_FILE, completed, finish, killed_at, subjects, ticked};
use crate::harness::{PLAN, Repo};

const SALVAGE: [&str; 2] = ["abandon", "--salvage"];

/// A spec, tasks 1.1 and 1.2 done, and a failed attempt at 2.1.
fn half_good() -> Repo {
    let repo = Repo::with_plan();
    repo.commit("spec", "what and why\n", "Write the spec");
    finish(&repo, "1.1", "form", "work\n");
    finish(&repo, "1.2", "fields", "work\n");
    repo.commit("session", "broken\n", "task 2.1: Try");
    repo.ok(&["task", "fail", "2.1", "--error", "no"]);
    repo
}

fn files(repo: &Repo) -> [bool; 4] {
    ["spec", "form", "fields", "session"].map(|path| repo.exists(path))
}

#[test]
fn completed_tasks_and_other_work_go_on_and_the_original_can_be_recovered() {
    let repo = half_good();
    let tip = repo.rev("HEAD");
    repo.write("notes", "uncommitted\n");
    let output = repo.ok(&SALVAGE);
    assert!(output.contains("Kept other work") && output.contains("Write the spec"), "{output}");
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## plan/login-v2");
    assert_eq!(files(&repo), [true, true, true, false]);
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.1", "1.2"]);
    let successor = repo.json(&["status"])["plans"][1].clone();
    assert_eq!((&successor["name"], &successor["summary"]["pending"]), (&"login-v2".into(), &2.into()));
    assert_eq!(repo.json(&["status", "login"])["abandonment"]["salvageAction"], "salvage");

    repo.ok(&["recover", "login"]);
    assert_eq!((repo.rev("HEAD"), repo.read("notes")), (tip, "uncommitted\n".into()));
}

#[test]
fn chosen_tasks_alone_are_kept_with_their_authors_and_can_be_rolled_back_later() {
    let repo = Repo::with_plan();
    repo.commit("spec", "what and why\n", "Write the spec");
    finish(&repo, "1.1", "form", "work\n");
    repo.env("GIT_AUTHOR_NAME", "Grâce").commit("fields", "work\n", "[login] task 1.2: Fields");
    repo.ok(&["task", "done", "1.2"]);
    repo.refused(&["abandon", "--salvage", "--tasks", "1.2,9"], "unknown_task");
    assert!(repo.ok(&["abandon", "--salvage", "--tasks", "1.2", "--tasks-only"]).contains("Left other work"));
    assert_eq!(files(&repo), [false, false, true, false]);
    assert_eq!(completed(&repo, "login-v2"), ["1.2"]);
    assert_eq!(repo.git(&["log", "-1", "--format=%an", "--", "fields"]), "Grâce");
    repo.ok(&["rollback", "task", "1.2"]);
    assert!(!repo.exists("fields"));
}

#[test]
fn after_a_retry_only_the_attempt_that_stood_is_taken() {
    let repo = Repo::with_plan();
    repo.commit("first", "wrong\n", "task 1.1: First attempt");
    repo.ok(&["retry", "1.1"]);
    finish(&repo, "1.1", "second", "right\n");
    repo.ok(&SALVAGE);
    assert_eq!(subjects(&repo, "HEAD"), ["task 1.1: Write second", "Carry the plan over from login"]);
}

#[test]
fn a_conflict_or_a_shared_commit_changes_nothing_and_says_what_to_keep() {
    let repo = half_good();
    finish(&repo, "2.2", "session", "builds on 2.1\n");
    let refusal = repo.refused(&SALVAGE, "conflict");
    assert!(refusal.contains("task 2.2") && refusal.contains("--tasks 1.1,1.2,2.1,2.2"), "{refusal}");
    repo.commit("both", "work\n", "task 1.1-1.2: Polish");
    let refusal = repo.refused(&["abandon", "--salvage", "--tasks", "1.1"], "shared_commit");
    assert!(refusal.contains("--tasks 1.1,1.2"), "{refusal}");
    repo.ok(&["abandon", "--salvage", "--tasks", "1.1,1.2,2.1,2.2"]);
    assert_eq!(completed(&repo, "login-v2"), ["1.1", "1.2", "2.2"]);
}

#[test]
fn the_bases_newer_work_is_kept_and_merges_are_left_out() {
    let repo = half_good();
    repo.git(&["commit", "--quiet", "--all", "--message", "Tick"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("news", "main's\n", "Move on");
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.git(&["merge", "--quiet", "--no-edit", "main"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit(PLAN_FILE, &format!("{PLAN}- [ ] 2.3 Expire it\n"), "Plan more");
    repo.git(&["branch", "plan/login-v2"]);

    assert!(repo.ok(&["abandon", "login", "--salvage"]).contains("planward start login-v3"));
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main");
    assert_eq!(subjects(&repo, "plan/login-v3").len(), 4);
    repo.ok(&["start", "login-v3"]);
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.1", "1.2"]);
    assert!(repo.read(PLAN_FILE).contains("2.3 Expire it") && repo.exists("news"));
}

#[test]
fn an_untracked_status_file_stays_and_belongs_to_the_new_plan() {
    let repo = Repo::new();
    let path = "docs/plan-outputs/login/status.json";
    repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    repo.write(
        path,
        r#"{"tasks": [{"id": "1.1", "status": "pending"}, {"id": "1.2", "status": "pending"}]}"#,
    );
    finish(&repo, "1.1", "form", "work\n");
    finish(&repo, "1.2", "fields", "work\n");
    repo.ok(&["abandon", "--salvage", "--tasks", "1.1"]);
    let file: serde_json::Value = serde_json::from_str(&repo.read(path)).unwrap();
    assert_eq!([&file["tasks"][1]["status"], &file["gitBranch"]], ["pending", "plan/login-v2"]);
    assert_eq!(repo.git(&["ls-files", path]), "");
    assert_eq!(repo.json(&["status", "login"])["planState"], "archived");
}

#[test]
fn with_nothing_to_keep_it_is_refused() {
    Repo::with_plan().refused(&SALVAGE, "event_not_allowed");
}

#[test]
fn a_failure_or_a_kill_on_the_way_leaves_all_or_nothing() {
    let repo = half_good();
    let hook = "grep -q ' 00* refs/heads/plan/login$' && [ \"$1\" = prepared ] && exit 1\nexit 0";
    let hook = repo.script(".git/hooks/reference-transaction", hook);
    let refs = repo.git(&["for-each-ref"]);
    repo.run(&SALVAGE).exits(1);
    assert_eq!((repo.git(&["for-each-ref"]), files(&repo)), (refs, [true; 4]));
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.1", "1.2"]);

    std::fs::remove_file(hook).unwrap();
    killed_at(&repo, "switch", true, &SALVAGE);
    repo.ok(&["pin"]);
    assert_eq!((completed(&repo, "login-v2").len(), repo.rev("plan/login")), (2, None));
}

#[test]
fn at_a_terminal_the_tasks_are_picked() {
    let repo = half_good();
    let before = repo.files();
    repo.terminal(&SALVAGE).expect("Your choice").end_input().finish().exits(1);
    repo.assert_unchanged(&before);

    let mut terminal = repo.terminal(&["abandon"]);
    terminal.expect("Your choice").answer("s").expect("Salvage tasks 1.1 and 1.2").answer("1.1");
    terminal.expect("(left) Add the form").answer("").finish().ok();
    assert_eq!(files(&repo), [true, false, true, false]);
}

#[test]
fn at_a_terminal_a_salvage_of_no_task_is_asked_about() {
    let repo = Repo::new();
    repo.branch("plan/bare");
    let (before, salvage) = (repo.files(), ["abandon", "bare", "--salvage"]);
    repo.terminal(&salvage).expect("No task of plan bare").expect("Your choice").answer("").finish().exits(1);
    repo.assert_unchanged(&before);

    repo.terminal(&salvage).expect("Your choice").answer("y").finish().ok();
    assert!(repo.rev("plan/bare").is_none() && repo.rev("plan/bare-v2").is_some());
}
