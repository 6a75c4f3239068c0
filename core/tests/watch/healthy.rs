//! Work that only looks like a loop.

use planward_core::{Policy, StreamFormat, Watcher};
use serde_json::{Value, json};

use crate::{claude_call, codex_command, lines, shell, tool, watch, watch_with};

/// Calls that the model made in one message, each answered before the next is printed.
fn batch(
    number: usize,
    calls: impl Iterator<Item = (&'static str, Value, &'static str, bool)>,
) -> Vec<Value> {
    let events = calls.enumerate().flat_map(|(at, (name, input, output, failed))| {
        let [mut call, result] = claude_call(100 * number + at, name, input, output, failed);
        call["message"]["id"] = json!(format!("msg_{number}"));
        [call, result]
    });
    events.collect()
}

#[track_caller]
fn assert_healthy(events: impl IntoIterator<Item = Value>) {
    let report = watch(lines(events));
    assert_eq!((report.reason, report.steps > 2), (None, true));
}

#[test]
fn calls_that_never_ran_are_not_judged() {
    for why in ["Cancelled: parallel tool call Bash(make) errored", "The user doesn't want to proceed"] {
        assert_healthy((0..20).flat_map(|id| claude_call(id, "Bash", json!({"command": "ls"}), why, true)));
    }
}

#[test]
fn a_batch_that_fails_for_one_cause_counts_once_until_it_is_a_habit() {
    let fetches =
        |number| batch(number, (0..9).map(|page| ("WebFetch", json!({"url": page}), "No network", true)));
    assert_healthy((0..2).flat_map(fetches));
    assert!(watch(lines((0..3).flat_map(fetches))).stuck);
}

#[test]
fn a_read_that_a_tool_demands_is_free_once() {
    let read = |id, file: usize| {
        claude_call(id, "Read", json!({"file_path": file.to_string()}), &format!("text {file}"), false)
    };
    let refused = |id, file: usize| {
        let input = json!({"file_path": file.to_string(), "old_string": id, "new_string": ""});
        claude_call(id, "Edit", input, "File has been modified since read. Read it again.", true)
    };
    let rounds =
        |files| (0..12).flat_map(move |id| [refused(id, id % files), read(id, id % files)]).flatten();
    assert_healthy((0..24).flat_map(|id| read(id, id)).chain(rounds(12)));
    assert!(watch(lines(rounds(1))).stuck);
}

#[test]
fn searches_may_find_nothing() {
    let long = "No results found for that query. Check the spelling, or try fewer and more general words.";
    assert_healthy((0..20).map(|word| tool("search_docs", json!({"query": word}), long)));
    assert_healthy((0..20).map(|word| shell(&format!("grep -r w{word} ."), "Exit code 1", true)));
    assert_healthy((0..20).map(|word| codex_command(&format!("/bin/bash -lc 'rg w{word}'"), "", 1)));
}

#[test]
fn overlapping_copies_of_a_command_are_one_try() {
    let event = |kind: &str, id: usize| {
        let mut event = codex_command("cargo test", "error: cannot lock", 1);
        (event["type"], event["item"]["id"]) = (json!(kind), json!(id.to_string()));
        event
    };
    let starts = (0..4).flat_map(|id| [event("item.started", id), codex_command(&format!("ls {id}"), "", 0)]);
    assert_healthy(starts.chain((0..4).map(|id| event("item.completed", id))));
    assert!(
        watch(lines((0..3).flat_map(|id| [event("item.started", id), event("item.completed", id)]))).stuck
    );
}

#[test]
fn the_same_command_may_fail_with_fewer_errors_each_time() {
    assert_healthy((1..20).rev().map(|count| shell("tsc", &format!("Found {count} errors."), true)));
    assert_healthy((1..20).rev().map(|count| shell("vet", &"a.go: unused\n".repeat(count), true)));
    assert!(watch(lines((1..4).map(|count| shell("tsc", &format!("Found {count} errors."), true)))).stuck);
}

