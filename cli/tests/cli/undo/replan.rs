//! `replan` and `restart`.

use super::{PLAN_FILE, completed, finish, ticked};
use crate::harness::{PLAN, Repo};

const CACHED: &str = "docs/plan-outputs/login/plan/plan.md";
const CONTEXT: &str = "docs/plan-outputs/login/plan/context.json";
const NOTES: &str = "docs/plan-outputs/login/notes.md";

/// One task done, one at its limit, a pull request, and artefacts tracked and untracked.
fn stuck() -> Repo {
    let repo = Repo::with_plan();
    repo.commit(CONTEXT, "{}\n", "Gather context");
    repo.write(CACHED, "cached\n");
    repo.write(NOTES, "mine\n");
    finish(&repo, "1.1", "form", "work\n");
    for _ in 0..3 {
        repo.run(&["task", "fail", "1.2", "--error", "no"]);
    }
    assert_eq!(repo.json(&["pr", "link", "7"])["prBranch"], "plan/login");
    repo
}

fn trashed(repo: &Repo) -> Vec<String> {
    let files = repo.files().into_iter().filter(|(path, _)| path.iter().any(|part| part == "trash"));
    files.map(|(_, contents)| String::from_utf8(contents).unwrap()).collect()
}

#[test]
fn a_replan_begins_again_and_the_old_attempt_can_be_recovered() {
    let repo = stuck();
    let (tip, id) = (repo.rev("HEAD"), repo.json(&["status", "login"])["id"].clone());
    assert!(repo.run(&["replan"]).ok().stderr.contains("#7 is still open"));

    let plan = repo.json(&["status", "login"]);
    assert_eq!([&plan["planState"], &plan["gitBranch"]], ["active", "plan/login-attempt-2"]);
    assert_eq!([&plan["replanAttempt"], &plan["attempt"], &plan["summary"]["pending"]], [1, 2, 4]);
    assert!(
        ["prNumber", "prBranch", "failureInfo"].iter().all(|key| plan[key].is_null()) && plan["id"] == id
    );
    assert_eq!(repo.git(&["branch", "--show-current"]), "plan/login-attempt-2");
    assert_eq!((repo.read(PLAN_FILE), repo.rev("HEAD")), (PLAN.into(), repo.rev("main")));
    assert_eq!([CACHED, CONTEXT, NOTES, "form"].map(|path| repo.exists(path)), [false, false, true, false]);
    assert_eq!(trashed(&repo), ["{}\n", "cached\n"]);
    assert!(repo.ok(&["log", "--json"]).contains("\"replan_attempt\""));
    assert_eq!(repo.json(&["status"])["plans"].as_array().unwrap().len(), 1);

    repo.refused(&["task", "done", "1.2", "--attempt", "1"], "outdated_attempt");
    assert_eq!(repo.run(&["task", "start", "1.1", "--attempt", "2"]).ok().stderr, "");
    repo.ok(&["recover", "login", "--as", "first"]);
    assert_eq!((repo.rev("plan/first"), completed(&repo, "first")), (tip, vec!["1.1".into()]));
    assert_eq!(repo.json(&["status", "login"])["attempt"], 2);
}

#[test]
fn a_restart_keeps_the_artefacts_and_the_count() {
    let repo = stuck();
    let plan = repo.json(&["restart"]);
    assert_eq!([&plan["replanAttempt"], &plan["attempt"], &plan["summary"]["pending"]], [0, 2, 4]);
    assert!(plan["prNumber"].is_null() && trashed(&repo).is_empty());
    assert_eq!([CACHED, CONTEXT, "form"].map(|path| repo.exists(path)), [true, true, false]);
    assert_eq!(repo.json(&["restart"])["gitBranch"], "plan/login-attempt-3");
    assert_eq!(repo.json(&["recover", "--list"])["archives"].as_array().unwrap().len(), 2);
}

#[test]
fn a_plan_file_and_spec_that_only_the_old_branch_had_go_along_unticked() {
    let repo = Repo::new();
    let tasks = "specs/001-login/tasks.md";
    repo.git(&["switch", "--quiet", "--create", "001-login"]);
    repo.commit("specs/001-login/spec.md", "Why.\n", "Specify");
    repo.commit(tasks, "# Tasks: Login\n\n## Phase 1: Setup\n\n- [x] T001 One\n- [ ] T002 Two\n", "Plan");
    repo.ok(&["add", tasks]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.ok(&["replan", "001-login"]);
    assert!(completed(&repo, "001-login").is_empty());
    repo.ok(&["start", "001-login"]);
    assert!(ticked(&repo.read(tasks)).is_empty() && repo.exists("specs/001-login/spec.md"));
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## 001-login-attempt-2");
}

#[test]
fn artefacts_on_the_base_do_not_come_back_with_the_new_branch() {
    let repo = Repo::new();
    repo.commit(CACHED, "cached\n", "Plan");
    repo.branch("plan/login");
    repo.ok(&["replan", "login"]);
    assert!(repo.exists(CACHED) && repo.rev(&format!("plan/login-attempt-2:{CACHED}")).is_none());
}

#[test]
fn it_needs_no_branch_no_pull_request_and_no_artefacts() {
    let repo = Repo::new();
    repo.commit(PLAN_FILE, PLAN, "Plan");
    repo.ok(&["add", PLAN_FILE]);
    repo.ok(&["task", "done", "1.1", "--plan", "login"]);
    assert_eq!(repo.json(&["replan", "login"])["planState"], "created");
    assert_eq!(repo.read(PLAN_FILE), PLAN);
}

#[test]
fn a_dry_run_or_a_hold_changes_nothing() {
    let repo = stuck();
    let before = repo.files();
    assert!(repo.ok(&["replan", "--dry-run"]).contains("make branch plan/login-attempt-2"));
    repo.assert_unchanged(&before);
    repo.git(&["worktree", "add", "--quiet", "../other", "main"]);
    repo.cd("../other").refused(&["replan", "login"], "held");
    assert!(repo.exists(CACHED) && repo.rev("plan/login").is_some());
}
