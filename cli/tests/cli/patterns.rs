//! Branch patterns.

use crate::harness::{Repo, days_ago};

#[test]
fn sets_and_question_marks_protect() {
    let repo = Repo::new();
    repo.commit("planward.toml", r#"protected = ["plan/v[0-9]", "plan/r?", "plan/keep**"]"#, "Protect");
    for name in ["v1", "rc", "keep/this"] {
        repo.branch(&format!("plan/{name}"));
        repo.refused(&["archive", name], "protected");
        repo.refused(&["cleanup", name, "--archive"], "protected");
    }
    repo.branch("plan/v10");
    repo.ok(&["archive", "v10"]);
}

#[test]
fn a_broken_pattern_is_named() {
    let repo = Repo::new();
    assert!(repo.run(&["status", "--branches", "a/[0-9"]).exits(2).stderr.contains("a/[0-9"));
    repo.commit("planward.toml", r#"protected = ["plan/v[0-9"]"#, "Protect");
    assert!(repo.refused(&["status"], "invalid_policy").contains("plan/v[0-9"));
}

#[test]
fn the_base_protects_whatever_other_pattern_of_its_is_broken() {
    let repo = Repo::new();
    repo.branch("plan/kept");
    repo.commit("planward.toml", r#"protected = ["plan/v[0-9", "plan/kept"]"#, "Protect");
    repo.git(&["switch", "--quiet", "--create", "repair"]);
    repo.write("planward.toml", "protected = []");
    repo.refused(&["archive", "kept"], "protected");
}

#[test]
fn a_cleanup_takes_what_only_a_wildcard_matches_when_told_to() {
    let repo = Repo::new();
    repo.commit("planward.toml", r#"branches = ["fix/?", "old/*"]"#, "Choose branches");
    for branch in ["fix/1", "old/1"] {
        repo.at(&days_ago(100)).branch(branch);
    }
    assert_eq!(repo.json(&["status"])["plans"].as_array().unwrap().len(), 2);
    assert!(repo.ok(&["cleanup", "--auto", "--confirm"]).contains("--wildcards"));
    assert!(repo.rev("fix/1").is_some() && repo.rev("old/1").is_none());
    repo.ok(&["cleanup", "--auto", "--confirm", "--wildcards"]);
    assert!(repo.rev("fix/1").is_none());
}
