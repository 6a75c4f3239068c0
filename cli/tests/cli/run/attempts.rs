//! What is kept of each attempt, and `attempt`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::json;

use super::*;
use crate::harness::days_ago;

/// Shell lines that print what Claude Code prints when it starts a command.
pub fn call(command: &str) -> String {
    let init = json!({"type": "system", "subtype": "init", "session_id": "session-7"});
    let call = json!({"type": "tool_use", "id": "a", "name": "Bash", "input": {"command": command}});
    let usage = json!({"input_tokens": 100, "output_tokens": 1});
    print(&[init, json!({"type": "assistant", "message": {"id": "m1", "content": [call], "usage": usage}})])
}

/// The same for its result, and then for the end of a turn that cost 25 cents.
pub fn finish(output: &str, answer: &str) -> String {
    let result = json!({"type": "tool_result", "tool_use_id": "a", "content": output});
    print(&[
        json!({"type": "user", "message": {"content": [result]}}),
        json!({"type": "assistant", "message": {"id": "m2", "content": [{"type": "text", "text": answer}]}}),
        json!({"type": "result", "subtype": "success", "is_error": false, "result": answer, "total_cost_usd": 0.25,
            "usage": {"input_tokens": 1200, "output_tokens": 34}}),
    ])
}

fn print(events: &[Value]) -> String {
    format!("cat <<'EVENTS'\n{}EVENTS\n", events.iter().map(|event| format!("{event}\n")).collect::<String>())
}

pub fn kept_files(repo: &Repo) -> Vec<PathBuf> {
    let found =
        repo.program("find").args([".git/planward", "-path", "*/attempts/*", "-type", "f"]).output().unwrap();
    String::from_utf8(found.stdout).unwrap().lines().map(|path| repo.dir.join(path)).collect()
}

#[test]
fn an_attempt_has_its_prompt_transcript_check_and_changes_also_when_thrown_away() {
    let repo = with_agent(&format!(
        "{}echo \"try $n\" >> form.js; echo grumble >&2\n{}",
        call("make"),
        finish("built", "All done")
    ));
    run(&repo, &["--check-task", "echo the form is empty; false"], 3);
    assert!(!repo.exists("form.js"));

    let text = repo.ok(&["attempt", "1.1", "2"]);
    assert_has(&text, &["Attempt 2 of 3 at task 1.1: failed", "$0.25", "1,200 in, 34 out", "session-7"]);
    assert_has(
        &text,
        &["Add the form", "> Bash: make\n    built\n  All done\n", "grumble", "the form is empty"],
    );
    assert_has(&repo.ok(&["attempt", "1.1", "2", "--diff"]), &["+++ b/form.js", "\n try 1\n+try 2\n"]);
    assert_has(&repo.ok(&["attempt", "task", "1.1", "--diff"]), &["\n try 2\n+try 3\n"]);
    let raw = repo.ok(&["attempt", "1.1", "1", "--raw"]);
    assert_eq!(raw.lines().map(|line| line.parse::<Value>().is_ok()).collect::<Vec<_>>(), [true; 5]);
    assert_eq!(
        repo.json(&["attempt", "1.1", "3"])["prompt"].as_str().unwrap().trim(),
        prompt(&repo, 3).trim()
    );

    assert_has(&repo.refused(&["attempt", "1.1", "4"], "invalid_input"), &["has had 3 attempts"]);
    assert_has(&repo.refused(&["attempt", "1.2"], "unknown_task"), &["planward report login"]);
    repo.run(&["attempt", "1.1", "last"]).exits(2);
}

#[test]
fn what_is_kept_has_no_secret_and_is_for_the_user_alone() {
    let secret = format!("ghp_{}", "a1B2".repeat(9));
    let script = format!(
        "echo 'key {secret}' | tee -a config.js >&2\n{}{}",
        call(&format!("use {secret}")),
        finish(&secret, &secret)
    );
    let repo = with_agent(&script);
    let check = format!("echo {secret}; test -e ../failed || {{ touch ../failed; false; }}");
    run(&repo, &["--check-task", &check], 0);

    let files = kept_files(&repo);
    assert_eq!(files.len(), 3 * 6, "{files:?}");
    for file in files {
        assert!(!fs::read_to_string(&file).unwrap().contains(&secret), "{file:?}");
        let modes = [&file, file.parent().unwrap()]
            .map(|path| fs::metadata(path).unwrap().permissions().mode() & 0o777);
        assert_eq!(modes, [0o600, 0o700], "{file:?}");
    }
    assert_eq!(repo.git(&["status", "--porcelain"]), "");
}

