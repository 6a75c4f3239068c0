//! What is refused has a code, a cause and a hint, and changes nothing.

use std::fs;
use std::path::PathBuf;

use crate::harness::Repo;

fn record_of(repo: &Repo, name: &str) -> PathBuf {
    let id = repo.json(&["status", name])["id"].as_str().unwrap().to_owned();
    repo.dir.join(".git/planward/plans").join(id).join("status.json")
}

#[test]
fn commands_that_make_no_sense_here() {
    let repo = Repo::with_plan();
    let cases: [(&[&str], &str, &str); 10] = [
        (&["task", "done", "9.9"], "unknown_task", "9.9"),
        (&["phase", "pass", "7"], "unknown_phase", "7"),
        (&["status", "logn"], "plan_not_found", "logn"),
        (&["recover", "login"], "archive_not_found", "active"),
        (&["archive", "main"], "protected", "main"),
        (&["abandon", "main", "--delete", "--branches", "*"], "protected", "main"),
        (&["inspect", "README.md"], "no_tasks", "README.md"),
        (&["add", "missing.md"], "invalid_plan_file", "missing.md"),
        (&["status", "-C", "nowhere"], "invalid_input", "nowhere"),
        (&["archive", "--retention", "0days"], "invalid_input", "day"),
    ];
    for (args, code, named) in cases {
        let text = repo.refused(args, code);
        assert!(text.contains(named), "{args:?}: {text}");
    }
    repo.at("9000-01-01").refused(&["archive"], "invalid_time");
}

#[test]
fn an_archived_plan_takes_no_task_events() {
    let repo = Repo::with_plan();
    repo.ok(&["archive"]);
    assert_eq!(
        repo.refused(&["task", "done", "1.1", "--plan", "login"], "event_not_allowed"),
        "plan login is archived, so it cannot be worked on\nTry `planward recover login`."
    );
}

#[test]
fn outside_a_repository_or_without_git() {
    Repo::folder().refused(&["status"], "not_a_repository");
    let without_git = Repo::new().env("PATH", "/nowhere");
    assert!(without_git.run(&["status"]).exits(1).stderr.contains("cannot run git"));
}

#[test]
fn deleting_substantial_work_needs_its_name() {
    let repo = Repo::with_plan();
    let tip = repo.commit("form.js", "form\n", "task 1.1: add the form");
    repo.ok(&["task", "done", "1.1"]);
    repo.ok(&["task", "done", "1.2"]);
    assert!(repo.refused(&["abandon", "--delete"], "confirmation_required").contains("--confirm-name"));
    repo.refused(&["abandon", "--delete", "--confirm-name", "Login"], "confirmation_required");
    repo.ok(&["abandon", "--delete", "--confirm-name", "login"]);
    assert_eq!(repo.git(&["tag"]), "");
    repo.git(&["reflog", "expire", "--expire=now", "--all"]);
    repo.git(&["gc", "--quiet", "--prune=now"]);
    repo.ok(&["recover", "login"]);
    assert_eq!(repo.rev("plan/login").unwrap(), tip);
}

#[test]
fn a_damaged_record_is_reported_and_kept_and_hides_no_other_plan() {
    let repo = Repo::with_plan();
    repo.branch("plan/search");
    let record = record_of(&repo, "login");
    let sound = fs::read(&record).unwrap();
    let damages: [&[u8]; 5] =
        [&sound[..sound.len() / 2], b"", b"[]", b"\xff\xfe\x00", br#"{"schemaVersion":1}"#];
    for damaged in damages {
        fs::write(&record, damaged).unwrap();
        assert!(
            repo.refused(&["task", "done", "1.1", "--plan", "login"], "damaged_record")
                .contains("status.json")
        );
        repo.refused(&["archive", "login"], "damaged_record");
        let status = repo.json(&["status"]);
        assert_eq!(status["problems"][0]["code"], "damaged_record");
        assert!(status["plans"].as_array().unwrap().iter().any(|plan| plan["name"] == "search"));
        repo.ok(&["pin", "search"]);
        assert_eq!(fs::read(&record).unwrap(), damaged);
    }
}

#[test]
fn a_record_of_a_newer_schema_is_left_alone() {
    let repo = Repo::with_plan();
    let record = record_of(&repo, "login");
    let mut newer: serde_json::Value = serde_json::from_slice(&fs::read(&record).unwrap()).unwrap();
    newer["schemaVersion"] = 99.into();
    fs::write(&record, newer.to_string()).unwrap();
    repo.refused(&["task", "done", "1.1"], "newer_schema");
}

#[test]
fn a_wrong_setting_is_named() {
    let repo = Repo::with_plan();
    for (settings, named) in [
        ("[idle]\nstale_dais = 30\n", "idle.stale_dais"),
        ("[failures]\ntask_attempts = 0\n", "failures.task_attempts"),
        ("[idle]\nstale_days = \"soon\"\n", "idle.stale_days"),
        ("[idle]\nstale_days = 100\n", "idle.stale_days"),
        ("base = \"trunk\"\n", "trunk"),
        ("[idle\n", "line 1"),
    ] {
        repo.write("planward.toml", settings);
        let text = repo.refused(&["archive"], "invalid_policy");
        assert!(text.contains(named) && text.contains("planward.toml"), "{text}");
    }
}

#[test]
fn conflict_markers_in_a_plan_file_are_an_error_that_says_so() {
    let repo = Repo::with_plan();
    repo.write(
        "docs/plans/login.md",
        "<<<<<<< HEAD\n- [ ] 1.1 Form\n=======\n- [x] 1.1 Form\n>>>>>>> other\n",
    );
    repo.refused(&["task", "done", "1.1"], "conflict_markers");
}

#[test]
fn an_ambiguous_name_is_refused() {
    let repo = Repo::new();
    repo.branch("plan/fix");
    repo.branch("fix");
    let hint = repo.refused(&["archive", "fix", "--branches", "*"], "ambiguous_name");
    assert!(hint.contains("refs/heads/plan/fix"), "{hint}");
}
