//! The limits on attempts, repairs and time, the breaker, and rate limits.

use super::*;

#[test]
fn a_task_gets_three_attempts_and_its_leftovers_are_saved() {
    let repo = with_agent(r#"echo "try $n" > half.txt; echo "TypeError: try $n" >&2; exit 1"#);
    let plan = run(&repo, &[], 3);
    assert_eq!(calls(&repo), ["work 1.1"; 3]);
    assert_eq!(plan["planState"], "failed");
    assert_has(&prompt(&repo, 3), &["attempt 3 of 3", "TypeError: try 2"]);
    assert_eq!(saved(&repo, "half.txt"), "try 3");
    assert_eq!(repo.git(&["status", "--short"]), "");

    run(&repo, &[], 3);
    assert_eq!(calls(&repo).len(), 3);
}

#[test]
fn a_phase_gets_three_repairs() {
    let repo = with_agent(WORK);
    let check = "echo checked >> ../checks; echo FIRST; seq 3000; echo LAST >&2; false";
    let plan = run(&repo, &["--check-phase", check], 3);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2", "repair", "repair", "repair"]);
    assert_eq!(repo.read("../checks").lines().count(), 4);
    assert_eq!(plan["failureInfo"]["failureType"], "verification");
    assert_eq!(plan["run"]["recovery"][0]["repairs"], 3);
    assert_has(&prompt(&repo, 3), &[check, "phase 1", "FIRST\n1\n", "3000\nLAST"]);
    assert_has(plan["failureInfo"]["lastError"].as_str().unwrap(), &["FIRST\n1\n", "\n…\n", "3000\nLAST"]);
}

#[test]
fn a_repair_that_works_is_committed_and_reported() {
    let repo = with_agent(WORK);
    let output = repo.ok(&["run", "--agent", "agent", "--check-phase", "test -f done-.txt"]);
    assert_has(&output, &["Recovery:", "recovered", "1 failure, 1 repair"]);
    assert_has(&repo.git(&["log", "--format=%s", "--", "done-.txt"]), &["Repair phase 1"]);
}

#[test]
fn five_failures_across_tasks_open_the_breaker_and_each_new_run_probes_it_once() {
    let script = format!("[ -f ../fixed ] || {{ echo 'Error: connect ECONNREFUSED' >&2; exit 1; }}; {WORK}");
    let repo = with_plan("- [ ] 1.1 One\n- [ ] 1.2 Two\n- [ ] 1.3 Three\n- [ ] 1.4 Four\n", &script);
    let notes = "# State\r\n\r\nMy notes";
    repo.write(".planning/STATE.md", notes);
    let go_on = ["--on-stuck", "continue"];
    assert_eq!(run(&repo, &go_on, 3)["breaker"]["open"], true);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.1", "work 1.2", "work 1.2"]);

    assert_eq!(run(&repo, &go_on, 3)["breaker"]["open"], true);
    assert_eq!(calls(&repo).len(), 6);
    let state = repo.read(".planning/STATE.md");
    assert!(state.starts_with(notes) && state.matches("Pattern:").count() == 1, "{state}");
    assert_has(&state, &["6 attempts", "ECONNREFUSED", "Suspected cause"]);

    repo.write("../fixed", "");
    let plan = run(&repo, &go_on, 3);
    assert_eq!(calls(&repo)[6..], ["work 1.3", "work 1.4"]);
    assert!(plan["breaker"].is_null() && plan["planState"] == "failed");
}

#[test]
fn at_a_terminal_the_limits_prompt_and_the_breaker_does_so_in_yellow() {
    let repo = with_agent("exit 1");
    let mut terminal = repo.terminal(&["run", "--agent", "agent"]);
    terminal.expect("Your choice [R/S/B/P/A]").answer("what?").expect("Your choice").answer("s");
    terminal.expect("Your choice [R/S/A]").answer("A").finish().exits(4);
    assert_has(&terminal.raw_screen(), &["\u{1b}[33mPaused: 5 attempts"]);
    assert_eq!(repo.json(&["status", "login"])["planState"], "active");
}

#[test]
fn a_command_from_elsewhere_wakes_a_run_that_waits_at_its_prompt() {
    let repo = with_agent("exit 1");
    let mut terminal = repo.terminal(&["run", "--agent", "agent"]);
    terminal.expect("Your choice [R/S/B/P/A]");
    let id = repo.json(&["status", "login"])["id"].clone();
    let wake = format!(".git/planward/plans/{}/wake", id.as_str().unwrap());
    assert!(!repo.exists(&wake));
    repo.ok(&["skip", "1.1"]);
    assert!(repo.exists(&wake));
    terminal.expect("Your choice [R/S/A]").answer("A").finish().exits(4);
}

#[test]
fn a_crash_is_a_failed_attempt() {
    let repo = with_agent(&once("kill -KILL $$"));
    run(&repo, &[], 0);
    assert_has(&prompt(&repo, 2), &["attempt 2 of 3", "SIGKILL"]);
}

#[test]
fn a_hang_ends_the_whole_tree_and_saves_its_work() {
    let repo = with_agent(&once(HANG));
    set(&repo, "[run]\nsilence_seconds = 3\n");
    run(&repo, &[], 0);
    assert!(is_gone(&repo));
    assert_has(&prompt(&repo, 2), &["3 seconds of silence"]);
    assert_eq!(saved(&repo, "half.txt"), "half");
}

#[test]
fn an_agent_that_keeps_talking_still_runs_out_of_time() {
    let repo = with_agent(&once("while :; do echo thinking; sleep 0.2; done"));
    set(&repo, "[run]\nsilence_seconds = 3\nattempt_seconds = 4\n");
    run(&repo, &[], 0);
    assert_has(&prompt(&repo, 2), &["after running for 4 seconds"]);
}

fn rate_limit(seconds: u32) -> String {
    format!(
        r#"echo '{{"type":"system","subtype":"init","session_id":"s"}}'
        echo '{{"type":"rate_limit_event","rate_limit_info":{{"status":"rejected","resetsAt":'$(($(date +%s) + {seconds}))'}}}}'
        echo '{{"type":"result","subtype":"success","is_error":true,"api_error_status":429,"result":"Limit"}}'"#
    )
}

#[test]
fn a_rate_limit_is_waited_out_and_is_no_failure() {
    let repo = with_agent(&once(&rate_limit(3)));
    set(&repo, "[failures]\ntask_attempts = 1\n");
    let output = repo.ok(&["run", "--agent", "agent"]);
    assert_has(&output, &["rate limit is reached. Waiting until", "None was needed"]);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
}

#[test]
fn a_rate_limit_does_not_use_up_the_breakers_probe() {
    let repo = with_agent(&once(&rate_limit(1)));
    for task in ["1.1", "1.1", "1.2"] {
        repo.ok(&["task", "fail", task, "--error", "no"]);
    }
    set(&repo, "[failures]\nbreaker_failures = 4\n");
    repo.run(&["task", "fail", "1.2", "--error", "no"]).exits(3);
    assert_eq!(repo.json(&["status", "login"])["breaker"]["open"], true);

    assert!(run(&repo, &[], 0)["breaker"].is_null());
    assert_eq!(calls(&repo), ["work 1.1", "work 1.1", "work 1.2"]);
}

#[test]
fn a_rate_limit_past_six_hours_stops_the_run_with_the_time() {
    let repo = with_agent(&rate_limit(7 * 3600));
    let plan = run(&repo, &[], 3);
    assert_has(plan["run"]["reason"].as_str().unwrap(), &["until 20"]);
    assert_eq!(plan["tasks"][0]["status"], "pending");
}

#[test]
fn an_api_error_with_status_0_fails_and_a_limit_in_tool_output_is_no_wait() {
    let repo = with_agent(&once(
        r#"echo '{"type":"system","subtype":"init","session_id":"s"}'
        echo '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"usage limit reached"}]}}'
        echo '{"type":"result","subtype":"success","is_error":true,"api_error_status":400,"result":"Prompt is too long"}'"#,
    ));
    assert_eq!(run(&repo, &[], 0)["run"]["waitedSeconds"], 0);
    assert_has(&prompt(&repo, 2), &["attempt 2 of 3", "Prompt is too long"]);
}

const DENIED: &str = r#"echo '{"type":"result","subtype":"success","is_error":false,"session_id":"s","permission_denials":[{"tool_name":"Write","tool_input":{"file_path":"a"}}]}'"#;

#[test]
fn denied_permissions_stop_the_run_only_if_nothing_changed() {
    let repo = with_agent(&format!("{DENIED}\n[ $n != 1 ] || {WORK}"));
    let plan = run(&repo, &[], 3);
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
    assert_has(plan["run"]["reason"].as_str().unwrap(), &["--permission-mode acceptEdits"]);
}

#[test]
fn an_agent_that_commits_and_leaves_a_clean_tree_has_made_progress() {
    let commit = "git add done-* && git commit --quiet --message \"task $PLANWARD_TASK: Work\"";
    let repo = with_agent(&format!("{DENIED}\n{WORK}; {commit}"));
    assert_eq!(run(&repo, &[], 0)["planState"], "completed");
    assert_eq!(calls(&repo), ["work 1.1", "work 1.2"]);
}

#[test]
fn a_thrashing_agent_hands_over_to_a_fresh_one_that_can_restore_its_work() {
    let step = r#"echo '{"tool":"shell","input":"npm test","output":"Error: no form","failed":true}'"#;
    let repo = with_agent(&once(&format!("echo half > half.txt; {step}; {step}; {step}; sleep 600")));
    run(&repo, &[], 0);
    assert_eq!(calls(&repo), ["work 1.1", "fresh 1.1", "work 1.2"]);
    let handoff = prompt(&repo, 2);
    assert_has(&handoff, &["npm test", "Error: no form"]);
    assert!(!repo.exists("half.txt"));
    let restore = handoff.rsplit_once("restores it: git ").unwrap().1;
    repo.git(&restore.split_whitespace().collect::<Vec<_>>());
    assert_eq!(repo.read("half.txt"), "half\n");
}
