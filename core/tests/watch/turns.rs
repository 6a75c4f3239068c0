//! How each agent's turn ends, what it used, and what is not its task's fault.

use planward_core::RefusalCause::*;
use planward_core::{Policy, ProviderStatus, StreamFormat, WaitCause, Watcher};
use serde_json::{Value, json};

use crate::{claude_call, codex_command, lines, watch};

fn status(events: impl IntoIterator<Item = Value>) -> ProviderStatus {
    watch(lines(events)).provider
}

fn ending(events: impl IntoIterator<Item = Value>) -> Option<(bool, String)> {
    status(events).result.map(|result| (result.failed, result.message))
}

fn claude_result(answer: &str, stop_reason: Value) -> Value {
    json!({"type": "result", "subtype": "success", "result": answer, "stop_reason": stop_reason})
}

fn gemini_call(id: usize, status: &str, error: Value) -> [Value; 2] {
    let (id, parameters) = (id.to_string(), json!({"command": "npm test"}));
    [
        json!({"type": "tool_use", "tool_name": "run_shell_command", "tool_id": id, "parameters": parameters}),
        json!({"type": "tool_result", "tool_id": id, "status": status, "output": "1 failed", "error": error}),
    ]
}

fn opencode(kind: &str, part: Value) -> Value {
    json!({"type": kind, "sessionID": "s", "part": part})
}

#[test]
fn a_turn_that_stops_on_a_call_has_not_succeeded() {
    let call = || claude_call(0, "Bash", json!({"command": "make"}), "ok", false).into_iter();
    for stop_reason in [json!("tool_use"), json!("max_tokens"), Value::Null] {
        let (failed, message) = ending(call().chain([claude_result("", stop_reason)])).unwrap();
        assert!(failed && message.contains("cut off"), "{message}");
    }
    assert_eq!(ending(call().chain([claude_result("", json!("end_turn"))])), Some((false, String::new())));
    assert_eq!(ending([claude_result("Started.", json!("end_turn"))].into_iter().chain(call())), None);

    let finish =
        |reason| ending([opencode("step_finish", json!({"reason": reason}))]).map(|(failed, _)| failed);
    assert_eq!(["stop", "length", "tool-calls"].map(finish), [Some(false), Some(true), None]);

    let warning =
        json!({"type": "error", "severity": "warning", "message": "Loop detected, stopping execution"});
    assert!(ending([warning, json!({"type": "result", "status": "success"})]).unwrap().0);
}

#[test]
fn the_final_message_is_what_follows_the_last_call() {
    let says = |text| json!({"type": "item.completed", "item": {"type": "agent_message", "text": text}});
    let codex = [
        says("Looking."),
        codex_command("cat notes", "PLANWARD: unchanged", 0),
        json!({"type": "turn.completed"}),
    ];
    assert_eq!(ending(codex), Some((false, String::new())));

    let says = |role, text| json!({"type": "message", "timestamp": "t", "role": role, "content": text});
    let [call, result] = gemini_call(0, "success", Value::Null);
    let end = json!({"type": "result", "status": "success"});
    let gemini = [
        says("user", "Do it."),
        says("assistant", "Looking."),
        call,
        result,
        says("assistant", "Do"),
        says("assistant", "ne."),
        end,
    ];
    assert_eq!(ending(gemini), Some((false, "Done.".into())));
}

#[test]
fn a_long_last_line_keeps_its_beginning() {
    let answer = format!("{}\nPLANWARD: blocked {}", "a\n".repeat(9000), "why ".repeat(3000));
    let (_, message) = ending([claude_result(&answer, json!("end_turn"))]).unwrap();
    assert!(message.lines().last().unwrap().starts_with("PLANWARD: blocked why") && message.len() < 4100);
}

#[test]
fn what_only_a_person_can_mend_is_a_refusal_and_no_wait() {
    let errors = [
        ("unexpected status 401 Unauthorized: Incorrect API key provided", Credentials),
        ("Not logged in · Please run /login", Credentials),
        ("Missing environment variable: `OPENAI_API_KEY`.", Credentials),
        ("[API Error: API key not valid. Please pass a valid API key.]", Credentials),
        ("Credit balance is too low", Credit),
        ("Quota exceeded. Check your plan and billing details.", Credit),
        ("API Error: 400 You have reached your specified API usage limits.", SpendingCap),
        ("There's an issue with the selected model (sonet).", Setup),
    ];
    for (error, cause) in errors {
        for event in [
            json!({"type": "result", "subtype": "success", "is_error": true, "result": error}),
            json!({"type": "turn.failed", "error": {"message": error}}),
            json!({"type": "result", "status": "error", "error": {"message": error}, "stats": {}}),
            json!({"type": "error", "sessionID": "s", "error": {"data": {"message": error}}}),
        ] {
            let ProviderStatus { refusal, wait, .. } = status([event]);
            assert_eq!(
                (refusal.map(|refusal| (refusal.cause, refusal.message)), wait),
                (Some((cause, error.into())), None)
            );
        }
        assert_eq!(status([claude_result(error, json!("end_turn"))]).refusal, None);
        assert_eq!(status([codex_command("npm test", error, 1)]).refusal, None);
    }
}

