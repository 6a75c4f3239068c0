//! Work that only a worktree has, and worktrees that are out of date.

use crate::harness::{Repo, days_ago};

const CLEANUP: &[&str] = &["cleanup", "--auto", "--confirm", "--detach"];

#[test]
fn a_commit_that_only_a_detached_head_has_is_never_left() {
    let repo = Repo::new();
    let past = repo.at(&days_ago(100));
    past.branch("plan/old");
    repo.branch("plan/next");
    past.git(&["worktree", "add", "--quiet", "--detach", "../other", "plan/old"]);
    let commit = past.cd("../other").commit("idea.txt", "unpushed\n", "Try an idea");

    let other = repo.cd("../other");
    assert!(other.refused(&["start", "next"], "held").contains("git branch NAME"));
    other.ok(CLEANUP);
    assert_eq!((repo.rev("plan/old"), other.rev("HEAD")), (None, Some(commit)));
    assert_eq!(other.read("idea.txt"), "unpushed\n");
}

#[test]
fn a_merged_branch_keeps_its_untracked_work() {
    let repo = Repo::new();
    let past = repo.at(&days_ago(30));
    past.branch("plan/landed");
    past.git(&["merge", "--quiet", "--squash", "plan/landed"]);
    past.git(&["commit", "--quiet", "--message", "Squash"]);
    past.git(&["worktree", "add", "--quiet", "../other", "plan/landed"]);
    past.write("../other/draft.txt", "draft\n");

    assert_eq!(repo.json(&["cleanup", "--merged", "--confirm"])["items"][0]["action"], "hold");
    let other = repo.cd("../other");
    assert_eq!(other.json(&["archive"])["gitArchiveTag"], "archive/plan-landed");
    other.ok(&["recover", "landed"]);
    assert_eq!(other.read("draft.txt"), "draft\n");
}

#[test]
fn idle_work_in_the_middle_of_a_merge_is_held_and_the_merge_stays() {
    let repo = Repo::new();
    let past = repo.at(&days_ago(20));
    past.branch("plan/x");
    past.commit("plan_x.txt", "the base's own\n", "Conflict");
    past.git(&["switch", "--quiet", "plan/x"]);
    past.try_git(&["merge", "main"]).exits(1);
    past.write("plan_x.txt", "resolved\n");
    past.git(&["add", "plan_x.txt"]);

    let work = &repo.json(CLEANUP)["items"][1];
    assert_eq!([&work["kind"], &work["action"]], ["work", "hold"]);
    assert_eq!(repo.rev("MERGE_HEAD"), repo.rev("main"));
    assert_eq!(repo.read("plan_x.txt"), "resolved\n");
}

#[test]
fn a_changed_submodule_is_left_in_place_and_named() {
    let repo = Repo::new();
    repo.git(&["clone", "--quiet", ".", "../library"]);
    repo.git(&["-c", "protocol.file.allow=always", "submodule", "--quiet", "add", "../library", "vendor"]);
    repo.git(&["commit", "--quiet", "--message", "Add a library"]);
    repo.git(&["switch", "--quiet", "--create", "plan/x"]);
    let vendor = repo.cd("vendor");
    let commit = vendor.commit("patch.js", "committed\n", "Patch it");
    vendor.write("draft.js", "draft\n");
    repo.write("notes.txt", "notes\n");

    assert!(repo.run(&["archive"]).ok().stderr.contains("vendor is a repository of its own"));
    repo.ok(&["recover", "x"]);
    assert_eq!((vendor.rev("HEAD"), vendor.read("draft.js")), (Some(commit), "draft\n".into()));
}

#[test]
fn a_checkout_that_would_overwrite_a_file_is_refused_in_a_dry_run_too() {
    let repo = Repo::new();
    repo.branch("plan/x");
    repo.write("plan_x.txt", "mine\n");
    repo.write("unrelated.txt", "mine too\n");
    for ignored in ["", "plan_x.txt\n"] {
        repo.write(".git/info/exclude", ignored);
        let refusal = repo.refused(&["start", "x", "--dry-run"], "uncommitted_changes");
        assert!(refusal.contains("in file plan_x.txt\n"), "{refusal}");
    }
}

#[test]
fn an_out_of_date_worktree_reopens_no_task() {
    let repo = Repo::with_plan();
    repo.git(&["worktree", "add", "--quiet", "../old", "main"]);
    repo.ok(&["task", "done", "1.1"]);
    repo.cd("../old").ok(&["task", "done", "1.2", "--plan", "login"]);
    for place in [repo.cd("../old"), repo] {
        assert_eq!(place.json(&["status", "login"])["summary"]["completed"], 2);
    }
}

#[test]
fn looking_at_a_worktree_leaves_its_index_alone() {
    let repo = Repo::with_plan();
    // The same text at another time, which a plain `git status` would note in the index.
    repo.at(&days_ago(3)).write("README.md", repo.read("README.md"));
    let before = repo.files();
    for args in [&["status"][..], &["cleanup"], &["archive", "--dry-run"]] {
        repo.ok(args);
    }
    repo.assert_unchanged(&before);
}
