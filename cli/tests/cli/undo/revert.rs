//! `rollback` and `retry`, which revert a task's commits.

use super::{PLAN_FILE, completed, finish, killed_at, subjects, ticked};
use crate::harness::{PLAN, Repo};

/// Tasks 1.1, 1.2 and 2.1 are done, each in a file of its own.
fn under_way() -> Repo {
    let repo = Repo::with_plan();
    for (task, path) in [("1.1", "form"), ("1.2", "fields"), ("2.1", "session")] {
        finish(&repo, task, path, "work\n");
    }
    repo
}

#[test]
fn a_rollback_reverts_its_task_alone_and_keeps_history() {
    let repo = Repo::new();
    repo.commit("earlier", "of another plan\n", "task 1.1: Long ago");
    repo.commit(PLAN_FILE, "- [ ] 1.1 One\n- [ ] 1.10 Ten\n", "Plan");
    repo.ok(&["add", PLAN_FILE]);
    repo.ok(&["start", "login"]);
    finish(&repo, "1.1", "one", "1\n");
    let tip = finish(&repo, "1.10", "ten", "10\n");

    assert!(repo.ok(&["rollback", "task", "1.1"]).contains("Reverted"));
    assert_eq!(["one", "ten", "earlier"].map(|path| repo.exists(path)), [false, true, true]);
    assert_eq!(repo.rev("HEAD^"), Some(tip.clone()));
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.10"]);
    assert_eq!(repo.git(&["status", "--porcelain"]), format!(" M {PLAN_FILE}"));
    let log = repo.ok(&["log", "--json"]);
    let entry: serde_json::Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!(entry["refs"][0]["before"], tip);
    assert_eq!(entry["refs"][0]["after"], repo.rev("HEAD").unwrap());
}

#[test]
fn a_phase_is_reverted_newest_first_and_a_second_retry_takes_only_the_new_attempt() {
    let repo = Repo::with_plan();
    finish(&repo, "1.1", "form", "a\n");
    finish(&repo, "1.2", "form", "b\n");
    assert_eq!(repo.json(&["retry", "phase", "1"])["nextTask"], "1.1");
    assert!(!repo.exists("form"));
    finish(&repo, "1.1", "form", "c\n");
    repo.ok(&["retry", "1.1"]);
    assert!(!repo.exists("form"));
    assert_eq!(subjects(&repo, "HEAD").len(), 6);
}

