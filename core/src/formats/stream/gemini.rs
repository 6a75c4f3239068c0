//! The events of `gemini --output-format stream-json`.

use serde::{Deserialize, Serialize};

use super::calls::{OpenCalls, call, denied, subject};
use super::json::Object;
use super::meter::{self, Meter};
use super::provider::ANSWER_BYTES;
use super::{Seen, Sink, provider};
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::{AgentStep, ProviderStatus};

/// How the warnings begin after which Gemini CLI stops, and still reports success.
const STOPS: &[&str] = &["Loop detected", "Maximum session turns", "Agent execution stopped"];

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    match kind {
        "init" => event.has("session_id"),
        "message" => event.has("role") && event.has("timestamp") && event.get("content").string().is_some(),
        "tool_use" | "tool_result" => event.has("tool_id"),
        "error" => event.has("severity"),
        "result" => event.has("status") && event.has("stats"),
        _ => false,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Gemini {
    pub open_calls: OpenCalls,
    /// What the model has said since its last call, which arrives in pieces.
    answer: String,
    /// Why the agent is about to stop. The result does not repeat it.
    stopped_by: Option<String>,
    meter: Meter,
    /// How many calls have ended. Calls that begin at the same count are one batch.
    #[serde(default)]
    ended_calls: u32,
}

impl Gemini {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        match event.get("type").word() {
            "init" => {
                self.meter.begin_session(event.get("session_id"), status);
                status.result = None;
            }
            "message" if event.get("role").word() == "assistant" => {
                self.answer.push_str(&event.get("content").to_text());
                if self.answer.len() > 2 * ANSWER_BYTES {
                    // The watcher must see an endless answer before its start is dropped.
                    sink(Seen::Sentences(&self.answer));
                    self.answer = clip::tail(&self.answer, ANSWER_BYTES).to_owned();
                }
                self.stopped_by = None;
            }
            "message" => sink(Seen::Prompt),
            "tool_use" => {
                self.end_speech(sink);
                let call = call(event.get("tool_name"), event.get("parameters"));
                let batch = Some(self.ended_calls.to_string());
                self.open_calls.open(event.get("tool_id"), AgentStep { batch, ..call });
                self.stopped_by = None;
            }
            "tool_result" => self.read_tool_result(event, status, sink),
            "error" => {
                let message = event.get("message").to_text();
                if event.get("severity").word() == "error"
                    || STOPS.iter().any(|stop| message.starts_with(stop))
                {
                    self.stopped_by = Some(clip::head(&message, ANSWER_BYTES).to_owned());
                }
                sink(Seen::Printed(&message));
            }
            "result" => self.read_result(event, status, sink),
            _ => {}
        }
    }

    fn end_speech(&mut self, sink: &mut Sink<'_>) -> String {
        if !self.answer.is_empty() {
            sink(Seen::Speech(&self.answer));
        }
        std::mem::take(&mut self.answer)
    }

    fn read_tool_result(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let Some(call) = self.open_calls.close(event.get("tool_id")) else { return };
        self.ended_calls = self.ended_calls.wrapping_add(1);
        let error = event.get("error").object();
        let is_shell = call.tool == "run_shell_command";
        // With no command allowed, the shell is not offered at all.
        let kind = error.get("type").word();
        if kind == "policy_violation" || (is_shell && kind == "tool_not_registered") {
            provider::deny(status, &call.tool, subject(&call));
            return sink(denied(call));
        }
        // A command that exits with an error is still a "success".
        let has_failed = event.get("status").word() == "error";
        let failed = (has_failed || !is_shell).then_some(has_failed);
        let output = event.get("output").string().unwrap_or_else(|| error.get("message").to_text());
        sink(Seen::Step(AgentStep { output, failed, ..call }));
    }

    fn read_result(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let stats = event.get("stats").object();
        if let Some(total) = stats.get("total_tokens").integer::<u64>() {
            // Only the total has the tokens of the model's thoughts.
            let mut usage = meter::tokens(&stats, &["input_tokens"], &["output_tokens"]);
            usage.output_tokens = usage.output_tokens.max(total.saturating_sub(usage.input_tokens));
            self.meter.set_total(usage, status);
        }
        let answer = self.end_speech(sink);
        let error = event.get("error").object().get("message").string().or(self.stopped_by.take());
        match error {
            None if event.get("status").word() == "success" => provider::succeed(status, &answer),
            error => {
                provider::fail(status, None, error.as_deref().unwrap_or("Gemini CLI ended with an error."))
            }
        }
    }
}
