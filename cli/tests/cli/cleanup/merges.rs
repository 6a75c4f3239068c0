//! Which branches count as merged, squashed, rebased or empty.

use std::fs::File;

use super::item;
use crate::harness::{Repo, days_ago, run};

/// Twelve numbered lines, some of them replaced.
pub(super) fn lines(edits: &[(usize, &str)]) -> String {
    let line = |number| {
        edits
            .iter()
            .find(|(at, _)| *at == number)
            .map_or(format!("line {number}"), |(_, text)| (*text).into())
    };
    (1..=12).map(|number| line(number) + "\n").collect()
}

/// On `main`, beside `plan/work`, whose two commits edit `shared.txt` and add `new.txt`.
pub(super) fn with_work() -> Repo {
    let repo = Repo::new();
    let past = repo.at(&days_ago(20));
    past.commit("shared.txt", &lines(&[]), "Share");
    past.git(&["switch", "-qc", "plan/work"]);
    past.commit("shared.txt", &lines(&[(10, "ours")]), "Edit");
    past.commit("new.txt", "new\n", "Add");
    past.git(&["switch", "-q", "main"]);
    past.commit("other.txt", "other\n", "Move on");
    repo
}

pub(super) fn squash(repo: &Repo) {
    let past = repo.at(&days_ago(10));
    past.git(&["merge", "-q", "--squash", "plan/work"]);
    past.git(&["commit", "-qm", "Squash"]);
}

pub(super) fn rebase(repo: &Repo) {
    repo.at(&days_ago(10)).git(&["cherry-pick", "main..plan/work"]);
}

pub(super) fn edit_nearby(repo: &Repo) {
    repo.commit("shared.txt", &lines(&[(1, "one\nmore"), (8, "theirs")]), "Edit the same file");
}

pub(super) fn on_branch(repo: &Repo, work: impl FnOnce()) {
    repo.git(&["switch", "-q", "plan/work"]);
    work();
    repo.git(&["switch", "-q", "main"]);
}

#[track_caller]
pub(super) fn assert_state(repo: &Repo, state: &str) {
    let found = item(&repo.json(&["cleanup"]), "plan", "work");
    assert_eq!(found["mergeState"], state, "{found}");
    assert_eq!(found["merged"], !["unmerged", "empty"].contains(&state));
}

#[test]
fn a_merge_a_squash_and_a_rebase_are_told_apart() {
    let merge = |repo: &Repo| drop(repo.git(&["merge", "-q", "--no-edit", "plan/work"]));
    let ways: [(fn(&Repo), _); 3] = [(merge, "merged"), (squash, "squashed"), (rebase, "rebased")];
    for (land, state) in ways {
        let repo = with_work();
        assert_state(&repo, "unmerged");
        land(&repo);
        assert_state(&repo, state);
        assert_eq!(repo.json(&["status", "work"])["mergeState"], state);
        assert_eq!(repo.json(&["archive", "work"])["gitArchiveTag"], "archive/plan-work");
    }
}

#[test]
fn edits_to_the_same_file_before_and_after_hide_nothing() {
    for (land, state) in [(squash as fn(&Repo), "squashed"), (rebase, "rebased")] {
        let repo = with_work();
        edit_nearby(&repo);
        land(&repo);
        repo.commit("shared.txt", "rewritten\n", "Rewrite those lines");
        assert_state(&repo, state);
    }
}

#[test]
fn a_squash_beyond_the_end_of_the_search_counts_as_unmerged() {
    for (commits, state) in [(999, "squashed"), (1_000, "unmerged")] {
        let repo = Repo::new();
        repo.commit("shared.txt", &lines(&[]), "Share");
        repo.git(&["branch", "plan/work"]);
        on_branch(&repo, || drop(repo.commit("shared.txt", &lines(&[(10, "ours")]), "Edit")));
        let (date, parent) = (repo.git(&["log", "-1", "--format=%ct"]), repo.rev("main").unwrap());
        let edits = (0..commits).map(|number| {
            let from = if number == 0 { format!("from {parent}\n") } else { String::new() };
            let text = lines(&[(1, &format!("edit {number}"))]);
            format!(
                "commit refs/heads/main\ncommitter Bo <bo@example.com> {date} +0000\ndata 0\n{from}\
                 M 644 inline shared.txt\ndata <<END\n{text}END\n"
            )
        });
        run(repo.program("git").args(["fast-import", "--quiet"]), edits.collect::<String>().as_bytes()).ok();
        repo.git(&["reset", "-q", "--hard"]);
        repo.git(&["merge", "-q", "--squash", "plan/work"]);
        repo.git(&["commit", "-qm", "Squash"]);
        assert_state(&repo, state);
    }
}

