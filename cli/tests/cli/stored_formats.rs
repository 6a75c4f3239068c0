//! What version 1 of each stored format holds must open, whole, in every later release.
//!
//! `tests/stored/v1` is a repository as that version left it, with an `archive killed` that died before
//! its audit entry. Never regenerate it: a new format gets a new folder beside it.

use serde_json::{Value, json};

use crate::harness::{Ran, Repo, days_ago};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1");

fn refs_alone() -> Repo {
    let repo = Repo::folder();
    repo.git(&["init", "--quiet", "--template=", "--initial-branch=unborn"]);
    repo.git(&["fetch", "--quiet", &format!("{STORED}/refs.bundle"), "refs/*:refs/*"]);
    repo.git(&["switch", "--quiet", "main"]);
    repo
}

fn with_store() -> Repo {
    let repo = refs_alone();
    Ran::from(repo.program("cp").args(["-R", &format!("{STORED}/store"), ".git/planward"]).output().unwrap())
        .ok();
    repo
}

#[test]
fn records_keep_their_states_tasks_and_counters() {
    let repo = with_store();
    assert_eq!(repo.json(&["status"])["problems"], json!([]));
    let failed = repo.json(&["status", "failed"]);
    assert_eq!([&failed["planState"], &failed["tasks"][0]["status"]], ["failed", "completed"]);
    assert_eq!(failed["failureInfo"]["failureCount"], 3);
    assert_eq!(repo.json(&["status", "pinned"])["pinned"], true);
}

#[test]
fn tags_and_backups_recover_without_their_records() {
    let repo = refs_alone();
    assert_eq!(repo.json(&["recover", "deleted"])["summary"]["totalTasks"], 2);
    assert_eq!(repo.json(&["recover", "archived"])["summary"]["completed"], 1);
    assert_eq!(repo.read("notes.txt"), "unsaved\n");
}

#[test]
fn a_journal_is_finished_and_the_log_reads_whole() {
    let repo = with_store();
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
    assert!(with_store().ok(&["send", "And a test", "--plan", "queued"]).contains("number 2"));
}

#[test]
fn a_remotes_shared_state_keeps_its_pins() {
    let repo = refs_alone();
    repo.git(&["init", "--quiet", "--bare", "--template=", "--initial-branch=main", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.git(&["push", "--quiet", "origin", "main", "plan/pinned", "refs/fixture/state:refs/planward/state"]);
    let report = repo.at(&days_ago(-200)).json(&["cleanup", "--remote"]);
    let pinned = report["items"].as_array().unwrap().iter().find(|item| item["plan"] == "pinned").unwrap();
    assert!(pinned["reason"].as_str().unwrap().contains("Pinned"), "{pinned}");
}
