//! A plan's way from its first task to failure, into an archive and back.

use std::thread;

use serde_json::{Value, json};

use crate::harness::{Repo, corpus, days_ago};

const STATUS_FILE: &str = "docs/plan-outputs/login/status.json";

/// Has keys that planward does not know, and values that a careless rewrite would change.
const STATUS: &str = r#"{
  "planName": "Login",
  "createdAt": "2025-05-01T10:00:00+01:00",
  "budget": { "tokens": 12345678901234567890, "rate": 1.50 },
  "tasks": [
    { "id": "1.1", "description": "Add the form", "status": "pending", "owner": "bo" },
    { "id": "1.2", "description": "Check the fields", "status": "pending" },
    { "id": "2.1", "description": "Store the session", "status": "pending" }
  ]
}
"#;

/// Fails task 1.2 three times, archives the plan, collects garbage and recovers. Returns the status.json.
fn fail_archive_and_recover(status: &str) -> String {
    let repo = Repo::new();
    repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    repo.commit(STATUS_FILE, status, "Plan the login");
    let tip = repo.commit("form.js", "form\n", "task 1.1: add the form");
    repo.ok(&["task", "done", "1.1"]);
    for code in [0, 0, 3] {
        repo.run(&["task", "fail", "1.2", "--error", "type errors"]).exits(code);
    }
    let failed = repo.json(&["status", "login"]);
    assert_eq!(failed["planState"], "failed");
    assert_eq!(failed["failureInfo"]["failedTaskId"], "1.2");
    assert_eq!(failed["failureInfo"]["failureCount"], 3);

    repo.write("form.js", "form, edited\n");
    repo.write("notes/untracked.txt", "not yet added\n");
    repo.ok(&["abandon", "--archive", "--reason", "requirements changed"]);
    assert_eq!(repo.rev("refs/heads/plan/login"), None);
    assert_eq!(repo.git(&["status", "--porcelain", "--branch"]), "## main");
    let archived = repo.json(&["status", "login"]);
    assert_eq!(archived["planState"], "archived");
    assert_eq!(archived["gitArchiveTag"], "archive/abandoned-login");
    assert_eq!(archived["abandonment"]["reason"], "requirements changed");

    repo.git(&["branch", "by-hand", "archive/abandoned-login"]);
    assert_eq!(repo.rev("by-hand").unwrap(), tip);
    repo.git(&["branch", "-D", "by-hand"]);
    repo.git(&["reflog", "expire", "--expire=now", "--all"]);
    repo.git(&["gc", "--quiet", "--prune=now"]);

    repo.ok(&["recover", "login"]);
    assert_eq!(repo.rev("refs/heads/plan/login").unwrap(), tip);
    assert_eq!(repo.read("form.js"), "form, edited\n");
    assert_eq!(repo.read("notes/untracked.txt"), "not yet added\n");
    let recovered = repo.json(&["status", "login"]);
    assert_eq!(recovered["planState"], "active");
    let ids = |plan: &Value| {
        plan["tasks"].as_array().unwrap().iter().map(|task| task["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ids(&recovered), ids(&failed));
    assert_eq!(recovered["summary"]["completed"], failed["summary"]["completed"]);
    repo.read(STATUS_FILE)
}

#[test]
fn a_failed_plan_is_archived_and_comes_back_whole() {
    let after = fail_archive_and_recover(STATUS);
    for kept in [
        r#""2025-05-01T10:00:00+01:00""#,
        r#"{ "tokens": 12345678901234567890, "rate": 1.50 }"#,
        r#""owner": "bo""#,
    ] {
        assert!(after.contains(kept), "{kept} is not in:\n{after}");
    }
    let after: Value = serde_json::from_str(&after).unwrap();
    assert_eq!((&after["planState"], &after["tasks"][0]["status"]), (&json!("active"), &json!("completed")));
}

#[test]
#[ignore = "needs PLANWARD_CORPUS"]
fn a_status_file_of_the_corpus_is_archived_and_comes_back_whole() {
    let corpus = corpus();
    let text =
        std::fs::read_to_string(corpus.join("plans/plan-status/implement-test-command.status.json")).unwrap();
    let [before, after]: [Value; 2] =
        [&text, &fail_archive_and_recover(&text)].map(|text| serde_json::from_str(text).unwrap());
    for (key, value) in before.as_object().unwrap() {
        if !["tasks", "summary", "lastUpdatedAt"].contains(&key.as_str()) {
            assert_eq!(&after[key], value, "{key}");
        }
    }
    assert_eq!(after["tasks"].as_array().unwrap()[2..], before["tasks"].as_array().unwrap()[2..]);
}

#[test]
#[ignore = "needs PLANWARD_CORPUS"]
fn inspect_gives_the_counts_of_the_corpus_without_a_repository() {
    let plans = corpus().join("plans");
    let manifest = std::fs::read_to_string(plans.join("MANIFEST.tsv")).unwrap();
    let rows = manifest.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> =
        rows.filter(|row| row[0].starts_with("plan-status/") && row[5].parse::<u32>().is_ok()).collect();
    assert!(rows.len() > 20);
    let folder = Repo::folder();
    for row in rows {
        let report = folder.json(&["inspect", plans.join(row[0]).to_str().unwrap()]);
        let tasks = report["plans"][0]["tasks"].as_array().unwrap();
        let done = tasks.iter().filter(|task| task["status"] == "completed").count();
        assert_eq!([tasks.len().to_string(), done.to_string()], row[5..7], "{}", row[0]);
    }
}

#[test]
fn twenty_commands_at_once_record_twenty_completions() {
    let repo = Repo::new();
    repo.git(&["switch", "--quiet", "--create", "plan/login"]);
    let ids: Vec<String> = (1..=20).map(|number| format!("1.{number}")).collect();
    let tasks: Vec<Value> = ids.iter().map(|id| json!({ "id": id, "status": "pending" })).collect();
    repo.commit(STATUS_FILE, &format!("{:#}\n", json!({ "tasks": tasks })), "Plan the login");
    thread::scope(|scope| {
        for id in &ids {
            scope.spawn(|| repo.ok(&["task", "done", id]));
        }
    });
    let plan = repo.json(&["status", "login"]);
    assert_eq!((&plan["summary"]["completed"], &plan["planState"]), (&json!(20), &json!("completed")));
    assert_eq!(repo.ok(&["log", "--json"]).matches(r#""event":"task_completed""#).count(), 20);
    assert_eq!(repo.read(STATUS_FILE).matches(r#""status": "completed""#).count(), 20);
}

#[test]
fn the_command_that_reaches_a_limit_exits_3_and_its_advice_works() {
    let repo = Repo::with_plan();
    let fail = || repo.run(&["task", "fail", "1.1", "--error", "type errors"]);
    fail().ok();
    fail().ok();
    let advice = fail().exits(3).stdout;
    let skip = advice
        .lines()
        .find(|line| line.contains("planward skip"))
        .unwrap()
        .trim()
        .split("  ")
        .next()
        .unwrap();
    crate::harness::run(repo.program("sh").args(["-c", skip]), b"").ok();
    let plan = repo.json(&["status", "login"]);
    assert_eq!((&plan["planState"], &plan["tasks"][0]["status"]), (&json!("active"), &json!("skipped")));
}

#[test]
fn a_check_fails_the_plan_after_three_repairs_and_skipping_waives_it() {
    let repo = Repo::with_plan();
    for code in [0, 0, 0, 3] {
        repo.run_with_input(&["phase", "fail", "1", "--error", "-"], b"2 tests failed \xff\n").exits(code);
    }
    let failure = &repo.json(&["status", "login"])["failureInfo"];
    assert_eq!(failure["failureType"], "verification");
    assert!(failure["lastError"].as_str().unwrap().starts_with("2 tests failed"));
    repo.ok(&["skip", "phase", "1", "--reason", "flaky"]);
    assert_eq!(repo.json(&["status", "login"])["planState"], "active");
}

#[test]
fn an_event_with_an_id_counts_once() {
    let repo = Repo::with_plan();
    for _ in 0..3 {
        repo.ok(&["task", "fail", "1.1", "--error", "boom", "--event-id", "job-7"]);
    }
    assert_eq!(repo.json(&["status", "login"])["tasks"][0]["failureCount"], 1);
    repo.env("PLANWARD_ATTEMPT", "2").refused(&["task", "done", "1.1"], "outdated_attempt");
}

#[test]
fn the_plan_comes_from_the_option_then_the_environment_then_the_branch() {
    let repo = Repo::with_plan();
    repo.branch("plan/search");
    repo.branch("plan/export");
    repo.git(&["switch", "--quiet", "plan/login"]);
    let with_variable = repo.env("PLANWARD_PLAN", "search");
    assert_eq!(repo.env("PLANWARD_PLAN", "").json(&["pin"])["name"], "login");
    assert_eq!(with_variable.json(&["pin"])["name"], "search");
    assert_eq!(with_variable.json(&["--plan", "export", "pin"])["name"], "export");
    assert_eq!(with_variable.json(&["unpin", "login"])["name"], "login");
    let elsewhere = repo.cd("../home");
    assert_eq!(elsewhere.json(&["pin", "-C", "../repo/docs"])["name"], "login");
}

#[test]
fn a_kept_plan_resumes_and_a_stale_one_too() {
    let repo = Repo::with_plan();
    assert_eq!(repo.json(&["abandon", "--keep"])["planState"], "abandoned");
    assert_eq!(repo.json(&["resume"])["planState"], "active");
    repo.at(&days_ago(60)).branch("plan/old");
    assert_eq!(repo.json(&["status", "old"])["planState"], "stale");
    repo.ok(&["resume", "old"]);
    assert_eq!(repo.json(&["status", "old"])["idleDays"], 0);
}

#[test]
fn the_log_names_the_actor_and_holds_no_secret() {
    let repo = Repo::with_plan();
    let token = format!("ghp_{}", "a1B2".repeat(9));
    repo.env("PLANWARD_ACTOR", "").env("USER", "bo").ok(&[
        "task",
        "fail",
        "1.1",
        "--error",
        &format!("bad token {token}"),
    ]);
    let log = repo.ok(&["log", "login", "--json"]);
    let last: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!([&last["actor"], &last["event"], &last["time"]], ["bo", "task_failed", crate::harness::NOW]);
    assert!(repo.files().values().all(|contents| !String::from_utf8_lossy(contents).contains(&token)));
}

#[test]
fn reading_and_dry_runs_write_nothing() {
    let repo = Repo::with_plan();
    repo.at(&days_ago(70)).branch("plan/old");
    repo.ok(&["archive", "old"]);
    repo.git(&["switch", "--quiet", "plan/login"]);
    repo.write("scratch.txt", "uncommitted\n");
    let before = repo.files();
    let reads: [&[&str]; 6] =
        [&["status"], &["status", "login"], &["log"], &["config"], &["add"], &["recover", "--list"]];
    for args in reads {
        repo.ok(args);
    }
    let writes: [&[&str]; 4] = [&["task", "done", "1.1"], &["abandon"], &["pin"], &["recover", "old"]];
    for args in writes {
        let report = repo.at("9000-01-01").json(&[args, &["--dry-run"]].concat());
        assert!(!report["program"][0]["steps"].as_array().unwrap().is_empty());
    }
    repo.assert_unchanged(&before);
}
