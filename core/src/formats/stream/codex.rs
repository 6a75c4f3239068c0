//! The events of `codex exec --json`.

use serde::{Deserialize, Serialize};

use super::calls::{INPUT_BYTES, OpenCalls, content_text, denied, subject};
use super::json::Object;
use super::meter::{self, Meter};
use super::provider::ANSWER_BYTES;
use super::{Seen, Sink, provider};
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::{AgentStep, ProviderStatus};

/// After this many other calls, a command that is still running is taken to be left behind.
const OVERLAP_CALLS: u32 = 16;

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    ["thread.", "turn.", "item."].iter().any(|prefix| kind.starts_with(prefix))
        || (kind == "error" && event.has("message"))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Codex {
    /// The agent's latest message, which the event that ends a turn does not repeat.
    last_answer: String,
    #[serde(default)]
    pub open_calls: OpenCalls,
    #[serde(default)]
    meter: Meter,
    /// How many calls have ended. Calls that begin at the same count are one batch.
    #[serde(default)]
    ended_calls: u32,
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
                    call.batch = Some(self.batch(&call).to_string());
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

    /// Calls that start before any of them has ended are one batch, and so are copies of a command that overlap.
    fn batch(&self, call: &AgentStep) -> u32 {
        let copy = self.open_calls.newest_like(call).and_then(|copy| copy.batch.as_ref()?.parse().ok());
        copy.filter(|batch| self.ended_calls.wrapping_sub(*batch) <= OVERLAP_CALLS)
            .unwrap_or(self.ended_calls)
    }

    fn read_item(&mut self, item: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        if item.get("type").word() == "agent_message" {
            let answer = item.get("text").to_text();
            self.last_answer = clip::tail(&answer, ANSWER_BYTES).to_owned();
            return sink(Seen::Speech(&answer));
        }
        let Some(mut step) = step(item) else { return };
        step.batch = self.open_calls.close(item.get("id")).and_then(|call| call.batch);
        self.ended_calls = self.ended_calls.wrapping_add(1);
        // What was said before a call is not the final message.
        self.last_answer.clear();
        (status.wait, status.refusal) = (None, None);
        let (state, exit_code) = (item.get("status").word(), item.get("exit_code").integer::<i64>());
        // A command that asks to leave the sandbox is refused, and "fails" without having run.
        let never_ran = step.tool == "shell" && exit_code.is_none() && step.output.is_empty();
        if state == "declined" || (state == "failed" && never_ran) {
            provider::deny(status, &step.tool, subject(&step));
            return sink(denied(step));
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
            let content = item.get("result").object().get("content");
            let result = if content.is_null() { text("result") } else { content_text(content) };
            AgentStep::new(tool, text("arguments"), result + &text("error"))
        }
        "web_search" => AgentStep::new("websearch", text("query"), ""),
        _ => return None,
    })
}
