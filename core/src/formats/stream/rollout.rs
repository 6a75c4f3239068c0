//! The sessions that Codex saves as `rollout-*.jsonl`.

use serde::{Deserialize, Serialize};

use super::calls::{OpenCalls, call, content_text};
use super::codex_log::FAILED_PATCH;
use super::json::{Json, Object};
use super::wake_up::is_wake_up;
use super::{Seen, Sink, provider};
use crate::from_json::FromJson;
use crate::model::{AgentStep, ProviderStatus};

/// What the lines start with that Codex puts before a command's output.
const HEADERS: &[&str] =
    &["Exit code:", "Chunk ID:", "Wall time:", "Process ", "Original token", "Total output"];

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    matches!(kind, "session_meta" | "turn_context" | "response_item" | "event_msg" | "compacted")
        && event.has("payload")
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rollout {
    open_calls: OpenCalls,
    /// How many calls have ended. Calls that begin at the same count are one batch.
    ended_calls: u32,
}

impl Rollout {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let item = event.get("payload").object();
        match (event.get("type").word(), item.get("type").word()) {
            ("response_item", "function_call") => {
                self.open(&item, call(item.get("name"), Json::new(item.get("arguments").to_text().trim())));
            }
            ("response_item", "custom_tool_call") => {
                self.open(&item, call(item.get("name"), item.get("input")))
            }
            ("response_item", "local_shell_call") => {
                self.open(&item, call(Json::new("\"shell\""), item.get("action")));
            }
            ("response_item", "function_call_output" | "custom_tool_call_output") => {
                let Some(call) = self.open_calls.close(item.get("call_id")) else { return };
                self.ended_calls = self.ended_calls.wrapping_add(1);
                let (output, failed) = result(item.get("output"));
                sink(Seen::Step(AgentStep { output, failed, ..call }));
            }
            ("response_item", "message") => {
                match (item.get("role").word(), content_text(item.get("content"))) {
                    ("assistant", text) => sink(Seen::Speech(&text)),
                    ("user", text) if !is_wake_up("", &text) => sink(Seen::Prompt),
                    _ => {}
                }
            }
            ("event_msg", "user_message") if !is_wake_up("", &item.get("message").to_text()) => {
                sink(Seen::Prompt)
            }
            ("event_msg", "task_started") => status.result = None,
            ("event_msg", "task_complete") => {
                provider::succeed(status, &item.get("last_agent_message").to_text())
            }
            // The agent has lost what it read, and must read it again.
            ("compacted", _) => sink(Seen::Prompt),
            _ => {}
        }
    }

    fn open(&mut self, item: &Object<'_>, call: AgentStep) {
        let batch = Some(self.ended_calls.to_string());
        self.open_calls.open(item.get("call_id"), AgentStep { batch, ..call });
    }
}

/// The output, and whether the call failed. Older versions write both as JSON, newer ones as text.
fn result(output: Json<'_>) -> (String, Option<bool>) {
    let text = content_text(output);
    let fields = Json::new(&text).object();
    if let Some(code) = fields.get("metadata").object().get("exit_code").integer::<i64>() {
        return (fields.get("output").to_text(), Some(code != 0));
    }
    let (mut rest, mut failed, mut state) =
        (text.as_str(), text.starts_with(FAILED_PATCH).then_some(true), "");
    while HEADERS.iter().any(|header| rest.starts_with(header)) {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let code =
            line.strip_prefix("Exit code: ").or_else(|| line.strip_prefix("Process exited with code "));
        failed = code.map(|code| code.trim() != "0").or(failed);
        if line.starts_with("Process running") {
            state = "Process running\n";
        }
        rest = after;
    }
    ([state, rest.strip_prefix("Output:").unwrap_or(rest).trim_start()].concat(), failed)
}
