//! What raises the alarm, and what only looks as if it should.

use planward_core::SignalKind::*;
use planward_core::{AgentStep, Policy, StreamFormat, Watcher};
use serde_json::{Value, json};

use crate::{kinds, lines, shell, watch, watch_with};

fn edit(file: &str, number: usize) -> Value {
    json!({"tool": "edit", "input": format!("change {number}"), "file": file, "output": "ok", "failed": false})
}

/// Twenty rounds of editing one file and running something.
fn cycles(run: impl Fn(usize) -> Value) -> String {
    lines((0..20).flat_map(|round| [edit("src/app.py", round), run(round)]))
}

#[test]
fn the_third_identical_failing_call_raises_the_alarm() {
    let failure = || shell("npm test", "Error: cannot find module 'left-pad'", true);
    assert!(!watch(lines([failure(), failure()])).stuck);

    let report = watch(lines([shell("ls", "src", false), failure(), failure(), failure(), failure()]));
    assert_eq!((report.stuck, report.step, report.steps), (true, Some(4), 5));
    assert_eq!(
        report.reason.unwrap(),
        "`npm test` failed 3 times in a row: Error: cannot find module 'left-pad'"
    );
}

#[test]
fn identical_failing_calls_raise_the_alarm_whatever_they_print() {
    for outputs in [["", "", ""], ["refused", "reset", "timed out"]] {
        assert_eq!(watch(lines(outputs.map(|output| shell("./deploy", output, true)))).step, Some(3));
    }
}

#[test]
fn an_edit_between_failures_is_another_try() {
    let steps = (0..3).flat_map(|round| [shell("pytest", "1 failed", true), edit("a.py", round)]);
    let report = watch(lines(steps));
    assert_eq!((report.stuck, kinds(&report)), (false, vec![SimilarErrors]));
}

#[test]
fn edit_and_build_cycles_with_changing_results_are_progress() {
    assert!(!watch(cycles(|round| shell("pytest", &format!("{} failed in 0.4s", 30 - round), true))).stuck);
}

#[test]
fn a_check_that_passes_after_every_edit_is_progress() {
    assert!(!watch(cycles(|_| shell("cargo check", "Finished `dev` profile in 0.31s", false))).stuck);
    assert!(!watch(cycles(|_| shell("python smoke.py", "Ran 4\nOK", false))).stuck);
    assert!(!watch(cycles(|_| shell("./verify", "", false))).stuck);
}

#[test]
fn edits_that_never_change_the_result_are_no_progress() {
    let report =
        watch(cycles(|round| shell("pytest", &format!("a.py:{round}: 2 failed in 0.{round}s"), true)));
    assert_eq!((report.step, kinds(&report)), (Some(10), vec![SimilarErrors, NoProgress]));
}

#[test]
fn a_pipe_that_hides_the_exit_status_does_not_hide_the_failure() {
    assert!(watch(cycles(|_| shell("cargo test | tail -1", "3 passed; 1 failed", false))).stuck);
}

#[test]
fn many_edits_of_one_file_are_not_stuck() {
    let report = watch(lines((0..100).map(|number| edit("README.md", number))));
    assert_eq!((report.stuck, kinds(&report)), (false, vec![RepeatedEdits]));
}

#[test]
fn alternating_between_two_calls_is_no_progress() {
    let steps = (0..10).flat_map(|_| [shell("cat a", "one", false), shell("cat b", "two", false)]);
    assert_eq!(watch(lines(steps)).step, Some(8));
}

#[test]
fn polling_a_long_job_is_exempt_until_its_time_is_up() {
    let polls = |count| lines((0..count).map(|_| shell("sleep 300 && gh run view 7", "in progress", false)));
    assert!(!watch(polls(24)).stuck);
    assert_eq!(watch(polls(40)).step, Some(30));
    assert!(!watch_with("polling_minutes = 600", polls(40)).stuck);

    let apart =
        (0..20).flat_map(|_| [shell("sleep 1m", "", false), shell("curl localhost", "refused", true)]);
    assert!(!watch(lines(apart)).stuck);
}

#[test]
fn subagents_are_judged_by_their_own_steps() {
    let by =
        |agent: usize| json!({"tool": "shell", "input": "make", "failed": true, "agent": agent.to_string()});
    assert!(!watch(lines((0..6).map(by))).stuck);
    assert_eq!(watch(lines([1, 2, 1, 2, 1].map(by))).step, Some(5));
}

#[test]
fn strict_mode_alarms_on_each_signal() {
    let errors = lines(
        (1..=3).map(|port| shell(&format!("serve {port}"), &format!("Error: port {port} taken"), true)),
    );
    let edits = lines((0..3).map(|number| edit("a.py", number)));
    let attempts = lines((1..=3).map(|number| shell("./retry", &format!("attempt {number} of 5"), false)));
    for (output, kind) in [(errors, SimilarErrors), (edits, RepeatedEdits), (attempts, NumberedAttempt)] {
        let (lenient, strict) = (watch(&output), watch_with("strict = true", &output));
        assert_eq!((lenient.stuck, kinds(&lenient)), (false, vec![kind]));
        assert_eq!((strict.step, kinds(&strict)), (Some(3), vec![kind]));
    }
}

#[test]
fn thresholds_can_be_moved_or_turned_off() {
    let failures = lines((0..5).map(|_| shell("make", "", true)));
    assert_eq!(watch_with("identical_failures = 5", &failures).step, Some(5));
    assert!(!watch_with("identical_failures = 0", &failures).stuck);
}

#[test]
fn a_report_holds_no_secret_and_its_reason_no_escape_code() {
    let failure = shell("deploy --token=hunter2hunter2", "\u{1b}[2JError: password=hunter2hunter2", true);
    let report = watch(lines([failure.clone(), failure.clone(), failure]));
    assert!(!serde_json::to_string(&report).unwrap().contains("hunter2"));
    assert!(!report.reason.unwrap().contains('\u{1b}'));
}

#[test]
fn a_watcher_can_be_saved_between_any_two_steps() {
    let mut step = AgentStep::new("Bash", "make", "no rule");
    step.failed = Some(true);
    let mut saved = Watcher::new(&Policy::default(), StreamFormat::Auto).to_json();
    let alarms = [0; 3].map(|_| {
        let mut watcher = Watcher::from_json(&saved).unwrap();
        let alarm = watcher.observe(&step).map(|signal| signal.step);
        saved = watcher.to_json();
        alarm
    });
    assert_eq!(alarms, [None, None, Some(3)]);
}
