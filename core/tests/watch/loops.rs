//! Loops that no exit status shows.

use planward_core::{Policy, StreamFormat, Watcher};
use serde_json::{Value, json};

use crate::{claude_call, claude_failure, codex_command, lines, shell, tool, watch, watch_with};

fn alarm(events: impl IntoIterator<Item = Value>) -> (u32, String) {
    let report = watch(lines(events));
    report.step.zip(report.reason).expect("no alarm")
}

#[test]
fn a_failure_behind_a_pipe_is_a_failure() {
    let steps = (0..3).map(|time| shell("go test | tail -1", &format!("FAIL cart 0.{time}s"), false));
    assert_eq!(alarm(steps), (3, "`go test | tail -1` failed 3 times in a row: FAIL cart 0.2s".into()));
    assert!(!watch(lines(vec![shell("grep -r Error src | head", "raise KeyError", false); 3])).stuck);
}

#[test]
fn a_sleep_does_not_excuse_a_failing_test() {
    assert_eq!(alarm(vec![shell("sleep 1 && npm test", "2 failed", true); 3]).0, 3);
}

#[test]
fn edits_that_undo_each_other_are_a_loop_even_when_the_build_passes() {
    let write = |turn: usize| tool("write_file", json!({"path": "a.py", "content": turn % 2}), "ok");
    assert_eq!(
        alarm((0..9).map(write)),
        (6, "6 edits undid each other; the last was an edit of a.py".into())
    );
    assert_eq!(alarm((0..9).flat_map(|turn| [write(turn), shell("make", "", false)])).0, 11);
}

#[test]
fn one_sentence_without_end_is_a_loop() {
    let says =
        |text: &str| json!({"type": "item.completed", "item": {"type": "agent_message", "text": text}});
    let sentence = "I will now read main.rs once more.";
    assert!(alarm(vec![says(sentence); 11]).1.ends_with(sentence));
    assert!(watch(lines([says(&"Wait. Let me think. ".repeat(9))])).stuck);
    assert!(watch(lines([says(&sentence.repeat(11))])).stuck);
    assert!(watch(format!("{sentence}\n").repeat(11)).stuck);
    assert!(!watch_with("no_progress_points = 0", lines(vec![says(sentence); 40])).stuck);
    let working = (0..40).flat_map(|file| [says(sentence), codex_command(&format!("cat {file}"), "", 0)]);
    assert!(!watch(lines(working)).stuck);
}

#[test]
fn codex_logs_its_failed_patches_on_either_pipe() {
    let failure = |expected: &str| {
        format!(
            "2026-03-01T09:30:00Z ERROR codex_core::tools::router: error=apply_patch verification failed: \
             Failed to find expected lines in /app/a.rs:\n    {expected}\n}}\n"
        )
    };
    let start = lines([json!({"type": "turn.started"})]);
    let report = watch(start.clone() + &failure("let a;").repeat(3));
    assert_eq!((report.step, report.unread_lines), (Some(3), 0));

    let mut watcher = Watcher::new(&Policy::default(), StreamFormat::Auto);
    watcher.feed(start.as_bytes());
    for name in "abcdefghij".chars() {
        watcher.feed_errors(failure(&format!("let {name};")).as_bytes());
    }
    assert_eq!(watcher.alarm().unwrap().step, 7);
}

#[test]
fn the_same_refusal_to_varying_input_is_a_loop_flagged_or_not() {
    let names = ["ann", "bo", "cy", "di", "ed", "flo", "gus"];
    let steps =
        names.map(|name| tool("invite", json!({"user": name}), &format!("Forbidden: may not add {name}")));
    assert_eq!(alarm(steps), (7, "7 calls in a row got the same refusal: Forbidden: may not add gus".into()));
    assert_eq!(alarm(names.map(|name| shell(&format!("login {name}"), "Wrong password", true))).0, 7);
    assert!(
        !watch(lines(names.map(|name| tool("invite", json!({"user": name}), &format!("Added {name}")))))
            .stuck
    );
}

#[test]
fn results_that_differ_only_in_an_id_are_the_same() {
    let answer = |id: usize| format!(r#"{{"job_id": {id}, "status": "queued"}}"#);
    assert_eq!(alarm((0..9).map(|id| tool("submit_job", json!({"name": "a"}), &answer(id)))).0, 7);
    assert!(!watch(lines((0..30).map(|id| tool("submit_job", json!({"name": id}), &answer(id))))).stuck);
}

#[test]
fn the_order_of_a_calls_keys_makes_no_difference_however_long_it_is() {
    for text in ["short".into(), "long ".repeat(1000)] {
        let orders = [format!(r#"{{"a": 1, "b": "{text}"}}"#), format!(r#"{{"b": "{text}", "a": 1}}"#)];
        let call = |id: usize| {
            lines(claude_call(id, "send", json!("INPUT"), "no", true)).replace("\"INPUT\"", &orders[id % 2])
        };
        assert_eq!(watch((0..3).map(call).collect::<String>()).step, Some(3));
    }
}

#[test]
fn a_wake_up_does_not_clear_the_count() {
    for wake_up in [
        json!({"type": "user", "message": {"content": "<task-notification>done</task-notification>"}}),
        json!({"type": "user", "message": {"content": [{"type": "text", "text": "Stop hook feedback: go on"}]}}),
        json!({"type": "user", "message": {"content": "Go on"}, "origin": {"kind": "auto-continuation"}}),
    ] {
        let turns = (0..3).flat_map(|id| [wake_up.clone()].into_iter().chain(claude_failure(id, "boom")));
        assert_eq!(alarm(turns).0, 3);
    }
}

#[test]
fn a_saved_codex_session_is_read_in_its_old_and_new_forms() {
    let item = |payload: Value| json!({"timestamp": "2026-03-01T09:30:00Z", "type": "response_item", "payload": payload});
    let old = json!({"output": "no rule", "metadata": {"exit_code": 2, "duration_seconds": 0.1}}).to_string();
    let new = "Chunk ID: 5c1a\nWall time: 0.1 seconds\nProcess exited with code 2\nOutput:\nno rule";
    for (name, arguments, output) in [
        ("shell", json!({"command": ["make", "all"]}), json!(old)),
        ("exec_command", json!({"cmd": "make all"}), json!(new)),
        (
            "shell_command",
            json!({"command": "make all"}),
            json!([{"text": "Exit code: 2\nOutput:\nno rule"}]),
        ),
    ] {
        let call = json!({"type": "function_call", "name": name, "arguments": arguments.to_string(), "call_id": "c"});
        let step =
            [item(call), item(json!({"type": "function_call_output", "call_id": "c", "output": output}))];
        let report = watch(lines(step.clone()).repeat(3));
        assert_eq!(report.format, StreamFormat::Codex);
        assert_eq!(report.reason.unwrap(), "`make all` failed 3 times in a row: no rule");

        let prompt = item(json!({"type": "message", "role": "user", "content": [{"text": "Again"}]}));
        assert!(!watch(lines(step.into_iter().chain([prompt])).repeat(9)).stuck);
    }
}
