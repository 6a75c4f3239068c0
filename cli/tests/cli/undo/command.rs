//! `planward undo`.

use serde_json::Value;

use super::{PLAN_FILE, completed, finish, killed_at, ticked};
use crate::harness::{Repo, days_ago};

const CLEANUP: &[&str] = &["cleanup", "--auto", "--confirm"];

/// All that a person could see: refs, HEAD, the index, files, branch settings, and every plan's record.
fn state(repo: &Repo) -> Vec<String> {
    let mut seen = vec![
        repo.git(&["for-each-ref"]),
        repo.git(&["status", "--porcelain=v2", "--branch", "--untracked-files=all"]),
        repo.try_git(&["config", "--get-regexp", "^branch"]).stdout,
    ];
    for (path, contents) in repo.files() {
        let path = path.strip_prefix(&repo.dir).unwrap();
        if !path.starts_with(".git") || path.starts_with(".git/planward/trash") {
            seen.push(format!("{path:?}: {}", contents.escape_ascii()));
        } else if path.ends_with("status.json") {
            let mut record: Value = serde_json::from_slice(&contents).unwrap();
            record.as_object_mut().unwrap().retain(|key, _| key != "revision");
            seen.push(record.to_string());
        }
    }
    seen
}

/// Runs a command, undoes it, undoes that, and undoes that too.
#[track_caller]
fn there_and_back(repo: &Repo, args: &[&str]) {
    let before = state(repo);
    repo.ok(args);
    let after = state(repo);
    assert_ne!(before, after, "{args:?}");
    for expected in [&before, &after, &before] {
        repo.ok(&["undo"]);
        assert_eq!(&state(repo), expected, "{args:?}");
    }
}

/// Two tasks done, their marks uncommitted, and other work staged, edited and untracked.
fn at_work() -> Repo {
    let repo = Repo::with_plan();
    repo.git(&["config", "branch.plan/login.description", "Mine"]);
    finish(&repo, "1.1", "form", "one\n");
    finish(&repo, "1.2", "fields", "two\n");
    repo.write("staged", "staged\n");
    repo.git(&["add", "staged"]);
    repo.write("README.md", "Edited at more length.\n");
    repo.write("docs/plan-outputs/login/plan/plan.md", "cached\n");
    repo.write("untracked", b"\xff\r\n");
    repo
}

fn last_id(repo: &Repo) -> String {
    let entry: Value = serde_json::from_str(repo.ok(&["log", "--json"]).lines().last().unwrap()).unwrap();
    entry["operation"].as_str().unwrap().into()
}

#[test]
fn records_and_marks_go_back() {
    let repo = at_work();
    let commands: [&[&str]; 4] =
        [&["skip", "2.1"], &["task", "done", "2.1"], &["abandon", "--keep"], &["rollback", "task", "1.2"]];
    commands.into_iter().for_each(|args| there_and_back(&repo, args));
    assert_eq!(completed(&repo, "login"), ["1.1", "1.2"]);
}

#[test]
fn an_archive_or_a_deletion_goes_back_with_its_uncommitted_work() {
    let repo = at_work();
    there_and_back(&repo, &["archive"]);
    there_and_back(&repo, &["abandon", "--delete", "--confirm-name", "login"]);
    repo.ok(&["archive"]);
    there_and_back(&repo, &["recover", "login"]);
}

#[test]
fn a_replan_and_a_salvage_go_back() {
    let repo = at_work();
    there_and_back(&repo, &["replan"]);
    there_and_back(&repo, &["abandon", "--salvage", "--tasks", "1.1"]);
}

#[test]
fn a_start_goes_back_to_the_plan_that_it_left() {
    let repo = Repo::with_plan();
    repo.git(&["switch", "--quiet", "main"]);
    repo.write("other.md", "- [ ] 1 One\n");
    there_and_back(&repo, &["add", "other.md"]);
    repo.ok(&["add", "other.md"]);
    repo.ok(&["start", "login"]);
    repo.ok(&["task", "done", "1.1"]);
    there_and_back(&repo, &["start", "other"]);
    assert_eq!(ticked(&repo.read(PLAN_FILE)), ["1.1"]);
}

#[test]
fn the_log_follows_the_state_of_the_plan_that_a_start_left() {
    let repo = Repo::new();
    let earlier = repo.at(&days_ago(70));
    for name in ["old", "other"] {
        earlier.branch(&format!("plan/{name}"));
    }
    earlier.ok(&["start", "old"]);
    repo.ok(&["start", "other"]);
    repo.ok(&["undo"]);
    let log = repo.ok(&["log", "--json", "--plan", "old"]);
    let last: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!([&last["event"], &last["from"], &last["to"]], ["undo", "stale", "active"]);
}