#[test]
fn a_revert_is_still_known_after_a_rebase() {
    let repo = under_way();
    repo.ok(&["retry", "1.1"]);
    finish(&repo, "1.1", "form", "second\n");
    repo.git(&["commit", "--quiet", "--all", "--message", "Tick"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("news", "new\n", "Move on");
    repo.git(&["rebase", "--quiet", "main", "plan/login"]);
    assert_eq!(repo.ok(&["rollback", "task", "1.1"]).matches("Reverted").count(), 1);
}

#[test]
fn a_task_without_commits_is_only_reset() {
    let repo = under_way();
    repo.ok(&["task", "done", "2.2"]);
    let tip = repo.rev("HEAD");
    assert!(repo.ok(&["rollback", "task", "2.2"]).contains("no commits"));
    assert_eq!((repo.rev("HEAD"), completed(&repo, "login").len()), (tip, 3));
}

#[test]
fn a_conflict_changes_nothing_and_names_the_tasks() {
    let repo = under_way();
    finish(&repo, "2.2", "form", "changed\n");
    let refusal = repo.refused(&["rollback", "phase", "1"], "conflict");
    assert!(["task 1.1", "task 2.2", "form"].iter().all(|word| refusal.contains(word)), "{refusal}");
    assert!(!refusal.contains("2.1"), "{refusal}");
    repo.ok(&["rollback", "task", "2.2"]);
    repo.ok(&["rollback", "phase", "1"]);
    assert_eq!(completed(&repo, "login"), ["2.1"]);
}

#[test]
fn the_plan_file_is_left_out_although_its_ticks_would_conflict() {
    let repo = Repo::with_plan();
    let mut plan = PLAN.to_owned();
    for task in ["1.1", "1.2"] {
        plan = plan.replace(&format!("[ ] {task}"), &format!("[x] {task}"));
        repo.write(task, "work\n");
        repo.git(&["add", task]);
        repo.commit(PLAN_FILE, &plan, &format!("task {task}: Work"));
    }
    repo.ok(&["rollback", "task", "1.1"]);
    assert_eq!(repo.git(&["diff", "--name-only", "HEAD^", "HEAD"]), "1.1");
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.2"]);
    assert_eq!(completed(&repo, "login"), ["1.2"]);
}

#[test]
fn a_commit_of_two_tasks_is_refused_unless_both_go() {
    let repo = Repo::with_plan();
    repo.commit("form", "both\n", "task 1.1-1.2: Form and fields");
    assert!(repo.refused(&["retry", "1.2"], "shared_commit").contains("tasks 1.1 and 1.2"));
    repo.ok(&["retry", "phase", "1"]);
    assert!(!repo.exists("form"));
}

#[test]
fn a_plan_branched_from_another_leaves_that_plans_tasks_alone() {
    let repo = Repo::with_plan();
    repo.commit("form", "login's\n", "[login] task 1.1: Form");
    let unlabelled = repo.commit("fields", "whose?\n", "task 1.2: Fields");
    repo.git(&["switch", "--quiet", "--create", "plan/pay"]);
    repo.commit("pay.md", "- [ ] 1.1 Pay\n- [ ] 1.2 Refund\n", "Plan");
    repo.ok(&["add", "pay.md"]);
    finish(&repo, "1.1", "pay", "pay's\n");

    repo.ok(&["rollback", "task", "1.1"]);
    assert!(repo.exists("form") && !repo.exists("pay"));
    assert!(repo.refused(&["rollback", "task", "1.2"], "shared_commit").contains("plan login"));
    repo.git(&["revert", "--no-edit", &unlabelled]);
    repo.ok(&["rollback", "task", "1.2"]);
}

#[test]
fn work_that_reached_the_base_is_refused() {
    let ways: [(&[&str], bool); 4] = [
        (&["merge", "--ff-only", "plan/login"], true),
        (&["merge", "--no-ff", "--no-edit", "plan/login"], true),
        (&["merge", "--no-ff", "--no-edit", "plan/login"], false),
        (&["cherry-pick", "-x", "plan/login~2"], true),
    ];
    for (way, has_reflog) in ways {
        let repo = under_way();
        repo.git(&["switch", "--quiet", "main"]);
        repo.git(way);
        if !has_reflog {
            repo.git(&["reflog", "expire", "--expire=all", "--all"]);
        }
        repo.git(&["switch", "--quiet", "plan/login"]);
        assert!(repo.refused(&["rollback", "task", "1.1"], "already_on_base").contains("task 1.1"));
    }
}

#[test]
fn a_merge_from_the_base_is_never_reverted() {
    let repo = under_way();
    repo.git(&["switch", "--quiet", "main"]);
    repo.commit("news", "main's\n", "task 1.1: Of another plan");
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.git(&["merge", "--quiet", "--message", "task 1.1: Merge main", "main"]);
    repo.ok(&["rollback", "phase", "1"]);
    assert_eq!(["form", "fields", "news"].map(|path| repo.exists(path)), [false, false, true]);
}

#[test]
fn a_shallow_clone_is_refused_until_it_is_deepened() {
    let repo = under_way();
    let url = format!("file://{}", repo.dir.display());
    repo.git(&["clone", "--quiet", "--depth=1", "--no-single-branch", &url, "../shallow"]);
    let clone = repo.cd("../shallow");
    clone.git(&["remote", "set-head", "origin", "main"]);
    clone.ok(&["add", PLAN_FILE]);
    assert!(clone.refused(&["rollback", "task", "2.1"], "shallow_clone").contains("git fetch --unshallow"));
    clone.git(&["fetch", "--quiet", "--unshallow"]);
    clone.ok(&["rollback", "task", "2.1"]);
    assert!(clone.exists("form") && !clone.exists("session"));
}

#[test]
fn uncommitted_and_ignored_files_are_never_overwritten() {
    let repo = under_way();
    repo.write("form", "edited\n");
    assert!(repo.refused(&["retry", "1.1"], "uncommitted_changes").contains("form"));
    repo.write("staged", "new\n");
    repo.git(&["add", "staged"]);
    repo.git(&["config", "branch.plan/login.mergeOptions", "--squash --verify-signatures"]);
    repo.ok(&["retry", "1.2"]);
    assert_eq!(repo.git(&["status", "--porcelain"]), format!(" M {PLAN_FILE}\n M form\nA  staged"));

    let repo = Repo::with_plan();
    repo.commit(".env", "sample\n", "Add settings");
    repo.git(&["rm", "--quiet", ".env"]);
    repo.git(&["commit", "--quiet", "--message", "task 1.1: Drop the settings"]);
    repo.commit(".gitignore", ".env\n", "Ignore them");
    repo.ok(&["task", "done", "1.1"]);
    repo.write(".env", "secret\n");
    repo.run(&["retry", "1.1"]).exits(1);
    assert_eq!((repo.read(".env"), completed(&repo, "login")), ("secret\n".into(), vec!["1.1".into()]));
}

#[test]
fn a_branch_that_is_not_checked_out_here_moves_only_if_it_is_free() {
    let repo = under_way();
    repo.git(&["commit", "--quiet", "--all", "--message", "Tick"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.ok(&["rollback", "task", "1.1", "--plan", "login"]);
    assert_eq!((repo.rev("plan/login:form"), repo.git(&["status", "--porcelain"])), (None, String::new()));

    repo.git(&["worktree", "add", "--quiet", "../other", "plan/login"]);
    assert_eq!(completed(&repo, "login"), ["1.2", "2.1"]);
    assert!(repo.refused(&["rollback", "task", "1.2", "--plan", "login"], "held").contains("--detach"));
    repo.ok(&["rollback", "task", "1.2", "--plan", "login", "--detach"]);
    assert!(repo.rev("plan/login:fields").is_none() && repo.exists("../other/fields"));
}

#[test]
fn a_plan_file_that_is_not_checked_out_is_said_to_lag_until_it_is() {
    let repo = under_way();
    assert!(!repo.run(&["rollback", "task", "2.1"]).ok().text().contains("does not show"));
    repo.git(&["commit", "--quiet", "--all", "--message", "Tick"]);
    repo.git(&["switch", "--quiet", "main"]);
    let said = repo.run(&["rollback", "phase", "1", "--plan", "login"]).ok().text();
    assert!(said.contains(&format!("{PLAN_FILE} does not show this yet")), "{said}");
    repo.ok(&["start", "login"]);
    assert!(ticked(&repo.read(PLAN_FILE)).is_empty());
}

#[test]
fn a_protected_branch_and_a_dry_run_move_nothing() {
    let repo = under_way();
    let before = repo.files();
    assert!(repo.ok(&["retry", "1.1", "--dry-run"]).contains("move branch plan/login"));
    repo.assert_unchanged(&before);
    repo.write("planward.toml", "protected = [\"plan/login\"]\n");
    repo.refused(&["retry", "1.1"], "protected");
}

#[test]
fn a_killed_rollback_is_finished_once_by_the_next_command() {
    for after in [false, true] {
        let repo = under_way();
        killed_at(&repo, "--ff-only", after, &["rollback", "task", "1.1"]);
        if after {
            repo.commit("later", "by hand\n", "Go on");
        }
        assert!(repo.run(&["pin"]).ok().stderr.contains("was finished first"));
        assert_eq!(subjects(&repo, "HEAD").iter().filter(|subject| subject.starts_with("Revert")).count(), 1);
        assert_eq!(completed(&repo, "login"), ["1.2", "2.1"]);
        assert!(!repo.exists("form"));
    }
}

#[test]
fn every_letter_of_the_failure_prompt_works() {
    for (letter, state, left) in [
        ("r", "active", [true, false]),
        ("s", "active", [true, true]),
        ("b", "active", [true, false]),
        ("p", "active", [false, false]),
        ("a", "archived", [false, false]),
    ] {
        let repo = Repo::with_plan();
        finish(&repo, "1.1", "form", "good\n");
        repo.commit("fields", "bad\n", "task 1.2: Try");
        let fail = ["task", "fail", "1.2", "--error", "no"];
        repo.ok(&fail);
        repo.ok(&fail);
        let mut terminal = repo.terminal(&fail);
        terminal.expect("Your choice").answer(letter);
        if letter == "a" {
            terminal.expect("What should become").answer("a");
        }
        terminal.finish().ok();
        assert_eq!(repo.json(&["status", "login"])["planState"], state, "{letter}");
        assert_eq!(["form", "fields"].map(|path| repo.exists(path)), left, "{letter}");
    }
}

#[test]
fn work_that_was_squashed_into_the_base_under_another_subject_is_not_reverted() {
    let repo = under_way();
    repo.git(&["commit", "--quiet", "--all", "--message", "Tick"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo.git(&["merge", "--quiet", "--squash", "plan/login"]);
    repo.git(&["commit", "--quiet", "--message", "Add the login (#7)"]);
    repo.refused(&["rollback", "task", "1.1", "--plan", "login"], "already_on_base");
}
