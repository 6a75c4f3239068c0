//! Files that must never pass for an empty or a finished plan.

use super::*;

#[track_caller]
fn refused(text: &str, code: ErrorCode, message: &str) {
    let error = read(&source(text)).unwrap_err();
    assert_eq!((error.code, error.message.as_str()), (code, message));
}

#[test]
fn a_file_without_tasks() {
    for text in
        ["", "# Plan\n\n- Export\n", "```\n- [ ] A\n```\n", "{}", r#"{"tasks": []}"#, r#"{"stories": null}"#]
    {
        refused(text, ErrorCode::NoTasks, "file has no tasks");
    }
}

#[test]
fn conflict_markers_in_any_kind() {
    for (_, text) in SAMPLES {
        let (first, rest) = text.split_once('\n').unwrap();
        let conflicted = format!("{first}\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n{rest}");
        refused(&conflicted, ErrorCode::ConflictMarkers, "file, line 2: a merge conflict marker");
    }
}

#[test]
fn conflict_markers_in_an_example_are_no_conflict() {
    assert_eq!(ids("- [ ] Detect these\n```\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n```\n"), ["1"]);
}

#[test]
fn a_cycle() {
    let text = "- [ ] 1.1 A (depends: 1.2)\n- [ ] 1.2 B (depends: 1.3)\n- [ ] 1.3 C (depends: 1.2)\n";
    refused(text, ErrorCode::DependencyCycle, "file, line 3: a dependency cycle: 1.2 → 1.3 → 1.2");
    let text = r#"{"tasks": [{"id": 1, "dependencies": [1]}]}"#;
    refused(text, ErrorCode::DependencyCycle, "file, line 1: a dependency cycle: 1 → 1");
}

#[test]
fn a_long_cycle_is_cut_short() {
    let text: String =
        (0..20_000).map(|at| format!("- [ ] T{at} (depends: T{})\n", (at + 1) % 20_000)).collect();
    let message = "file, line 20000: a dependency cycle: T0 → T1 → T2 → T3 → T4 → … → T19999 → T0";
    refused(&text, ErrorCode::DependencyCycle, message);
}

#[test]
fn damaged_json() {
    let code = ErrorCode::InvalidPlanFile;
    for (rest, cause) in [
        ("[", "it is cut short"),
        ("[],}", "a comma before a closing bracket"),
        ("// none", "a comment"),
        ("NaN}", r#"expected value, at "NaN}""#),
    ] {
        refused(&format!("{{\n\"tasks\": {rest}"), code, &format!("file, line 2: not valid JSON: {cause}"));
    }
    refused("{\"planName\": \"a\",\n\"tasks\": 3}", code, "file, line 2: the tasks are not a list");
    refused("{\"stories\": [{},\n\"Export\"]}", code, "file, line 2: a task is not an object");
}

#[test]
fn past_a_limit() {
    let code = ErrorCode::LimitExceeded;
    refused(
        &" ".repeat(MAX_BYTES as usize + 1),
        code,
        "file is larger than 32 MiB, the limit for a plan file",
    );
    refused(&"\n".repeat(1_000_001), code, "file, line 1000001: over the limit of 1000000 lines");
    refused(&"- [ ]\n".repeat(100_001), code, "file, line 100001: over the limit of 100000 tasks");
    let stories = format!("{{\"stories\": [{}{{}}]}}", "{},\n".repeat(100_000));
    refused(&stories, code, "file, line 100001: over the limit of 100000 tasks");
    let nested: String = (0..33).map(|depth| format!("{}- [ ] A\n", " ".repeat(depth))).collect();
    refused(&nested, code, "file, line 33: over the limit of 32 levels of subtasks");
    let dense: String = (1..=1001).map(|at| format!("- [ ] T{at} (depends: T1-T1000)\n")).collect();
    refused(&dense, code, "file, line 1001: over the limit of 1000000 dependencies");
}

#[test]
fn deep_json_does_not_overflow_the_stack() {
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    assert_eq!(ids(&format!(r#"{{"stories": [{{"notes": {deep}}}]}}"#)), ["1"]);
}
