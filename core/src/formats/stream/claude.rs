//! Claude Code's `stream-json` events and its transcripts, which hold the same messages.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::json::{Json, Object};
use super::wording::digest;
use super::{Seen, Sink, provider};
use crate::formats::{clip, redact};
use crate::model::{AgentResult, AgentStep, ProviderStatus, ProviderWait, Timestamp, WaitCause};

/// Calls that may wait for their results at once. A killed subagent's never get one.
const MAX_OPEN_CALLS: usize = 64;
const INPUT_BYTES: usize = 1024;
const NAME_BYTES: usize = 256;

/// The values of `terminal_reason` that mean the work was cut short.
const CUT_SHORT: &[&str] = &[
    "aborted_streaming",
    "aborted_tools",
    "api_error",
    "blocking_limit",
    "budget_exhausted",
    "hook_stopped",
    "image_error",
    "malformed_tool_use_exhausted",
    "max_turns",
    "model_error",
    "prompt_too_long",
    "rapid_refill_breaker",
    "structured_output_retry_exhausted",
    "turn_setup_failed",
];

pub(super) fn recognises(kind: &str, event: &Object<'_>) -> bool {
    match kind {
        "" => false,
        "assistant" | "user" => event.get("message").object().has("content"),
        "system" | "result" => event.has("subtype") || event.has("is_error"),
        "rate_limit_event" | "file-history-snapshot" => true,
        _ => event.has("leafUuid") || event.has("parentUuid") || event.has("sessionId"),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Claude {
    open_calls: VecDeque<(u32, AgentStep)>,
    /// From the rate limit event in force. The error that follows it does not repeat the time.
    resets_at: Option<Timestamp>,
}

impl Claude {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        match (event.get("type").word(), event.get("subtype").word()) {
            ("assistant", _) => self.read_assistant(event, status, sink),
            ("user", _) => self.read_user(event, sink),
            ("result", subtype) => read_result(subtype, event, status),
            ("rate_limit_event", _) => self.read_rate_limit(&event.get("rate_limit_info").object(), status),
            ("system", "api_retry") => {
                status.wait = provider::wait_for(event.get("error_status").integer(), category(event));
            }
            ("system", "permission_denied") => {
                let id = call_id(event, "tool_use_id");
                let call = self.open_calls.iter().find(|(open, _)| *open == id);
                let input = call.map_or("", |(_, call)| subject(call));
                provider::deny(status, event.get("tool_name").word(), input);
            }
            _ => return,
        }
        if let Some(wait) = status.wait.as_mut().filter(|wait| wait.cause == WaitCause::RateLimit) {
            wait.resets_at = self.resets_at.or(wait.resets_at);
        }
    }

    fn read_assistant(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        for block in event.get("message").object().get("content").items() {
            let block = block.object();
            match block.get("type").word() {
                "tool_use" => {
                    let call =
                        AgentStep { agent: agent(event), ..call(block.get("name"), block.get("input")) };
                    if self.open_calls.len() >= MAX_OPEN_CALLS {
                        self.open_calls.pop_front();
                    }
                    self.open_calls.push_back((call_id(&block, "id"), call));
                    status.wait = None;
                }
                "text" => {
                    let text = block.get("text").to_text();
                    // Such a message is Claude Code's own, not the model's.
                    if event.has("error") || event.is_true("isApiErrorMessage") {
                        let by_category = provider::wait_for(None, category(event))
                            .map(|wait| ProviderWait::new(wait.cause, redact::error_text(&text)));
                        status.wait = provider::wait_for(None, &text).or(by_category);
                    }
                    sink(Seen::Speech(&text));
                }
                _ => {}
            }
        }
    }

    fn read_user(&mut self, event: &Object<'_>, sink: &mut Sink<'_>) {
        let mut is_prompt =
            agent(event).is_none() && !event.is_true("isMeta") && !event.is_true("isSynthetic");
        for block in event.get("message").object().get("content").items() {
            let block = block.object();
            if block.get("type").word() != "tool_result" {
                continue;
            }
            is_prompt = false;
            let id = call_id(&block, "tool_use_id");
            let position = self.open_calls.iter().position(|(open, _)| *open == id);
            if let Some((_, call)) = position.and_then(|position| self.open_calls.remove(position)) {
                let failed = Some(block.is_true("is_error"));
                sink(Seen::Step(AgentStep { output: content_text(block.get("content")), failed, ..call }));
            }
        }
        if is_prompt {
            sink(Seen::Prompt);
        }
    }

    fn read_rate_limit(&mut self, info: &Object<'_>, status: &mut ProviderStatus) {
        // Past the limit, an account with extra usage is still served.
        let on_overage =
            info.is_true("isUsingOverage") || info.get("overageStatus").word().starts_with("allowed");
        if info.get("status").word() == "rejected" && !on_overage {
            self.resets_at = info.get("resetsAt").integer().map(provider::epoch);
            status.wait = Some(ProviderWait::new(WaitCause::RateLimit, "usage limit reached".into()));
        } else if self.resets_at.take().is_some() {
            status.wait = None;
        }
    }
}

fn read_result(subtype: &str, event: &Object<'_>, status: &mut ProviderStatus) {
    for denial in event.get("permission_denials").items() {
        let denial = denial.object();
        let call = call(denial.get("tool_name"), denial.get("tool_input"));
        provider::deny(status, &call.tool, subject(&call));
    }
    let api_error_status = event.get("api_error_status").integer().filter(|&status: &u32| status >= 400);
    let reason = clip::head(event.get("terminal_reason").word(), NAME_BYTES);
    let failed = event.is_true("is_error")
        || subtype.starts_with("error")
        || api_error_status.is_some()
        || CUT_SHORT.contains(&reason);
    let errors: Vec<String> = event.get("errors").items().into_iter().map(Json::to_text).collect();
    let mut text = event.get("result").string().unwrap_or_else(|| errors.join("\n"));
    if failed && text.is_empty() {
        text = if reason.is_empty() { subtype } else { reason }.to_owned();
    }

    let earlier = status.wait.take();
    if failed && !subtype.starts_with("error_max") {
        // Unless it is an error, the text is the model's, and may talk about any limit.
        let error = if event.is_true("is_error") { text.as_str() } else { "" };
        status.wait =
            provider::wait_for(api_error_status, error).or(earlier.filter(|_| api_error_status.is_none()));
    }
    let terminal_reason = (!reason.is_empty()).then(|| reason.to_owned());
    let message = redact::error_text(&text);
    status.result = Some(AgentResult { failed, message, api_error_status, terminal_reason });
}

/// An event's `error` category, in words that [`provider::wait_for`] knows.
fn category<'a>(event: &Object<'a>) -> &'a str {
    match event.get("error").word() {
        "server_error" => "internal server error",
        // A retry with no HTTP status had no answer at all.
        "unknown" if event.has("retry_delay_ms") => "connection error",
        other => other,
    }
}