#[test]
fn a_job_may_be_polled_until_the_time_is_up() {
    for poll in [
        tool("getDeployment", json!({"name": "web"}), r#"{"state": "PENDING"}"#),
        shell("gh pr checks 7", "lint\tfail\nunit\tpending", true),
        shell("sleep 20; curl -f localhost:8080", "curl: (7) Failed to connect", true),
        shell("pgrep -f webpack", "4711", false),
        shell("tail -3 build.log", "linking", false),
    ] {
        assert_healthy(vec![poll.clone(); 40]);
        assert!(watch_with("polling_minutes = 5", lines(vec![poll; 40])).stuck);
    }
}

#[test]
fn checks_may_pass_again_after_a_change_by_any_tool() {
    let checks = || ["lint", "unitTests", "verify"].map(|name| tool(name, json!({}), "OK"));
    let changes: [fn(usize) -> Value; 3] = [
        |round| tool("save_file", json!({"filename": round.to_string(), "text": "x"}), "saved"),
        |round| shell(&format!("sed -i s/a/{round}/ a.py"), "", false),
        |round| tool("frobnicate", json!({"level": round}), "done"),
    ];
    for change in changes {
        assert_healthy((0..12).flat_map(|round| [change(round)].into_iter().chain(checks())));
    }
}

#[test]
fn an_answer_that_quotes_the_word_error_is_no_refusal() {
    let names = || ('a'..='t').map(|name| format!("{name}/error.py"));
    assert_healthy(
        names().map(|name| tool("open_ticket", json!({"title": name}), &format!("Opened: {name}"))),
    );
    assert_healthy(names().map(|name| tool("write", json!({"path": name}), &format!("Wrote {name}"))));
}

#[test]
fn a_host_can_say_what_its_tools_are() {
    let rounds = |kind: Value| {
        let change = move |round: usize| json!({"tool": "publish", "input": round, "kind": kind});
        (0..12).flat_map(move |round| {
            let looks = ["size", "owner", "colour"].map(|name| tool(name, json!({}), name));
            [change(round)].into_iter().chain(looks)
        })
    };
    assert!(watch(lines(rounds(Value::Null))).stuck);
    assert_healthy(rounds(json!("edit")));
}

#[test]
fn a_fix_may_be_taken_out_and_put_back() {
    let edit = |turn: usize| tool("edit", json!({"path": "a", "old": turn % 2, "new": (turn + 1) % 2}), "ok");
    assert_healthy((0..5).map(edit));
    // Codex names the file of a change, and not its content.
    let change = |kind| json!({"type": "item.completed", "item": {"type": "file_change", "changes": [{"path": "a", "kind": kind}]}});
    assert_healthy(["delete", "add"].repeat(10).into_iter().map(change));
}

#[test]
fn a_loggers_errors_are_noise_while_other_lines_come() {
    for noise in [
        "ERROR metrics: no route",
        "09:30:01 [error] sync failed",
        "level=error msg=offline",
        "09:30 ERROR: offline",
        "warning: sync failed",
    ] {
        let output: String =
            (0..30).map(|file| format!("Reading {file}.py\n{noise}\n{noise}\n{noise}\n")).collect();
        assert_eq!(watch(output).reason, None);
        assert!(watch(format!("{noise}\n").repeat(12)).stuck);
    }
    let output: String = (0..30).map(|file| format!("Wrote {file}.py\nerror: no telemetry\n")).collect();
    assert_eq!(watch(output).reason, None);
}

#[test]
fn code_tables_and_subagents_may_repeat_themselves() {
    let says = |text: &str, agent: Value| json!({"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}, "parent_tool_use_id": agent});
    let quoted = format!("```\n{}```\n{}", "Not found.\n".repeat(30), "| a | yes |\n".repeat(30));
    let subagents = (0..30).map(|agent| says("I will start now.", json!(agent.to_string())));
    assert_eq!(watch(lines(subagents.chain([says(&quoted, Value::Null)]))).reason, None);
    assert_eq!(watch("Still waiting for the server to start.\n".repeat(30)).reason, None);
}

#[test]
fn denied_calls_are_a_loop_only_where_they_are_not_reported_as_the_cause() {
    let denial = "Permission to use Bash has been denied.";
    let events = lines((0..9).flat_map(|id| claude_call(id, "Bash", json!({"command": id}), denial, true)));
    for output in [events, lines(vec![shell("make", "This command requires approval", true); 9])] {
        assert!(watch(&output).stuck);
        assert!(!crate::watch_in_a_run(&output).stuck);
    }
}

#[test]
fn the_log_of_an_agent_that_prints_events_is_no_step() {
    let mut watcher = Watcher::new(&Policy::default(), StreamFormat::Auto);
    watcher.feed(lines([codex_command("ls", "src", 0)]).as_bytes());
    watcher.feed_errors("error: no telemetry\n".repeat(9).as_bytes());
    assert_eq!((watcher.alarm(), watcher.steps()), (None, 1));
}
