//! Repositories that are laid out in other ways than a plain clone.

use crate::harness::{Repo, days_ago};

#[test]
fn the_top_of_a_bare_repository_sees_its_plans_and_moves_no_worktree() {
    let repo = Repo::new();
    repo.commit("planward.toml", r#"protected = ["plan/kept"]"#, "Protect");
    for branch in ["plan/old", "plan/busy", "plan/kept"] {
        repo.at(&days_ago(100)).branch(branch);
    }
    repo.git(&["clone", "--quiet", "--bare", "--template=", ".", "../top/.bare"]);
    let top = repo.cd("../top");
    top.write(".git", "gitdir: ./.bare\n");
    top.git(&["remote", "remove", "origin"]);
    top.refused(&["status"], "not_a_repository");

    top.git(&["worktree", "add", "--quiet", "main"]);
    top.git(&["worktree", "add", "--quiet", "busy", "plan/busy"]);
    assert_eq!(top.json(&["status"])["plans"].as_array().unwrap().len(), 3);
    top.refused(&["start", "old"], "not_a_repository");
    top.refused(&["add", "main/README.md"], "not_a_repository");
    top.refused(&["archive", "busy"], "held");
    top.refused(&["archive", "kept"], "protected");
    top.ok(&["cleanup", "--auto", "--confirm", "--older-than", "0days"]);
    assert_eq!(
        ["old", "busy", "kept"].map(|name| top.rev(&format!("plan/{name}")).is_some()),
        [false, true, true]
    );
    top.ok(&["recover", "old"]);
    assert_eq!(top.rev("plan/old"), repo.rev("plan/old"));
}

#[test]
fn a_copy_on_another_remote_is_named_and_left() {
    let repo = Repo::new();
    repo.git(&["init", "--quiet", "--bare", "--template=", "../fork.git"]);
    repo.git(&["remote", "add", "fork", "../fork.git"]);
    let tip = repo.branch("plan/login");
    repo.git(&["push", "--quiet", "fork", "plan/login"]);
    assert!(repo.run(&["archive", "login"]).ok().stderr.contains("plan/login was left on the remote fork"));
    assert_eq!(repo.cd("../fork.git").rev("plan/login"), Some(tip));
}

#[test]
fn the_only_worktree_is_found_wherever_its_head_is() {
    let repo = Repo::with_plan();
    let current = || repo.run(&["--json", "task", "start", "1.1", "--dry-run"]).code == Some(0);
    repo.git(&["symbolic-ref", "refs/heads/alias", "refs/heads/plan/login"]);
    repo.git(&["symbolic-ref", "HEAD", "refs/heads/alias"]);
    assert!(current(), "through a symbolic ref");
    repo.git(&["switch", "--quiet", "--detach"]);
    assert!(!current(), "detached");
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.git(&["bisect", "start"]);
    assert!(repo.refused(&["archive"], "held").contains("bisect"));
    repo.git(&["bisect", "reset"]);
    repo.git(&["switch", "--quiet", "--orphan", "unborn"]);
    assert!(!current(), "on a branch with no commit");
}