#[test]
fn claude_code_s_category_counts_where_its_wording_is_new() {
    let content = json!([{"type": "text", "text": "No more."}]);
    let notice = json!({"type": "assistant", "error": "billing_error", "message": {"content": content}});
    let end = json!({"type": "result", "subtype": "success", "is_error": true, "api_error_status": 400});
    assert_eq!(status([notice, end]).refusal.unwrap().cause, Credit);
    let cap = json!({"type": "result", "subtype": "error_max_budget_usd", "errors": ["Over ($1)"]});
    assert_eq!(status([cap]).refusal.unwrap().cause, SpendingCap);
}

#[test]
fn a_limit_that_passes_is_a_wait_though_it_speaks_of_credit() {
    for (error, seconds) in [
        ("You’ve hit your usage limit. Purchase more credits or try again at 3:37 PM.", None),
        (
            "You exceeded your current quota, check your plan and billing details. Please retry in 34.5s.",
            Some(35),
        ),
    ] {
        let ended = status([json!({"type": "turn.failed", "error": {"message": error}})]);
        let wait = ended.wait.unwrap();
        assert_eq!(
            (ended.refusal, wait.cause, wait.resets_in_seconds),
            (None, WaitCause::RateLimit, seconds)
        );
    }
}

#[test]
fn denied_calls_are_no_thrashing_in_a_run() {
    let input = json!({"command": "npm test"});
    let claude = |id| claude_call(id, "Bash", input.clone(), "This command requires approval", true);
    let codex =
        json!({"type": "command_execution", "command": "npm test", "exit_code": null, "status": "failed"});
    let state =
        json!({"status": "error", "input": input, "error": "The user rejected permission to use this"});
    for output in [
        lines((0..9).flat_map(claude)),
        lines(vec![json!({"type": "item.completed", "item": codex}); 9]),
        lines((0..9).flat_map(|id| gemini_call(id, "error", json!({"type": "policy_violation"})))),
        lines(vec![opencode("tool_use", json!({"tool": "bash", "state": state})); 9]),
    ] {
        let report = crate::watch_in_a_run(&output);
        let denied: Vec<_> = report.provider.denials.iter().map(|denial| denial.input.as_str()).collect();
        assert_eq!((report.stuck, denied), (false, vec!["npm test"]), "{output}");
    }
}

#[test]
fn gemini_and_opencode_are_seen_to_loop() {
    let gemini = watch(lines((0..9).flat_map(|id| gemini_call(id, "success", Value::Null))));
    assert_eq!((gemini.format, gemini.stuck), (StreamFormat::Gemini, true));
    let state =
        json!({"status": "completed", "input": {"command": "make"}, "output": "no", "metadata": {"exit": 2}});
    let opencode = watch(lines(vec![opencode("tool_use", json!({"tool": "bash", "state": state})); 3]));
    assert_eq!((opencode.format, opencode.step), (StreamFormat::Opencode, Some(3)));
}

#[test]
fn usage_is_counted_once_for_each_message_until_the_total_comes() {
    let start = |id| json!({"type": "system", "subtype": "init", "session_id": id});
    let usage = json!({"input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 1});
    let block = |id| json!({"type": "assistant", "message": {"id": id, "usage": usage, "content": []}});
    let models =
        json!({"big": {"inputTokens": 200, "outputTokens": 40}, "small": {"cacheReadInputTokens": 50}});
    let end = json!({"type": "result", "subtype": "success", "total_cost_usd": 0.1, "modelUsage": models});
    let events = [start("a"), block("1"), block("2"), block("1"), end.clone(), start("b"), block("1"), end];
    let after = |count: usize| json!(status(events[..count].to_vec()).usage);
    assert_eq!(after(4), json!({"inputTokens": 200, "outputTokens": 2, "costUsd": null}));
    assert_eq!(after(5), json!({"inputTokens": 250, "outputTokens": 40, "costUsd": 0.1}));
    assert_eq!(after(8), json!({"inputTokens": 500, "outputTokens": 80, "costUsd": 0.2}));
}

#[test]
fn the_current_call_lasts_until_its_result_and_shows_no_secret() {
    let [call, result] = claude_call(0, "Bash", json!({"command": "DB_PASS=x make\nmake test"}), "", false);
    let mut watcher = Watcher::new(&Policy::default(), StreamFormat::Auto);
    watcher.feed(lines([call]).as_bytes());
    assert_eq!(watcher.current_call().unwrap(), "Bash: DB_PASS=[redacted] make");
    watcher.feed(lines([result]).as_bytes());
    assert_eq!(watcher.current_call(), None);
}

#[test]
fn json_of_an_unknown_format_is_pointed_out_and_text_that_quotes_some_is_not() {
    assert!(watch(lines(vec![json!({"event": "tick"}); 200])).unknown_json);
    assert!(watch("{\n  \"response\": \"Done.\"\n}\n").unknown_json);
    assert!(!watch("I wrote:\n{\"a\": 1}\nDone.\n").unknown_json);
}