/// A step that has no result yet.
pub(super) fn call(name: Json<'_>, input: Json<'_>) -> AgentStep {
    let arguments = input.object();
    // A command's description is worded anew each time, so it is no part of the call.
    let command = arguments.get("command").string().filter(|_| matches!(name.word(), "Bash" | "PowerShell"));
    let mut input = command.unwrap_or_else(|| input.to_text());
    if input.len() > INPUT_BYTES {
        input = format!("{} [cut_{:08x}]", clip::head(&input, INPUT_BYTES), digest(input.as_bytes()));
    }
    let file = arguments.first_string(&["file_path", "notebook_path"]);
    let file = file.map(|file| clip::head(&file, INPUT_BYTES).to_owned());
    AgentStep { file, ..AgentStep::new(clip::head(name.word(), NAME_BYTES), input, "") }
}

fn subject(call: &AgentStep) -> &str {
    call.file.as_deref().unwrap_or(&call.input)
}

fn call_id(block: &Object<'_>, key: &str) -> u32 {
    digest(block.get(key).word().as_bytes())
}

/// Old transcripts mark a subagent's messages without naming it.
fn agent(event: &Object<'_>) -> Option<String> {
    let name = event.first_string(&["parent_tool_use_id", "agentId"]);
    let name = name.map(|name| clip::head(&name, NAME_BYTES).to_owned());
    name.or_else(|| event.is_true("isSidechain").then(|| "sidechain".into()))
}

/// A tool's result is a string or a list of blocks. One that is no text, such as an image, stays as JSON.
fn content_text(content: Json<'_>) -> String {
    let text = |block: Json<'_>| block.object().get("text").string().unwrap_or_else(|| block.to_text());
    let blocks: Vec<String> = content.items().into_iter().map(text).collect();
    if blocks.is_empty() { content.to_text() } else { blocks.join("\n") }
}
