//! A plan stays itself, and the settings stay in force, through renames, clones and other branches.

use serde_json::json;

use crate::harness::{PLAN, Repo, days_ago};

fn statuses(repo: &Repo, plan: &str) -> Vec<String> {
    let record = repo.json(&["status", plan]);
    record["tasks"].as_array().unwrap().iter().map(|task| task["status"].as_str().unwrap().into()).collect()
}

#[test]
fn the_bases_settings_hold_on_a_branch_that_is_older_than_they_are() {
    let repo = Repo::new();
    repo.branch("plan/keep");
    repo.branch("plan/old");
    repo.commit("planward.toml", "protected = [\"plan/keep\"]\n", "Protect a branch");
    repo.git(&["switch", "--quiet", "plan/old"]);
    repo.refused(&["archive", "keep"], "protected");
    repo.write("planward.toml", "protected = []\n");
    repo.refused(&["archive", "keep"], "protected");
}

#[test]
fn commits_under_a_former_name_are_still_rolled_back() {
    let repo = Repo::with_plan();
    repo.commit("form.txt", "a form", "[login] task 1.1: form");
    repo.ok(&["archive"]);
    repo.ok(&["recover", "login", "--as", "signin"]);
    repo.ok(&["rollback", "task", "1.1", "--plan", "signin"]);
    assert_eq!(repo.rev("plan/signin:form.txt"), None);
}

#[test]
fn a_write_back_that_stayed_in_another_clone_undoes_no_task() {
    let repo = Repo::with_plan();
    repo.ok(&["task", "done", "1.1"]);
    repo.ok(&["archive"]);
    repo.git(&["clone", "--quiet", ".", "../clone"]);
    let clone = repo.cd("../clone");
    clone.ok(&["recover", "login"]);
    clone.git(&["switch", "--quiet", "plan/login"]);
    assert_eq!(statuses(&clone, "login")[0], "completed");
}

#[test]
fn a_plan_recovered_beside_its_successor_does_not_share_its_untracked_file() {
    let repo = Repo::new();
    repo.write(".git/info/exclude", "login.md\n");
    repo.write("login.md", PLAN);
    for command in ["add login.md", "start login", "task done 1.1", "restart", "recover login --as old"] {
        repo.ok(&command.split(' ').collect::<Vec<_>>());
    }
    repo.ok(&["task", "done", "2.1", "--plan", "old"]);
    assert_eq!(statuses(&repo, "old"), ["completed", "pending", "completed", "pending"]);
    assert_eq!(statuses(&repo, "login"), ["pending"; 4]);
}

#[test]
fn a_branch_pattern_lasts_for_one_cleanup() {
    let repo = Repo::new();
    repo.at(&days_ago(100)).branch("claude/a");
    repo.at(&days_ago(80)).ok(&["cleanup", "--branches", "claude/*", "--auto", "--confirm"]);
    repo.ok(&["cleanup", "--auto", "--confirm"]);
    assert!(repo.rev("claude/a").is_some());
}

#[test]
fn a_rollback_takes_the_subtasks_along() {
    let repo = Repo::new();
    repo.commit("tasks.md", "- [x] 1. Form\n  - [x] 1.1 Fields\n- [x] 2. Sessions\n", "Plan");
    repo.ok(&["add", "tasks.md", "--name", "login"]);
    repo.ok(&["rollback", "task", "1", "--plan", "login"]);
    assert_eq!(statuses(&repo, "login"), ["pending", "pending", "completed"]);
}

#[test]
fn another_file_of_the_same_name_does_not_replace_a_plans() {
    let repo = Repo::new();
    repo.write("a/login.md", PLAN);
    repo.write("b/login.md", PLAN);
    repo.ok(&["add", "a/login.md"]);
    repo.refused(&["add", "b/login.md"], "name_taken");
}

#[test]
fn adding_the_file_of_an_archived_plan_makes_a_new_one() {
    let repo = Repo::new();
    let file = "docs/plan-outputs/login/status.json";
    repo.write(file, json!({"tasks": [{"id": "1.1", "status": "pending"}]}).to_string());
    repo.ok(&["archive", "login"]);
    assert_eq!(repo.json(&["add", file])["planState"], "created");
}

#[test]
fn a_fresh_clone_is_pointed_at_the_remotes_plans() {
    let repo = Repo::new();
    repo.branch("plan/login");
    repo.git(&["clone", "--quiet", ".", "../clone"]);
    assert!(repo.cd("../clone").ok(&["status"]).contains("planward cleanup --remote"));
}

#[test]
fn a_plan_whose_folder_is_filed_away_is_listed_once() {
    let repo = Repo::new();
    let tasks = r#"{"tasks": [{"id": "1.1", "status": "pending"}]}"#;
    repo.commit("docs/plan-outputs/login/status.json", tasks, "Plan the login");
    repo.ok(&["task", "done", "1.1", "--plan", "login"]);
    repo.write("docs/plan-outputs/archive/.keep", "");
    repo.git(&["mv", "docs/plan-outputs/login", "docs/plan-outputs/archive"]);
    assert_eq!(repo.json(&["status"])["plans"].as_array().unwrap().len(), 1);
}