#[test]
fn a_cleanup_goes_back_but_for_what_was_sent() {
    let repo = Repo::new();
    for name in ["plan/old", "plan/busy"] {
        repo.at(&days_ago(100)).branch(name);
    }
    repo.at(&days_ago(100)).git(&["worktree", "add", "--quiet", "../busy", "plan/busy"]);
    repo.at(&days_ago(100)).write("docs/plan-outputs/stray/notes.md", "notes\n");
    repo.at(&days_ago(100)).branch("plan/expired");
    repo.at(&days_ago(100)).ok(&["archive", "expired", "--retention", "1day"]);
    let before = state(&repo);
    repo.ok(&[CLEANUP, &["--detach"]].concat());
    assert_eq!(repo.git(&["branch", "--list", "plan/*"]), "");

    let files = repo.files();
    assert_eq!(repo.json(&["undo", "--dry-run"])["program"].as_array().unwrap().len(), 4);
    repo.assert_unchanged(&files);
    let report = repo.json(&["undo"]);
    assert_eq!(state(&repo), before);
    assert_eq!(repo.cd("../busy").git(&["branch", "--show-current"]), "plan/busy");
    assert!(report["left"][0].as_str().unwrap().contains("notice was sent"), "{report}");
    assert_eq!(repo.ok(&["log", "--json"]).matches(r#""event":"undo""#).count(), 4);
}

#[test]
fn an_earlier_command_goes_back_by_its_id_once_the_later_ones_have() {
    let repo = Repo::with_plan();
    repo.ok(&["task", "done", "1.1"]);
    let first = last_id(&repo);
    repo.ok(&["task", "done", "1.2"]);
    assert!(repo.ok(&["log"]).contains(&first[..8]));
    assert!(repo.refused(&["undo", &first[..8]], "changed_since").contains("plan login has changed"));
    repo.ok(&["undo"]);
    repo.ok(&["undo", &first[..8]]);
    assert_eq!(completed(&repo, "login"), [""; 0]);
    assert!(repo.refused(&["undo", &first], "nothing_to_undo").contains("already"));
    repo.refused(&["undo", "../x"], "nothing_to_undo");
    Repo::new().refused(&["undo"], "nothing_to_undo");
}

#[test]
fn newer_work_is_named_and_never_touched() {
    let repo = at_work();
    repo.ok(&["task", "done", "2.1"]);
    repo.write(PLAN_FILE, repo.read(PLAN_FILE) + "A note.\n");
    assert!(repo.refused(&["undo"], "changed_since").contains(PLAN_FILE));

    repo.ok(&["archive"]);
    repo.write("untracked", "another\n");
    assert!(repo.refused(&["undo"], "uncommitted_changes").contains("untracked"));
    std::fs::remove_file(repo.dir.join("untracked")).unwrap();
    repo.ok(&["recover", "login"]);
    repo.write("untracked", "newer\n");
    assert!(repo.refused(&["undo"], "changed_since").contains("untracked"));

    repo.ok(&["replan"]);
    repo.commit("new", "new\n", "Begin anew");
    assert!(repo.refused(&["undo"], "changed_since").contains("plan/login-attempt-2 has moved"));
}

#[test]
fn a_branch_that_alone_holds_its_work_stays() {
    let repo = Repo::new();
    repo.branch("plan/login");
    repo.ok(&["archive", "login"]);
    repo.ok(&["recover", "login"]);
    for name in ["refs/tags/archive/abandoned-login", "refs/planward/archives/abandoned-login"] {
        repo.git(&["update-ref", "-d", name]);
    }
    assert!(repo.refused(&["undo"], "changed_since").contains("all that holds"));
}

#[test]
fn what_has_changed_can_be_left_out_and_what_git_removed_is_listed() {
    let repo = Repo::new();
    let tips = ["plan/a", "plan/b", "plan/c"].map(|name| repo.at(&days_ago(100)).branch(name));
    repo.ok(CLEANUP);
    let id = last_id(&repo);
    repo.git(&["branch", "plan/b", "main"]);
    assert!(repo.refused(&["undo"], "changed_since").contains("plan/b was made anew"));
    repo.ok(&["undo", "--plan", "a"]);
    assert_eq!([repo.rev("plan/a"), repo.rev("plan/c")], [Some(tips[0].clone()), None]);
    assert!(repo.ok(&["undo", &id, "--partial"]).contains("Plan b stays as it is"));
    assert_eq!([repo.rev("plan/b"), repo.rev("plan/c")], [repo.rev("main"), Some(tips[2].clone())]);

    repo.ok(&["archive", "c"]);
    repo.ok(&["undo"]);
    repo.git(&["prune", "--expire=now"]);
    assert!(repo.refused(&["undo"], "nothing_to_undo").contains("Git has since removed"));
}

#[test]
fn a_killed_command_is_finished_and_then_undone_and_so_is_a_killed_undo() {
    let repo = at_work();
    let before = state(&repo);
    repo.ok(&["archive"]);
    let archived = state(&repo);
    killed_at(&repo, "update-ref", true, &["undo"]);
    repo.ok(&["undo"]);
    assert_eq!(state(&repo), before);
    repo.ok(&["undo"]);
    assert_eq!(state(&repo), archived);

    let tip = repo.branch("plan/other");
    killed_at(&repo, "update-ref", true, &["archive", "other"]);
    assert_eq!(repo.json(&["undo"])["plans"][0], "other");
    assert_eq!(repo.rev("plan/other"), Some(tip));
}

#[test]
fn a_run_is_not_taken_back_and_neither_is_the_command_before_it() {
    let repo = Repo::with_plan();
    repo.on_the_clock().run(&["run", "--agent", "echo work >\"$PLANWARD_TASK\""]);
    assert!(repo.on_the_clock().refused(&["undo"], "nothing_to_undo").contains("was a run"));
}
