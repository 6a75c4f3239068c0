//! A repository with no set-up: what `status` sees in it, and `init`.

use insta::assert_snapshot;
use serde_json::json;

use crate::harness::{Repo, days_ago};

const SPEC: &str = "# Tasks: Search\n\n## Phase 1: Setup\n\n- [ ] T001 Index\n- [ ] T002 Query\n";

/// A fresh clone, whose remote has agents' branches and people's.
fn clone() -> Repo {
    let origin = Repo::new();
    let past = origin.at(&days_ago(70));
    for branch in ["claude/a", "claude/b", "claude/c", "001-search", "123-an-issue", "next", "release/1.0"] {
        past.branch(branch);
    }
    origin.branch("ralph/new");
    past.git(&["merge", "-q", "--squash", "claude/a"]);
    past.commit("specs/001-search/tasks.md", SPEC, "Squash");
    origin.git(&["clone", "-q", ".", "../clone"]);
    origin.cd("../clone")
}

#[test]
fn status_sums_up_what_agents_left_and_a_cleanup_touches_none_of_it() {
    let repo = clone();
    let past = repo.at(&days_ago(30));
    past.git(&["worktree", "add", "-q", "-b", "worktree-fix", "../fix"]);
    past.git(&["branch", "claude/b", "origin/claude/b"]);
    repo.git(&["worktree", "add", "-q", "--detach", "../fresh"]);
    assert_snapshot!(repo.portable(&repo.ok(&["status"])));
    let claude = &repo.json(&["status"])["candidates"][0];
    assert_eq!(
        [&claude["pattern"], &claude["branches"], &claude["merged"]],
        [&json!("claude/*"), &json!(3), &json!(1)]
    );

    let refs = repo.git(&["for-each-ref"]);
    repo.ok(&["cleanup", "--auto", "--confirm", "--remote", "--older-than", "0days"]);
    assert_eq!(repo.git(&["for-each-ref"]), refs);
    assert!(repo.exists("../fix/README.md"));
}

#[test]
fn each_suggested_command_lists_its_branches() {
    let repo = clone();
    for candidate in repo.json(&["status"])["candidates"].as_array().unwrap() {
        let words =
            candidate["command"].as_str().unwrap().split(' ').skip(1).map(|word| word.trim_matches('\''));
        let listed = repo.json(&words.collect::<Vec<_>>());
        assert_eq!(candidate["branches"], listed["items"].as_array().unwrap().len(), "{candidate}");
    }
}

#[test]
fn init_writes_what_it_finds_and_never_overwrites() {
    let repo = clone();
    let preview = repo.json(&["init", "--dry-run"]);
    assert!(!repo.exists("planward.toml"));
    repo.ok(&["init"]);
    assert_eq!(preview["contents"], repo.read("planward.toml"));
    let policy = &repo.json(&["config"])["policy"];
    assert_eq!(policy["branches"], json!(["plan/*", "claude/*", "ralph/*", "0[0-9][0-9]-*"]));
    assert_eq!(policy["protected"], json!(["main", "master", "next", "release/*"]));

    repo.commit("planward.toml", "# Mine\n", "Settle");
    repo.refused(&["init"], "name_taken");
    assert_eq!(repo.read("planward.toml"), "# Mine\n");
    repo.git(&["switch", "-q", "next"]);
    assert!(repo.refused(&["init"], "name_taken").contains("the base branch has"));
}

#[test]
fn init_asks_at_a_terminal() {
    let repo = clone();
    repo.terminal(&["init"]).expect("Your choice").answer("n").expect("Nothing was written").finish();
    assert!(!repo.exists("planward.toml"));
    repo.terminal(&["init"]).expect("claude/*").expect("Your choice").answer("p").finish().ok();
    assert!(repo.read("planward.toml").contains("branches = [\"plan/*\"]\n"));
}

#[test]
fn init_names_a_base_that_is_not_detected() {
    let repo = Repo::new();
    repo.git(&["branch", "-m", "trunk"]);
    repo.git(&["switch", "-qc", "codex/work"]);
    repo.ok(&["init"]);
    assert_eq!(repo.json(&["status"])["base"], "trunk");
}

#[test]
fn add_links_a_spec_to_the_branch_of_its_name() {
    for current in ["main", "123-an-issue"] {
        let repo = clone();
        repo.git(&["switch", "-q", current]);
        repo.write("specs/001-search/tasks.md", SPEC);
        let preview = repo.run(&["add", "specs/001-search/tasks.md", "--dry-run"]);
        assert!(preview.stderr.contains("git switch 001-search"), "{}", preview.stderr);
        repo.git(&["branch", "001-search", "origin/001-search"]);
        let added = repo.json(&["add", "specs/001-search/tasks.md"]);
        assert_eq!([&added["name"], &added["gitBranch"]], ["001-search"; 2]);
        assert_eq!(added["summary"]["totalTasks"], 2);
        assert!(repo.json(&["status"])["planFiles"].is_null());
    }
}

#[test]
fn status_and_cleanup_both_call_a_new_branch_empty() {
    let repo = Repo::new();
    repo.git(&["branch", "plan/new"]);
    assert!(repo.ok(&["status"]).contains("empty") && repo.ok(&["cleanup"]).contains("Empty"));
}
