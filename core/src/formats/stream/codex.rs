//! The events of `codex exec --json`.

use serde::{Deserialize, Serialize};

use super::json::Object;
use super::{Seen, Sink, provider};
use crate::formats::redact;
use crate::model::{AgentResult, AgentStep, ProviderStatus};

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    ["thread.", "turn.", "item."].iter().any(|prefix| kind.starts_with(prefix))
        || (kind == "error" && event.has("message"))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Codex {
    /// The event that ends a turn does not repeat it.
    last_answer: String,
}

impl Codex {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        match event.get("type").word() {
            "turn.started" => status.result = None,
            "item.completed" => self.read_item(&event.get("item").object(), status, sink),
            "turn.completed" => {
                let message = std::mem::take(&mut self.last_answer);
                status.result = Some(AgentResult { message, ..AgentResult::default() });
                status.wait = None;
            }
            "turn.failed" => {
                let error = event.get("error").object().get("message").to_text();
                let message = redact::error_text(&error);
                status.result = Some(AgentResult { failed: true, message, ..AgentResult::default() });
                status.wait = provider::wait_for(None, &error);
            }
            // Not the end: Codex reports each reconnection this way too.
            "error" => {
                let error = event.get("message").to_text();
                status.wait = provider::wait_for(None, &error);
                sink(Seen::Printed(&error));
            }
            _ => {}
        }
    }

    fn read_item(&mut self, item: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let text = |key| item.get(key).to_text();
        let mut step = match item.get("type").word() {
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
            "agent_message" => {
                let answer = text("text");
                self.last_answer = redact::error_text(&answer);
                return sink(Seen::Speech(&answer));
            }
            _ => return,
        };
        let state = item.get("status").word();
        if state == "declined" {
            provider::deny(status, &step.tool, step.file.as_deref().unwrap_or(&step.input));
        }
        let exit_code = item.get("exit_code").integer::<i64>().unwrap_or(0);
        step.failed = Some(matches!(state, "failed" | "declined") || exit_code != 0);
        status.wait = None;
        sink(Seen::Step(step));
    }
}
