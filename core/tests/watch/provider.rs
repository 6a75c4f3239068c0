//! Limits, outages, results and denials.

use planward_core::{ProviderStatus, ProviderWait, WaitCause};
use serde_json::{Value, json};

use crate::{claude_call, claude_failure, codex_command, lines, watch};

const RESET: &str = "2026-03-01T05:00:00Z";

fn status(events: impl IntoIterator<Item = Value>) -> ProviderStatus {
    watch(lines(events)).provider
}

fn limit_event(status: &str, overage: &str) -> Value {
    let info = json!({"status": status, "resetsAt": 1_772_341_200, "overageStatus": overage});
    json!({"type": "rate_limit_event", "rate_limit_info": info})
}

fn result(fields: Value) -> Value {
    let mut event = json!({"type": "result", "subtype": "success", "is_error": false, "result": "Done."});
    event.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    event
}

fn codex_wait(message: &str) -> Option<ProviderWait> {
    let ended = status([json!({"type": "turn.failed", "error": {"message": message}})]);
    assert!(ended.result.unwrap().failed);
    ended.wait
}

#[test]
fn a_usage_limit_is_a_wait_until_its_reset() {
    let text = "You've hit your limit · resets 6am (Europe/Paris)";
    let notice = json!({"type": "assistant", "error": "rate_limit", "message": {"content": [{"type": "text", "text": text}]}});
    let end = result(json!({"is_error": true, "api_error_status": 429, "result": text}));
    let events = [limit_event("rejected", "rejected"), notice, end];
    for count in 1..=events.len() {
        let wait = status(events[..count].to_vec()).wait.unwrap();
        assert_eq!((wait.cause, wait.resets_at), (WaitCause::RateLimit, RESET.parse().ok()));
    }
}

#[test]
fn an_older_version_gives_the_reset_in_its_error() {
    let end = result(json!({"is_error": true, "result": "Claude AI usage limit reached|1772341200"}));
    assert_eq!(status([end]).wait.unwrap().resets_at, RESET.parse().ok());
}

#[test]
fn an_agent_that_is_still_served_does_not_wait() {
    assert_eq!(status([limit_event("allowed", "rejected")]).wait, None);
    assert_eq!(status([limit_event("rejected", "allowed")]).wait, None);
    assert_eq!(status([limit_event("rejected", "rejected"), limit_event("allowed", "rejected")]).wait, None);
}

#[test]
fn a_limit_that_tool_output_or_the_model_mentions_is_no_wait() {
    let file =
        format!("You've hit your usage limit. API Error: 429\n{}\n", limit_event("rejected", "rejected"));
    let answer = result(json!({"result": "I added a rate limit; it answers with status 429."}));
    assert_eq!(status(claude_failure(0, &file)).wait, None);
    assert_eq!(status([answer]).wait, None);
    assert_eq!(status([codex_command("cat notes.md", &file, 1)]).wait, None);
    assert_eq!(watch("building\n".repeat(50) + &file).provider.wait, None);
}

#[test]
fn an_api_failure_with_the_subtype_success_has_failed() {
    let failures = [
        json!({"is_error": true}),
        json!({"api_error_status": 400}),
        json!({"terminal_reason": "prompt_too_long"}),
    ];
    for fields in failures {
        let ended = status([result(fields)]);
        assert_eq!((ended.result.unwrap().failed, ended.wait), (true, None));
    }
    let done =
        status([result(json!({"api_error_status": null, "terminal_reason": "completed"}))]).result.unwrap();
    assert_eq!((done.failed, done.message.as_str()), (false, "Done."));
}

#[test]
fn a_server_error_is_an_outage_and_a_bad_key_is_not() {
    let cause = |fields| status([result(fields)]).wait.map(|wait| wait.cause);
    assert_eq!(cause(json!({"is_error": true, "api_error_status": 529})), Some(WaitCause::Outage));
    assert_eq!(
        cause(json!({"is_error": true, "result": "API Error: Connection error."})),
        Some(WaitCause::Outage)
    );
    assert_eq!(cause(json!({"is_error": true, "api_error_status": 401, "result": "see rate limits"})), None);
}

#[test]
fn a_retry_is_a_wait_until_the_agent_goes_on() {
    let retry = json!({"type": "system", "subtype": "api_retry", "error_status": 529, "retry_delay_ms": 500});
    assert_eq!(status([retry.clone()]).wait.unwrap().cause, WaitCause::Outage);
    assert_eq!(status([retry.clone()].into_iter().chain(claude_failure(0, "boom"))).wait, None);

    let out_of_turns = status([retry, json!({"type": "result", "subtype": "error_max_turns", "errors": []})]);
    assert_eq!((out_of_turns.wait, out_of_turns.result.unwrap().message.as_str()), (None, "error_max_turns"));
}

#[test]
fn a_reset_in_local_time_is_not_taken_for_utc() {
    let wait = codex_wait("You've hit your usage limit. Try again at Mar 1st, 2026 6:04 PM.").unwrap();
    assert_eq!((wait.cause, wait.resets_at, wait.resets_in_seconds), (WaitCause::RateLimit, None, None));
}

#[test]
fn codex_errors_are_told_apart() {
    let limit = codex_wait("You've hit your usage limit. Try again in 2 hours 5 minutes.").unwrap();
    assert_eq!(limit.resets_in_seconds, Some(7500));
    assert_eq!(codex_wait("exceeded retry limit, last status: 503").unwrap().cause, WaitCause::Outage);
    assert_eq!(codex_wait("unexpected status 401 Unauthorized"), None);
    assert_eq!(codex_wait("Your input exceeds the context window"), None);
}

#[test]
fn codex_goes_on_after_reconnecting() {
    let answer = json!({"type": "item.completed", "item": {"type": "agent_message", "text": "Done."}});
    let ended = status([
        json!({"type": "error", "message": "Reconnecting... 1/5"}),
        answer,
        json!({"type": "turn.completed"}),
    ]);
    let result = ended.result.unwrap();
    assert_eq!((ended.wait, result.failed, result.message.as_str()), (None, false, "Done."));
}

#[test]
fn a_denied_call_is_listed_once_with_or_without_a_result() {
    let input = json!({"file_path": "a.rs", "content": "fn main() {}"});
    let [call, _] = claude_call(0, "Write", input.clone(), "", true);
    let denied = json!({"type": "system", "subtype": "permission_denied", "tool_name": "Write", "tool_use_id": "toolu_0"});
    let end = result(json!({"permission_denials": [{"tool_name": "Write", "tool_input": input}]}));
    for events in [vec![call.clone(), denied.clone()], vec![end.clone()], vec![call, denied, end]] {
        assert_eq!(json!(status(events).denials), json!([{"tool": "Write", "input": "a.rs"}]));
    }

    let item = json!({"type": "command_execution", "command": "rm -r out", "status": "declined"});
    let declined = status([json!({"type": "item.completed", "item": item})]);
    assert_eq!(json!(declined.denials), json!([{"tool": "shell", "input": "rm -r out"}]));
}
