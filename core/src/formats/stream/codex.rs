//! The events of `codex exec --json`.

use serde::{Deserialize, Serialize};

use super::calls::{INPUT_BYTES, OpenCalls, subject};
use super::json::Object;
use super::meter::{self, Meter};
use super::provider::ANSWER_BYTES;
use super::{Seen, Sink, provider};
use crate::formats::clip;
use crate::model::{AgentStep, ProviderStatus};

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    ["thread.", "turn.", "item."].iter().any(|prefix| kind.starts_with(prefix))
        || (kind == "error" && event.has("message"))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Codex {
    /// The event that ends a turn does not repeat it.
    last_answer: String,
    #[serde(default)]
    pub open_calls: OpenCalls,
    #[serde(default)]
    meter: Meter,
}

impl Codex {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        match event.get("type").word() {
            "thread.started" => self.meter.begin_session(event.get("thread_id"), status),
            "turn.started" => status.result = None,
            "item.started" => {
                let item = event.get("item").object();
                if let Some(mut call) = step(&item) {
                    (call.input, call.output) = (clip::head(&call.input, INPUT_BYTES).into(), String::new());
                    call.file = call.file.map(|file| clip::head(&file, INPUT_BYTES).into());
                    self.open_calls.open(item.get("id"), call);
                }
            }
            "item.completed" => self.read_item(&event.get("item").object(), status, sink),
            "turn.completed" => {
                if event.has("usage") {
                    let usage =
                        meter::tokens(&event.get("usage").object(), &["input_tokens"], &["output_tokens"]);
                    self.meter.set_total(usage, status);
                }
                provider::succeed(status, &std::mem::take(&mut self.last_answer));
            }
            "turn.failed" => {
                provider::fail(status, None, &event.get("error").object().get("message").to_text())
            }
            // Not the end: Codex reports each reconnection this way too.
            "error" => {
                let error = event.get("message").to_text();
                provider::note_error(status, None, &error);
                sink(Seen::Printed(&error));
            }
            _ => {}
        }
    }

    fn read_item(&mut self, item: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        if item.get("type").word() == "agent_message" {
            let answer = item.get("text").to_text();
            self.last_answer = clip::tail(&answer, ANSWER_BYTES).to_owned();
            return sink(Seen::Speech(&answer));
        }
        let Some(mut step) = step(item) else { return };
        self.open_calls.close(item.get("id"));
        // What was said before a call is not the final message.
        self.last_answer.clear();
        (status.wait, status.refusal) = (None, None);
        let (state, exit_code) = (item.get("status").word(), item.get("exit_code").integer::<i64>());
        // A command that asks to leave the sandbox is refused, and "fails" without having run.
        let never_ran = step.tool == "shell" && exit_code.is_none() && step.output.is_empty();
        if state == "declined" || (state == "failed" && never_ran) {
            return provider::deny(status, &step.tool, subject(&step));
        }
        step.failed = Some(state == "failed" || exit_code.is_some_and(|code| code != 0));
        sink(Seen::Step(step));
    }
}

/// None for an item that is no call.
fn step(item: &Object<'_>) -> Option<AgentStep> {
    let text = |key| item.get(key).to_text();
    Some(match item.get("type").word() {
        "command_execution" => AgentStep::new("shell", text("command"), text("aggregated_output")),
        "file_change" => {
            let changes = item.get("changes").items();
            let file = changes.first().and_then(|change| change.object().get("path").string());
            AgentStep { file, ..AgentStep::new("edit", text("changes"), "") }
        }
        "mcp_tool_call" => {
            let tool = format!("{}/{}", text("server"), text("tool"));
            AgentStep::new(tool, text("arguments"), text("result") + &text("error"))
        }
        "web_search" => AgentStep::new("websearch", text("query"), ""),
        _ => return None,
    })
}