#[test]
fn more_commits_after_the_landing_are_not_merged() {
    let add = |repo: &Repo| drop(repo.commit("new.txt", "newer\n", "Go on"));
    let take_back = |repo: &Repo| drop(repo.git(&["revert", "--no-edit", "HEAD"]));
    for land in [squash, rebase] {
        for go_on in [add, take_back] {
            let repo = with_work();
            land(&repo);
            on_branch(&repo, || go_on(&repo));
            assert_state(&repo, "unmerged");
        }
    }
}

/// Adds so many commits to `main` that only those which touch the branch's files are compared.
fn lengthen_history(repo: &Repo) {
    repo.at(&days_ago(15)).commit("log", "", "Begin a log");
    let time = repo.git(&["log", "-1", "--format=%ct"]);
    let commit = format!("commit refs/heads/main\ncommitter Ada <ada@example.com> {time} +0000\ndata 0\n");
    let commits: String =
        (0..2_100).map(|n| format!("{commit}M 644 inline log\ndata <<END\n{n}\nEND\n")).collect();
    let script = repo.sandbox.join("script");
    std::fs::write(&script, format!("{commit}from refs/heads/main^0\n{commits}")).unwrap();
    let mut import = repo.program(Repo::real_git());
    assert!(
        import
            .args(["fast-import", "--quiet"])
            .stdin(File::open(script).unwrap())
            .status()
            .unwrap()
            .success()
    );
    repo.git(&["reset", "-q", "--hard"]);
}

#[test]
fn a_long_history_changes_no_answer() {
    let edit_and_squash = |repo: &Repo| {
        edit_nearby(repo);
        squash(repo);
    };
    for (land, state) in [(edit_and_squash as fn(&Repo), "squashed"), (rebase, "rebased")] {
        let repo = with_work();
        on_branch(&repo, || {
            repo.write(":(odd) name", "odd\n");
            repo.git(&["add", "--all"]);
            repo.at(&days_ago(20)).git(&["commit", "-qm", "Add another"]);
        });
        lengthen_history(&repo);
        assert_state(&repo, "unmerged");
        land(&repo);
        assert_state(&repo, state);
        on_branch(&repo, || drop(repo.git(&["revert", "--no-edit", "HEAD"])));
        assert_state(&repo, "unmerged");
    }
}

#[test]
fn a_part_of_the_work_is_not_enough() {
    let repo = with_work();
    repo.git(&["cherry-pick", "plan/work~1"]);
    repo.commit("new.txt", "someone else's\n", "Add a file of that name");
    assert_state(&repo, "unmerged");
}

#[test]
fn a_change_that_only_looks_alike_is_not_merged() {
    let alike = [
        ("a\n", "a\n b\n", "a\nb\n"),
        ("a\n", "a\n b\n", "a\nb \n"),
        ("\0a", "\0b", "\0c"),
        ("a\nb\nc\n", "a\nx\nb\nc\n", "a\nb\nx\nc\n"),
    ];
    for (before, ours, theirs) in alike {
        let repo = Repo::new();
        repo.commit("file", before, "Begin");
        repo.git(&["branch", "plan/work"]);
        on_branch(&repo, || drop(repo.commit("file", ours, "Ours")));
        repo.commit("file", theirs, "Theirs");
        assert_state(&repo, "unmerged");
    }
}

#[test]
fn putting_a_file_back_as_it_once_was_is_not_merged() {
    let repo = with_work();
    repo.git(&["branch", "-m", "plan/work", "plan/older"]);
    repo.commit("file", "first\n", "One");
    repo.commit("file", "second\n", "Two");
    repo.git(&["branch", "plan/work"]);
    on_branch(&repo, || drop(repo.commit("file", "first\n", "Go back")));
    repo.commit("file", "third\n", "Three");
    assert_state(&repo, "unmerged");
}

#[test]
fn a_branch_that_took_in_the_base_and_was_squashed_with_extras_is_merged() {
    let repo = with_work();
    on_branch(&repo, || drop(repo.git(&["merge", "-q", "--no-edit", "main"])));
    repo.git(&["merge", "-q", "--squash", "plan/work"]);
    repo.commit("CHANGELOG", "Work\n", "Squash, with a note");
    assert_state(&repo, "squashed");
}