#[test]
fn a_file_of_secrets_is_not_in_the_diff() {
    let repo = with_agent(&format!("echo nowhere else > .env; {WORK}"));
    run(&repo, &[], 0);
    let diff = repo.ok(&["attempt", "1.1", "--diff"]);
    assert!(diff.contains("done-1.1.txt") && !diff.contains("nowhere else"), "{diff}");
}

#[test]
fn attempts_stay_until_the_last_backup_goes() {
    let repo = with_agent(WORK).at(&days_ago(0));
    run(&repo, &[], 0);
    repo.at(&days_ago(-1)).ok(&["archive", "--retention", "1day"]);
    repo.at(&days_ago(-10)).ok(&["cleanup", "--auto", "--confirm"]);
    assert_has(&repo.ok(&["attempt", "1.1", "--plan", "login", "--diff"]), &["+work"]);
    repo.at(&days_ago(-100)).ok(&["cleanup", "--auto", "--confirm"]);
    assert_eq!(kept_files(&repo), [] as [PathBuf; 0]);
}

#[test]
fn a_killed_run_can_be_read_up_to_the_kill() {
    let repo = with_agent(&once(&format!("{}printf 'half a line'\n{HANG}", call("npm test"))));
    let mut child = start(&repo, &[]);
    until("the unfinished line is kept", || repo.ok(&["attempt", "1.1", "--raw"]).contains("half a line"));
    assert_has(
        &repo.ok(&["status"]),
        &["login:  Task 1.1: Add the form | ", "101 tokens so far | Bash: npm test"],
    );
    assert_eq!(repo.json(&["status", "login"])["progress"]["call"], "Bash: npm test");
    child.kill().unwrap();
    end(child);

    assert_has(
        &repo.ok(&["attempt", "1.1"]),
        &["task 1.1: stopped", "half a line", "> Bash: npm test (no result)"],
    );
    assert_has(
        &repo.ok(&["report"]),
        &["Needs a person:\n  run  The run's process is gone.", "planward resume login"],
    );
    repo.ok(&["resume"]);
    let first = &repo.json(&["report"])["attempts"][0];
    assert_eq!((&first["outcome"], &first["inputTokens"]), (&json!("stopped"), &json!(100)));
    assert_has(&repo.ok(&["attempt", "1.1", "1", "--diff"]), &["+half"]);
}

#[test]
fn of_a_flood_both_ends_are_kept() {
    let flood = format!("echo first; yes {} | head -n 12000; echo last", "x".repeat(1000));
    let repo = with_agent(&format!("{WORK}; if [ $n = 1 ]; then {flood}; fi"));
    run(&repo, &[], 0);
    let raw = repo.ok(&["attempt", "1.1", "--raw"]);
    assert!(raw.starts_with("first\n") && raw.ends_with("\nlast\n") && raw.contains("\n[planward left out "));
    assert!(kept_files(&repo).iter().map(|file| fs::metadata(file).unwrap().len()).sum::<u64>() < 3 << 20);
}

#[test]
fn a_run_goes_on_when_its_attempts_cannot_be_kept() {
    let repo = with_agent(&format!(
        "for plan in .git/planward/plans/*; do rm -rf $plan/attempts; touch $plan/attempts; done; echo said; {WORK}"
    ));
    let ran = repo.run(&["run", "--agent", "agent"]).exits(0);
    assert_has(&ran.stderr, &["The attempt could not be kept"]);
    assert_eq!(repo.json(&["report"])["summary"]["completed"], 2);
}

#[test]
fn a_log_has_a_line_for_each_call_and_a_terminal_has_the_current_one() {
    let wait = "while [ ! -e ../go ]; do sleep 0.05; done";
    let repo = with_agent(&format!(
        "{}if [ $n = 2 ]; then {wait}; fi; {WORK}\n{}",
        call("npm test"),
        finish("ok", "Done")
    ));
    let mut terminal = repo.env("TERM", "xterm").terminal(&["run", "--agent", "agent"]);
    terminal.expect("1/2 Task 1.2: Check the fields | ").expect("$0.25 so far | Bash: npm test");
    repo.write("../go", "");
    terminal.finish().exits(0);

    repo.ok(&["retry", "1.2"]);
    assert_has(
        &repo.ok(&["run", "--agent", "agent"]),
        &["Check the fields\n  Bash: npm test\n  The agent has ended | ", "$0.75 so far"],
    );
}
