//! `planward watch`.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::harness::{Ran, Repo};

const FAILURE: &str =
    "{\"tool\": \"shell\", \"input\": \"npm test\", \"output\": \"Error: no disk\", \"failed\": true}\n";

fn edits() -> String {
    format!("{}\n", json!({"tool": "edit", "file": "a.py"})).repeat(3)
}

#[test]
fn the_first_alarm_ends_it_while_the_agent_is_still_writing() {
    let folder = Repo::folder();
    let mut watch = folder.command(&["watch", "--json"]);
    let mut watch = watch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut open_pipe = watch.stdin.take().unwrap();
    open_pipe.write_all(FAILURE.repeat(5).as_bytes()).unwrap();

    let report = Ran::from(watch.wait_with_output().unwrap()).exits(3).json();
    assert_eq!([&report["stuck"], &report["step"], &report["steps"]], [&json!(true), &json!(3), &json!(3)]);
    assert_eq!(report["signals"][0]["kind"], "identicalFailures");
}

#[test]
fn a_person_is_told_the_step_and_the_reason() {
    let ran = Repo::folder().run_with_input(&["watch"], edits() + &FAILURE.repeat(3)).exits(3);
    insta::assert_snapshot!(ran.text(), @r"
    Stuck at step 6: `npm test` failed 3 times in a row: Error: no disk
      Noted at step 3: 3 edits in a row of a.py
      Noted at step 6: 3 similar errors: Error: no disk
    ");
}

#[test]
fn a_rate_limit_is_reported_and_is_no_alarm() {
    let event = json!({"type": "rate_limit_event", "rate_limit_info": {"status": "rejected", "resetsAt": 1_772_341_200}});
    insta::assert_snapshot!(Repo::folder().run_with_input(&["watch"], event.to_string()).ok().text(), @r"
    Not stuck after 0 steps.
    Rate limited until 2026-03-01T05:00:00Z: usage limit reached
    ");
}

#[test]
fn strict_mode_comes_from_the_flag_or_the_policy() {
    let repo = Repo::new();
    repo.run_with_input(&["watch"], edits()).ok();
    repo.run_with_input(&["watch", "--strict"], edits()).exits(3);
    repo.write("planward.toml", "[watch]\nstrict = true\n");
    repo.run_with_input(&["watch"], edits()).exits(3);
    repo.write("planward.toml", "[watch]\nstrcit = true\n");
    assert!(repo.refused(&["watch"], "invalid_policy").contains("watch.strcit"));
}

#[test]
fn output_of_another_format_is_not_skipped_in_silence() {
    let ran = Repo::folder().run_with_input(&["watch", "--format", "codex"], FAILURE.repeat(3)).ok();
    assert_eq!(ran.stderr, "warning: skipped 3 lines not in the codex format\n");

    let indented = format!("{:#}", json!([{"tool": "shell", "input": "make"}]));
    assert!(Repo::folder().run_with_input(&["watch"], indented).ok().stderr.contains("one event a line"));
}

#[test]
fn no_output_and_binary_output_are_not_stuck() {
    for input in [Vec::new(), (0..=255).cycle().take(100_000).collect()] {
        assert_eq!(Repo::folder().run_with_input(&["watch", "--json"], input).ok().json()["stuck"], false);
    }
}
