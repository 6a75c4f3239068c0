//! A Spec Kit feature on its own branch, from its first run to its salvage.

use super::{completed, ticked};
use crate::harness::Repo;

const TASKS: &str = "specs/001-albums/tasks.md";
const LIST: &str = "\
# Tasks: Albums

## Phase 1: Setup

- [ ] T001 Create the project
- [ ] T002 [P] Add the linter

## Phase 2: User Story 1 - Browse albums (Priority: P1)

- [ ] T003 [US1] List the albums
- [ ] T004 [US1] Sort them
";

/// The file differs from [`LIST`] in the marks of `done` alone, and the record agrees.
#[track_caller]
fn assert_done(repo: &Repo, plan: &str, done: &[&str]) {
    let text = repo.read(TASKS);
    assert_eq!(ticked(&text), done);
    assert_eq!(text.replace("[x]", "[ ]").replace("[X]", "[ ]"), LIST);
    assert_eq!(completed(repo, plan), done);
    for task in ["T001", "T002", "T003", "T004"] {
        assert_eq!(repo.exists(&format!("{task}.txt")), done.contains(&task), "{task}");
    }
}

#[test]
fn a_feature_is_run_rolled_back_in_the_middle_salvaged_and_finished() {
    let repo = Repo::new().on_the_clock();
    repo.git(&["switch", "--quiet", "--create", "001-albums"]);
    repo.commit("specs/001-albums/spec.md", "Why.\n", "Specify albums");
    repo.commit(TASKS, LIST, "List the tasks");
    repo.ok(&["add", TASKS]);
    assert_done(&repo, "001-albums", &[]);

    let work = "echo work >$PLANWARD_TASK.txt";
    repo.run(&["run", "--agent", &format!("[ $PLANWARD_TASK != T004 ] && {work}")]).exits(3);
    assert_done(&repo, "001-albums", &["T001", "T002", "T003"]);

    repo.ok(&["rollback", "task", "T002"]);
    assert_done(&repo, "001-albums", &["T001", "T003"]);

    repo.ok(&["abandon", "--salvage"]);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## 001-albums-v2");
    assert_done(&repo, "001-albums-v2", &["T001", "T003"]);
    assert!(repo.exists("specs/001-albums/spec.md"));

    repo.ok(&["run", "--agent", work]);
    assert_done(&repo, "001-albums-v2", &["T001", "T002", "T003", "T004"]);
}