#[test]
fn the_remote_tracking_base_counts_and_so_does_a_newer_push() {
    let repo = with_work();
    squash(&repo);
    repo.git(&["update-ref", "refs/remotes/origin/main", "main"]);
    repo.git(&["reset", "-q", "--hard", "main~1"]);
    assert_state(&repo, "squashed");

    repo.git(&["switch", "-q", "--detach", "plan/work"]);
    let pushed = repo.commit("more.txt", "more\n", "A teammate goes on");
    repo.git(&["update-ref", "refs/remotes/origin/plan/work", &pushed]);
    assert_state(&repo, "unmerged");
}

#[test]
fn a_new_branch_is_empty_and_as_young_as_its_reflog() {
    let repo = Repo::new();
    repo.git(&["branch", "plan/work"]);
    assert_state(&repo, "empty");
    assert_eq!(item(&repo.json(&["cleanup"]), "plan", "work")["idleDays"], 0);

    on_branch(&repo, || {
        repo.commit("file", "text\n", "Try");
        repo.git(&["revert", "--no-edit", "HEAD"]);
    });
    assert_state(&repo, "empty");
    on_branch(&repo, || drop(repo.git(&["reset", "-q", "--hard", "main"])));
    assert_state(&repo, "empty");
}

#[test]
fn a_fast_forward_is_known_by_its_reflog_or_its_message() {
    for (message, without_reflog) in [("Work", "empty"), ("[work] task 1.1: Work", "merged")] {
        let repo = Repo::new();
        repo.git(&["branch", "plan/work"]);
        on_branch(&repo, || drop(repo.commit("file", "text\n", message)));
        repo.git(&["merge", "-q", "--ff-only", "plan/work"]);
        assert_state(&repo, "merged");
        std::fs::remove_dir_all(repo.dir.join(".git/logs")).unwrap();
        assert_state(&repo, without_reflog);
    }
}

#[test]
fn a_reftable_repository_has_reflogs_too() {
    let repo = Repo::folder();
    if repo.try_git(&["init", "-q", "--initial-branch=main", "--ref-format=reftable"]).code != Some(0) {
        return eprintln!("skipped: this git has no reftable");
    }
    let past = repo.at(&days_ago(100));
    past.commit("README.md", "A project.\n", "Begin");
    past.branch("plan/work");
    past.git(&["merge", "-q", "--ff-only", "plan/work"]);
    repo.at(&days_ago(3)).git(&["branch", "plan/new"]);
    assert_state(&repo, "merged");
    let report = repo.json(super::CONFIRM);
    assert_eq!(item(&report, "plan", "new")["idleDays"], 3);
    assert_eq!(item(&report, "plan", "work")["action"], "archive");
}

#[test]
fn unrelated_or_unreadable_history_is_unmerged() {
    let repo = with_work();
    squash(&repo);
    repo.git(&["switch", "-q", "--orphan", "plan/apart"]);
    repo.commit("new.txt", "new\n", "Begin anew");
    repo.git(&["switch", "-q", "main"]);
    assert_eq!(item(&repo.json(&["cleanup"]), "plan", "apart")["mergeState"], "unmerged");

    let tree = repo.rev("main~1^{tree}").unwrap();
    std::fs::remove_file(repo.dir.join(".git/objects").join(&tree[..2]).join(&tree[2..])).unwrap();
    std::fs::remove_dir_all(repo.dir.join(".git/planward/cache")).unwrap();
    assert_state(&repo, "unmerged");
    assert!(repo.run(&["cleanup"]).stderr.contains("counts as unmerged"));
}

#[test]
fn dates_out_of_order_and_a_shallow_clone_mislead_nothing() {
    let repo = with_work();
    let long_ago = repo.at(&days_ago(300));
    long_ago.git(&["merge", "-q", "--squash", "plan/work"]);
    long_ago.git(&["commit", "-qm", "Squash"]);
    assert_state(&repo, "squashed");

    let url = format!("file://{}", repo.dir.display());
    repo.git(&["clone", "-q", "--depth=1", "--no-single-branch", &url, "../shallow"]);
    let shallow = repo.cd("../shallow");
    shallow.git(&["branch", "plan/work", "origin/plan/work"]);
    assert_state(&shallow, "unmerged");
}
