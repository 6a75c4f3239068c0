//! Squashes that only a trial merge tells from similar changes, and histories that git cannot read in full.

use super::item;
use super::merges::{assert_state, edit_nearby, lines, on_branch, rebase, squash, with_work};
use crate::harness::Repo;

/// On `main`, whose `file` is `start`. On `plan/work`, one commit for each of `ours` sets it to that.
fn forked(start: &str, ours: &[&str]) -> Repo {
    let repo = Repo::new();
    repo.commit("file", start, "Begin");
    repo.git(&["branch", "plan/work"]);
    on_branch(&repo, || ours.iter().for_each(|text| drop(repo.commit("file", text, "Ours"))));
    repo
}

/// Returns a function that puts the object back.
pub(super) fn remove_object(repo: &Repo, name: &str) -> impl FnOnce() + use<> {
    let id = repo.rev(name).unwrap();
    let file = repo.dir.join(".git/objects").join(&id[..2]).join(&id[2..]);
    let contents = std::fs::read(&file).unwrap();
    std::fs::remove_file(&file).unwrap();
    move || std::fs::write(file, contents).unwrap()
}

#[test]
fn the_same_edit_in_another_place_is_no_squash() {
    let halves = |first: &str, second: &str| format!("[a]\nx\n{first}\ny\n\n[b]\nx\n{second}\ny\n");
    for earlier in ["", "# An edit before\n"] {
        let repo = forked(&halves("on", "on"), &[&halves("on", "off")]);
        if !earlier.is_empty() {
            repo.commit("file", &(earlier.to_owned() + &halves("on", "on")), "Earlier");
        }
        repo.commit("file", &(earlier.to_owned() + &halves("off", "on")), "Theirs");
        assert_state(&repo, "unmerged");
        repo.commit("file", &(earlier.to_owned() + &halves("off", "off")), "Ours too");
        assert_state(&repo, "squashed");
    }
}

#[test]
fn a_squash_may_hold_more_or_less_than_the_branch() {
    let another_file = |repo: &Repo| repo.write("CHANGELOG", "Work\n");
    let another_line =
        |repo: &Repo| repo.write("shared.txt", "A heading\n".to_owned() + &repo.read("shared.txt"));
    for add_more in [another_file, another_line] {
        let repo = with_work();
        edit_nearby(&repo);
        repo.git(&["merge", "-q", "--squash", "plan/work"]);
        add_more(&repo);
        repo.git(&["add", "--all"]);
        repo.git(&["commit", "-qm", "Squash"]);
        assert_state(&repo, "squashed");
    }
    let repo = with_work();
    repo.commit("new.txt", "new\n", "Someone was quicker");
    edit_nearby(&repo);
    assert_state(&repo, "unmerged");
    squash(&repo);
    assert_state(&repo, "squashed");
}

#[test]
fn files_that_were_never_there_together_are_not_merged() {
    let repo = with_work();
    repo.git(&["cherry-pick", "plan/work~1"]);
    repo.git(&["revert", "--no-edit", "HEAD"]);
    repo.git(&["cherry-pick", "plan/work"]);
    assert_state(&repo, "unmerged");
}

#[test]
fn a_branch_that_took_back_a_part_of_its_squash_is_not_merged() {
    let (one, two) = (lines(&[(6, "one")]), lines(&[(6, "one"), (11, "two, which is longer")]));
    let repo = forked(&lines(&[]), &[&one, &two]);
    repo.commit("file", &lines(&[(1, "theirs")]), "Edit the same file");
    repo.git(&["merge", "-q", "--squash", "plan/work"]);
    repo.git(&["commit", "-qm", "Squash"]);
    assert_state(&repo, "squashed");
    on_branch(&repo, || drop(repo.commit("file", &one, "Take back")));
    assert_state(&repo, "unmerged");
}

#[test]
fn a_merge_driver_neither_runs_nor_proves_anything() {
    for attributes in [".gitattributes", ".git/info/attributes"] {
        let repo = forked(&lines(&[]), &[&lines(&[(10, "the ours")])]);
        repo.commit("file", &lines(&[(1, "first")]), "Edit the same file");
        repo.commit("file", &lines(&[(1, "first"), (10, "not ours")]), "As long, but another");
        repo.write(attributes, "file merge=keep\n");
        repo.git(&["config", "merge.keep.driver", &format!("touch {}/ran", repo.sandbox.display())]);
        assert_state(&repo, "unmerged");
        assert!(!repo.sandbox.join("ran").exists());
    }
}

#[test]
fn the_base_s_upstream_counts() {
    let repo = with_work();
    rebase(&repo);
    repo.git(&["remote", "add", "upstream", "../nowhere"]);
    repo.git(&["update-ref", "refs/remotes/upstream/trunk", "main"]);
    repo.git(&["reset", "-q", "--hard", "main~2"]);
    assert_state(&repo, "unmerged");
    repo.git(&["branch", "-q", "--set-upstream-to=upstream/trunk"]);
    assert_state(&repo, "rebased");
}

#[test]
fn an_unreadable_object_affects_only_the_branch_that_needs_it() {
    for lost in ["plan/b~2:b/file", "plan/b:b", "plan/b~1^{tree}", "plan/b~1"] {
        let repo = Repo::new();
        let files = ["a", "b", "c"].map(|name| (format!("plan/{name}"), format!("{name}/file"), name));
        files.iter().for_each(|(_, file, name)| drop(repo.commit(file, &lines(&[(5, name)]), "Begin")));
        for (branch, file, name) in &files {
            repo.git(&["switch", "-qc", branch, "main"]);
            repo.commit(file, &lines(&[(5, name), (10, "half")]), "Half");
            repo.commit(file, &lines(&[(5, name), (10, "whole")]), "Whole");
        }
        repo.git(&["switch", "-q", "main"]);
        for (branch, file, name) in &files {
            repo.commit(file, &lines(&[(1, "theirs"), (5, name)]), "Edit");
            repo.git(&["merge", "-q", "--squash", branch]);
            repo.git(&["commit", "-qm", "Squash"]);
        }
        let states =
            || ["a", "b", "c"].map(|name| item(&repo.json(&["cleanup"]), "plan", name)["merged"] == true);
        let repair = remove_object(&repo, lost);
        assert_eq!(states(), [true, false, true], "{lost}");
        assert!(repo.run(&["status"]).stderr.contains("The branch plan/b counts as unmerged"), "{lost}");
        repair();
        assert_eq!(states(), [true; 3], "{lost}");
    }
}

#[test]
fn a_squash_is_proved_from_the_other_side_when_the_branch_s_file_is_lost() {
    let repo = forked(&lines(&[]), &[&lines(&[(10, "ours")])]);
    repo.commit("file", &lines(&[(1, "theirs")]), "Edit the same file");
    repo.commit("file", &lines(&[(1, "theirs"), (10, "ours")]), "Squash");
    let _lost = remove_object(&repo, "plan/work:file");
    let is_too_old = repo.git(&["version"]).contains(" 2.39.");
    assert_state(&repo, if is_too_old { "unmerged" } else { "squashed" });
}
