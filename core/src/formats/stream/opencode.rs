//! The events of `opencode run --format json`. It reports a call only once that has ended.

use serde::{Deserialize, Serialize};

use super::calls::{NAME_BYTES, call, denied, subject};
use super::json::Object;
use super::meter::{self, Meter};
use super::provider::ANSWER_BYTES;
use super::{Seen, Sink, provider};
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::{AgentStep, ProviderStatus, Usage};

/// How the error of a call begins that its permissions do not allow.
const DENIALS: &[&str] = &["The user has specified a rule which prevents", "The user rejected permission"];

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    !kind.is_empty() && event.has("sessionID") && (event.has("part") || event.has("error"))
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opencode {
    pub last_call: Option<AgentStep>,
    /// The agent's latest message, which the event that ends a turn does not repeat.
    answer: String,
    meter: Meter,
}

impl Opencode {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        self.meter.begin_session(event.get("sessionID"), status);
        let part = event.get("part").object();
        match event.get("type").word() {
            "step_start" => {
                self.answer.clear();
                provider::go_on(status);
            }
            "text" => {
                let text = part.get("text").to_text();
                self.answer = clip::tail(&text, ANSWER_BYTES).to_owned();
                sink(Seen::Speech(&text));
            }
            "tool_use" => self.read_call(&part, status, sink),
            "step_finish" => self.read_finish(&part, status),
            "error" => {
                let error = event.get("error").object();
                let data = error.get("data").object();
                let name = error.get("name").word();
                let is_login = name == "ProviderAuthError";
                let http_status = data.get("statusCode").integer().or(is_login.then_some(401));
                provider::fail(status, http_status, data.get("message").string().as_deref().unwrap_or(name));
            }
            _ => {}
        }
    }

    fn read_call(&mut self, part: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let state = part.get("state").object();
        let batch = part.get("messageID").string().map(|id| clip::head(&id, NAME_BYTES).to_owned());
        let call = AgentStep { batch, ..call(part.get("tool"), state.get("input")) };
        self.last_call = Some(call.clone());
        let error = state.get("error").string();
        if error.as_ref().is_some_and(|error| DENIALS.iter().any(|denial| error.starts_with(denial))) {
            provider::deny(status, &call.tool, subject(&call));
            return sink(denied(call));
        }
        let exit_code = state.get("metadata").object().get("exit").integer::<i64>().unwrap_or(0);
        let failed = Some(state.get("status").word() == "error" || exit_code != 0);
        let output = error.unwrap_or_else(|| state.get("output").to_text());
        sink(Seen::Step(AgentStep { output, failed, ..call }));
    }

    fn read_finish(&mut self, part: &Object<'_>, status: &mut ProviderStatus) {
        if part.has("tokens") {
            let tokens = part.get("tokens").object();
            let cached = meter::tokens(&tokens.get("cache").object(), &["read", "write"], &[]);
            let usage = meter::tokens(&tokens, &["input"], &["output", "reasoning"]).plus(cached);
            let usage = Usage { cost_usd: meter::cost(part.get("cost")), ..usage };
            self.meter.add_message(part.get("id"), usage, status);
        }
        match clip::head(part.get("reason").word(), NAME_BYTES) {
            "stop" => provider::succeed(status, &self.answer),
            // Another step follows these.
            "tool-calls" | "unknown" | "" => {}
            reason => provider::fail(status, None, &provider::cut_short(reason)),
        }
    }
}
