//! What version 1 of each stored format holds must open, whole, in every later release.
//!
//! `tests/stored/v1` is a repository as that version left it, with an `archive killed` that died before
//! its audit entry. `killed-run` is another, whose run died at its second task, and `journals.jsonl` has
//! every kind of step. Never regenerate it: a new format gets a new folder beside it.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Ran, Repo, days_ago};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1");
const KILLED_RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1/killed-run");

fn refs_alone(stored: &str) -> Repo {
    let repo = Repo::folder();
    repo.git(&["init", "--quiet", "--template=", "--initial-branch=unborn"]);
    repo.git(&["fetch", "--quiet", &format!("{stored}/refs.bundle"), "refs/*:refs/*"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo
}

fn with_store(stored: &str) -> Repo {
    let repo = refs_alone(stored);
    Ran::from(repo.program("cp").args(["-R", &format!("{stored}/store"), ".git/planward"]).output().unwrap())
        .ok();
    repo
}

#[test]
fn records_keep_their_states_tasks_and_counters() {
    let repo = with_store(STORED);
    assert_eq!(repo.json(&["status"])["problems"], json!([]));
    let failed = repo.json(&["status", "failed"]);
    assert_eq!([&failed["planState"], &failed["tasks"][0]["status"]], ["failed", "completed"]);
    assert_eq!(failed["failureInfo"]["failureCount"], 3);
    assert_eq!(repo.json(&["status", "pinned"])["pinned"], true);
}

#[test]
fn tags_and_backups_recover_without_their_records() {
    let repo = refs_alone(STORED);
    assert_eq!(repo.json(&["recover", "deleted"])["summary"]["totalTasks"], 2);
    assert_eq!(repo.json(&["recover", "archived"])["summary"]["completed"], 1);
    assert_eq!(repo.read("notes.txt"), "unsaved\n");
}

#[test]
fn a_journal_is_finished_and_the_log_reads_whole() {
    let repo = with_store(STORED);
    assert_eq!(repo.json(&["status"])["pending"]["plans"], json!(["killed"]));
    repo.ok(&["pin", "failed"]);
    let log = repo.run(&["log", "--json"]).ok();
    assert_eq!(log.stderr, "");
    let entries: Vec<Value> = log.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        entries.iter().filter(|entry| entry["plan"] == "killed" && entry["event"] == "archive").count(),
        1
    );
    assert_eq!(entries.iter().filter(|entry| entry["reason"] == "type errors").count(), 3);
}

#[test]
fn a_queue_keeps_its_messages() {
    assert!(with_store(STORED).ok(&["send", "And a test", "--plan", "queued"]).contains("number 2"));
}

#[test]
fn a_remotes_shared_state_keeps_its_pins() {
    let repo = refs_alone(STORED);
    repo.git(&["init", "--quiet", "--bare", "--template=", "--initial-branch=main", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.git(&["push", "--quiet", "origin", "main", "plan/pinned", "refs/fixture/state:refs/planward/state"]);
    let report = repo.at(&days_ago(-200)).json(&["cleanup", "--remote"]);
    let pinned = report["items"].as_array().unwrap().iter().find(|item| item["plan"] == "pinned").unwrap();
    assert!(pinned["reason"].as_str().unwrap().contains("Pinned"), "{pinned}");
}

#[test]
fn every_kind_of_step_is_read_from_a_journal() {
    let (repo, mut kinds) = (refs_alone(STORED), BTreeSet::new());
    for text in fs::read_to_string(format!("{STORED}/journals.jsonl")).unwrap().lines() {
        let journal: Value = text.parse().unwrap();
        repo.write(".git/planward/journal.json", text);
        assert_eq!(repo.json(&["status"])["pending"]["command"], journal["command"]);
        for group in journal["groups"].as_array().unwrap() {
            let read = json!(serde_json::from_value::<planward_core::Group>(group.clone()).unwrap());
            for (index, step) in group["steps"].as_array().unwrap().iter().enumerate() {
                assert!(
                    step.as_object().unwrap().iter().all(|(key, value)| read["steps"][index][key] == *value)
                );
                kinds.insert(step["type"].to_string());
            }
        }
    }
    assert_eq!(kinds.len(), 25);
}

#[test]
fn a_killed_run_goes_on_with_its_agent_its_saved_work_and_its_message() {
    let repo = with_store(KILLED_RUN).on_the_clock();
    repo.git(&["switch", "--quiet", "plan/login"]);
    assert_eq!(repo.json(&["status", "login"])["run"], "interrupted");
    repo.git(&["stash", "apply", "refs/planward/leftovers/login-9d7787f8/task-1.2"]);
    repo.script("../bin/agent", "cat >> ../prompts; echo $PLANWARD_ROLE >> roles.txt");
    repo.ok(&["resume"]);
    assert_eq!(repo.json(&["status", "login"])["planState"], "completed");
    assert_eq!(repo.git(&["show", "HEAD:half.txt"]), "half");
    assert!(repo.read("../prompts").contains("Also add a logout"));
}

#[test]
fn a_sessions_watcher_keeps_its_count() {
    let repo = with_store(KILLED_RUN);
    repo.git(&["switch", "--quiet", "plan/login"]);
    let failure = json!({
        "session_id": "s", "cwd": repo.dir, "hook_event_name": "PostToolUseFailure",
        "tool_name": "Bash", "tool_input": {"command": "make"}, "error": "Exit code 2\nerror: no rule",
    });
    let answer = repo.run_with_input(&["hook"], failure.to_string()).text();
    assert!(answer.contains("failed 3 times"), "{answer}");
}

#[test]
fn the_trash_keeps_an_entry_for_its_thirty_days() {
    let (repo, file) = (with_store(KILLED_RUN), ".git/planward/trash/1747699200-orphan/notes.txt");
    repo.ok(&["cleanup", "--auto", "--confirm"]);
    assert_eq!(repo.read(file), "kept\n");
    repo.at(&days_ago(-20)).ok(&["cleanup", "--auto", "--confirm"]);
    assert!(!repo.exists(file));
}
