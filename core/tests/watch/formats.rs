//! Each format's steps.

use planward_core::SignalKind::*;
use planward_core::{Policy, StreamFormat};
use serde_json::json;

use crate::{claude_call, claude_failure, codex_command, kinds, lines, read, shell, watch, watch_with};

#[test]
fn every_format_is_detected_and_alarms_alike() {
    let outputs = [
        (StreamFormat::Claude, lines((0..3).flat_map(|id| claude_failure(id, "Error: no disk")))),
        (StreamFormat::Codex, lines((0..3).map(|_| codex_command("npm test", "Error: no disk", 1)))),
        (StreamFormat::Steps, lines((0..3).map(|_| shell("npm test", "Error: no disk", true)))),
        (StreamFormat::Text, "Error: no disk\n".repeat(3)),
    ];
    for (format, output) in outputs {
        let report = watch(&output);
        assert_eq!((report.format, report.step), (format, Some(3)));
        assert_eq!(report.last_error.as_deref(), Some("Error: no disk"));
        assert_eq!(report, read(&Policy::default(), format, &output));
    }
}

#[test]
fn a_field_that_says_there_is_no_error_is_no_error() {
    let events =
        (0..5).flat_map(|id| claude_call(id, "Read", json!({"file_path": id.to_string()}), "", false));
    let output = lines(events);
    assert!(output.contains(r#""is_error":false"#));
    let strict = Policy::from_toml("watch.strict = true").unwrap();
    for format in [StreamFormat::Claude, StreamFormat::Text] {
        let report = read(&strict, format, &output);
        assert_eq!((report.signals, report.last_error), (vec![], None));
    }
}

#[test]
fn results_of_parallel_calls_find_their_calls() {
    let [first, first_result] = claude_call(0, "Bash", json!({"command": "ls"}), "src", false);
    let [second, second_result] = claude_failure(1, "boom");
    let earlier = [first, second, first_result, second_result];
    assert_eq!(
        watch(lines(earlier.into_iter().chain((2..4).flat_map(|id| claude_failure(id, "boom"))))).step,
        Some(4)
    );
}

#[test]
fn a_person_may_ask_for_the_same_failing_call_again() {
    let prompt = json!({"type": "user", "message": {"role": "user", "content": "I fixed it, try again"}});
    let turns = (0..5).flat_map(|id| [prompt.clone()].into_iter().chain(claude_failure(id, "boom")));
    let report = watch(lines(turns));
    assert_eq!((report.stuck, report.steps), (false, 5));
}

#[test]
fn a_list_of_events_reads_like_a_stream() {
    let events: Vec<_> = (0..3).flat_map(|id| claude_failure(id, "boom")).collect();
    assert_eq!(watch(json!(events).to_string()), watch(lines(events)));
}

#[test]
fn a_banner_before_the_first_event_is_no_step_and_stays_in_the_tail() {
    let report =
        watch(format!("warning: old node\n\n{}", lines((0..3).flat_map(|id| claude_failure(id, "boom")))));
    assert_eq!((report.format, report.step), (StreamFormat::Claude, Some(3)));
    assert_eq!(report.tail, "warning: old node");
}

#[test]
fn unknown_events_and_fields_of_other_types_are_passed_over() {
    let odd =
        [json!({"type": "new_event"}), json!({"type": "assistant", "message": 7}), json!({"type": "user"})];
    let output = lines(claude_failure(0, "boom").into_iter().chain(odd)) + "{\"type\": \"assist";
    let report = watch(output);
    assert_eq!((report.steps, report.unread_lines), (1, 1));
}

#[test]
fn half_a_surrogate_pair_costs_one_character() {
    let output = lines(claude_failure(0, "cut here: HALF")).replace("HALF", "\\ud83d");
    assert_eq!(watch(output).last_error.unwrap().trim_end_matches('\u{fffd}'), "cut here: ");
}

#[test]
fn codex_file_changes_are_edits() {
    let change = json!({"type": "item.completed", "item": {
        "type": "file_change", "changes": [{"path": "a.rs", "kind": "update"}], "status": "completed",
    }});
    let report = watch(lines(vec![change; 20]));
    assert_eq!((report.stuck, kinds(&report)), (false, vec![RepeatedEdits]));
}

#[test]
fn an_agent_that_counts_its_attempts_is_a_signal() {
    let says =
        json!({"type": "assistant", "message": {"content": [{"type": "text", "text": "Attempt 3 of 5"}]}});
    assert!(watch_with("strict = true", lines([says])).stuck);
    assert_eq!(watch_with("strict = true", "attempt 2\nthinking\nattempt 3\n").step, Some(3));
}

#[test]
fn in_plain_text_the_same_error_three_times_raises_the_alarm_at_its_line() {
    let report = watch("\u{1b}[31merror\u{1b}[0m: linker not found\nLet me try again.\n".repeat(3));
    assert_eq!(report.step, Some(5));
    assert_eq!(report.reason.unwrap(), "the same error came 3 times in a row: error: linker not found");
}

#[test]
fn one_build_with_the_same_error_in_many_places_is_not_stuck() {
    let build: String =
        (0..20).map(|line| format!("error[E0308]: mismatched types\n  --> a.rs:{line}:5\n")).collect();
    assert!(!watch(build).stuck);
}
