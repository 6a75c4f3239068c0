//! The cache of merge verdicts.

use super::merges::{assert_state, edit_nearby, rebase, squash, with_work};
use super::proofs::remove_object;
use super::{CONFIRM, item};
use crate::harness::Repo;

const CACHE: &str = ".git/planward/cache/merged";

/// How many git processes compared trees or walked the history.
fn searches(repo: &Repo) -> usize {
    let trace = repo.sandbox.join("trace");
    let _ = std::fs::remove_file(&trace);
    repo.env("GIT_TRACE", &trace).ok(&["status"]);
    let trace = std::fs::read_to_string(trace).unwrap();
    ["git rev-list", "git diff-tree"].map(|command| trace.matches(command).count()).iter().sum()
}

#[test]
fn a_listing_remembers_and_a_dry_run_does_not() {
    let repo = with_work();
    repo.ok(&["cleanup", "--auto", "--dry-run"]);
    repo.json(&["status", "--dry-run"]);
    assert!(!repo.dir.join(".git/planward").exists());
    assert!(searches(&repo) > 0);
    assert_eq!(searches(&repo), 0);

    repo.commit("elsewhere.txt", "more\n", "Move on");
    assert_eq!(searches(&repo), 3, "only the new commit is read");
    assert_eq!(searches(&repo), 0);
}

#[test]
fn verdicts_follow_the_base_forward_and_back() {
    let merge = |repo: &Repo| drop(repo.git(&["merge", "-q", "--no-edit", "plan/work"]));
    let in_two_goes = |repo: &Repo| {
        repo.git(&["cherry-pick", "plan/work~1"]);
        assert_state(repo, "unmerged");
        repo.git(&["cherry-pick", "plan/work"]);
    };
    let ways: [(fn(&Repo), _); 4] =
        [(merge, "merged"), (squash, "squashed"), (rebase, "rebased"), (in_two_goes, "rebased")];
    for (land, state) in ways {
        let repo = with_work();
        assert_state(&repo, "unmerged");
        edit_nearby(&repo);
        assert_state(&repo, "unmerged");
        let before = repo.rev("main").unwrap();
        land(&repo);
        assert_state(&repo, state);
        repo.commit("shared.txt", "rewritten\n", "Rewrite");
        assert_state(&repo, state);
        repo.git(&["reset", "-q", "--hard", &before]);
        assert_state(&repo, "unmerged");
    }
}

#[test]
fn a_cache_that_is_damaged_or_cannot_be_written_changes_no_answer() {
    let repo = with_work();
    assert_state(&repo, "unmerged");
    let whole = repo.read(CACHE);
    assert!(whole.contains(" u "));
    for damaged in [&whole.replace(" u ", " s "), &whole[..whole.len() / 2], "", "\0\u{fffd}\n"] {
        repo.write(CACHE, damaged);
        assert_state(&repo, "unmerged");
        assert_eq!(repo.read(CACHE), whole);
    }
    std::fs::remove_file(repo.dir.join(CACHE)).unwrap();
    repo.write(&format!("{CACHE}/in-the-way"), "");
    assert_state(&repo, "unmerged");
}

#[test]
fn whatever_deletes_a_branch_proves_it_again() {
    let repo = with_work();
    squash(&repo);
    repo.commit("other.txt", "more\n", "Move on");
    assert_state(&repo, "squashed");
    let _lost = remove_object(&repo, "main~1^{tree}");
    assert_state(&repo, "squashed");
    assert_eq!(item(&repo.json(CONFIRM), "plan", "work")["merged"], false);
    assert!(repo.rev("plan/work").is_some());
}

#[test]
fn a_shallow_clone_that_gets_its_history_is_judged_anew() {
    let repo = with_work();
    squash(&repo);
    let url = format!("file://{}", repo.dir.display());
    repo.git(&["clone", "-q", "--depth=1", "--no-single-branch", &url, "../shallow"]);
    let shallow = repo.cd("../shallow");
    shallow.git(&["branch", "plan/work", "origin/plan/work"]);
    assert_state(&shallow, "unmerged");
    shallow.git(&["fetch", "-q", "--unshallow"]);
    assert_state(&shallow, "squashed");
}
