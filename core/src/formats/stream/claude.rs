//! Claude Code's `stream-json` events and its transcripts, which hold the same messages.

use serde::{Deserialize, Serialize};

use super::calls::{NAME_BYTES, OpenCalls, call, content_text, denied, subject};
use super::json::{Json, Object};
use super::meter::{self, Meter};
use super::refusal::refusal_for;
use super::wake_up::{NOTIFICATION, is_wake_up};
use super::{Seen, Sink, provider};
use crate::formats::{clip, redact};
use crate::from_json::FromJson;
use crate::model::{
    AgentResult, AgentStep, ProviderStatus, ProviderWait, Refusal, RefusalCause, Timestamp, Usage, WaitCause,
};

/// The values of `terminal_reason` that mean the work was cut short.
const CUT_SHORT: &[&str] = &[
    "aborted_streaming",
    "aborted_tools",
    "api_error",
    "blocking_limit",
    "budget_exhausted",
    "conversation_ended",
    "five_hour_line_reached",
    "hook_stopped",
    "image_error",
    "malformed_tool_use_exhausted",
    "max_turns",
    "model_error",
    "prompt_too_long",
    "rapid_refill_breaker",
    "structured_output_retry_exhausted",
    "tool_deferred",
    "tool_deferred_unavailable",
    "turn_setup_failed",
];
/// The values of `stop_reason` with which the model had not finished.
const UNFINISHED: &[&str] =
    &["max_tokens", "model_context_window_exceeded", "pause_turn", "refusal", "tool_use"];
/// How the result of a denied call begins, in versions that have no event for it.
const DENIALS: &[&str] = &[
    "Claude requested permissions to",
    "Permission to use ",
    "This Bash command contains multiple operations",
    "This command requires approval",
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Claude {
    pub open_calls: OpenCalls,
    /// From the rate limit event in force. The error that follows it does not repeat the time.
    resets_at: Option<Timestamp>,
    /// Whether the last thing that the model did was a call.
    #[serde(default)]
    ends_on_call: bool,
    #[serde(default)]
    meter: Meter,
    /// How many calls have ended. Calls that begin at the same count are one batch.
    #[serde(default)]
    ended_calls: u32,
}

impl Claude {
    pub(super) fn read(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        match (event.get("type").word(), event.get("subtype").word()) {
            ("assistant", _) => self.read_assistant(event, status, sink),
            ("user", _) => self.read_user(event, status, sink),
            ("result", subtype) => {
                self.read_totals(event, status);
                self.read_result(subtype, event, status);
            }
            ("rate_limit_event", _) => self.read_rate_limit(&event.get("rate_limit_info").object(), status),
            ("system", "init") => {
                self.meter.begin_session(event.get("session_id"), status);
                status.result = None;
            }
            ("system", "api_retry") => {
                let reset = event.get("usage_limit").object().get("resets_at").integer();
                self.resets_at = reset.map(provider::epoch).or(self.resets_at);
                status.wait = provider::wait_for(event.get("error_status").integer(), category(event));
            }
            ("system", "permission_denied") => {
                let call = self.open_calls.close(event.get("tool_use_id"));
                provider::deny(status, event.get("tool_name").word(), call.as_ref().map_or("", subject));
                self.ended_calls = self.ended_calls.wrapping_add(1);
                if let Some(call) = call {
                    sink(denied(call));
                }
            }
            // The agent has lost what it read, and must read it again.
            ("system", "compact_boundary") => sink(Seen::Prompt),
            ("system", "task_notification") => sink(Seen::News),
            _ => return,
        }
        if let Some(wait) = status.wait.as_mut().filter(|wait| wait.cause == WaitCause::RateLimit) {
            wait.resets_at = self.resets_at.or(wait.resets_at);
        }
    }

    fn read_assistant(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let (message, agent) = (event.get("message").object(), agent(event));
        if message.has("usage") {
            self.meter.add_message(message.get("id"), tokens(message.get("usage")), status);
        }
        if agent.is_none() {
            // A background job can wake the model after its result.
            status.result = None;
        }
        for block in message.get("content").items() {
            let block = block.object();
            let kind = block.get("type").word();
            if agent.is_none() {
                self.ends_on_call = kind == "tool_use";
            }
            match kind {
                "tool_use" => {
                    let call = call(block.get("name"), block.get("input"));
                    // A message's first results may come before its last calls.
                    let batch = message.get("id").string().map(|id| clip::head(&id, NAME_BYTES).to_owned());
                    let batch = batch.or_else(|| Some(self.ended_calls.to_string()));
                    self.open_calls.open(block.get("id"), AgentStep { agent: agent.clone(), batch, ..call });
                    (status.wait, status.refusal) = (None, None);
                }
                "text" => {
                    let text = block.get("text").to_text();
                    // Such a message is Claude Code's own, not the model's.
                    let is_error = event.has("error") || event.is_true("isApiErrorMessage");
                    if is_error {
                        read_error(event, &text, status);
                    }
                    sink(if is_error || agent.is_some() { Seen::Aside(&text) } else { Seen::Speech(&text) });
                }
                _ => {}
            }
        }
    }

    fn read_user(&mut self, event: &Object<'_>, status: &mut ProviderStatus, sink: &mut Sink<'_>) {
        let mut is_prompt =
            agent(event).is_none() && !event.is_true("isMeta") && !event.is_true("isSynthetic");
        for block in event.get("message").content_blocks() {
            if block.get("type").word() != "tool_result" {
                continue;
            }
            is_prompt = false;
            let Some(call) = self.open_calls.close(block.get("tool_use_id")) else { continue };
            let (output, failed) = (content_text(block.get("content")), block.is_true("is_error"));
            self.ended_calls = self.ended_calls.wrapping_add(1);
            let step = AgentStep { output, failed: Some(failed), ..call };
            if failed && DENIALS.iter().any(|denial| step.output.starts_with(denial)) {
                provider::deny(status, &step.tool, subject(&step));
                sink(Seen::Denied(step));
            } else {
                sink(Seen::Step(step));
            }
        }
        if is_prompt {
            read_prompt(event, sink);
        }
    }

    /// Unlike `usage`, `modelUsage` has the tokens of subagents and of earlier turns, as the cost does.
    fn read_totals(&mut self, result: &Object<'_>, status: &mut ProviderStatus) {
        // With `--output-format json`, a result is all that shows of a session.
        if status.session_id.is_none() || status.result.is_some() {
            self.meter.begin_session(result.get("session_id"), status);
        }
        let input = ["inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"];
        let models = result.get("modelUsage").object();
        let by_model = models.values().map(|model| meter::tokens(&model.object(), &input, &["outputTokens"]));
        let total = by_model.reduce(Usage::plus).or(result.has("usage").then(|| tokens(result.get("usage"))));
        let cost_usd = meter::cost(result.get("total_cost_usd"));
        if total.is_some() || cost_usd.is_some() {
            self.meter.set_total(Usage { cost_usd, ..total.unwrap_or_default() }, status);
        }
    }

    fn read_result(&self, subtype: &str, event: &Object<'_>, status: &mut ProviderStatus) {
        for denial in event.get("permission_denials").items() {
            let denial = denial.object();
            let call = call(denial.get("tool_name"), denial.get("tool_input"));
            provider::deny(status, &call.tool, subject(&call));
        }
        let api_error_status = event.get("api_error_status").integer().filter(|&status: &u32| status >= 400);
        let reason = clip::head(event.get("terminal_reason").word(), NAME_BYTES);
        let is_error = event.is_true("is_error");
        let mut failed = is_error
            || subtype.starts_with("error")
            || api_error_status.is_some()
            || CUT_SHORT.contains(&reason);
        let errors: Vec<String> = event.get("errors").items().into_iter().map(Json::to_text).collect();
        let mut text = event.get("result").string().unwrap_or_else(|| errors.join("\n"));
        if failed && text.is_empty() {
            text = if reason.is_empty() { subtype } else { reason }.to_owned();
        }

        let (wait, refusal) = (status.wait.take(), status.refusal.take());
        if subtype == "error_max_budget_usd" || reason == "budget_exhausted" {
            status.refusal =
                Some(Refusal { cause: RefusalCause::SpendingCap, message: redact::error_text(&text) });
        } else if failed && !subtype.starts_with("error_max") {
            // Unless it is an error, the text is the model's, and may talk about any limit.
            provider::note_error(status, api_error_status, if is_error { &text } else { "" });
            if status.wait.is_none() && status.refusal.is_none() {
                (status.wait, status.refusal) = (wait.filter(|_| api_error_status.is_none()), refusal);
            }
        } else if let Some(stop) = self.unfinished(event).filter(|_| !failed) {
            (failed, text) = (true, format!("{text}\n{}", provider::cut_short(stop)));
        }
        let terminal_reason = (!reason.is_empty()).then(|| reason.to_owned());
        let message = if failed { redact::error_text(&text) } else { provider::answer_text(&text) };
        status.result = Some(AgentResult { failed, message, api_error_status, terminal_reason });
    }

    /// Why a turn that is called a success did not really end. A structured answer is itself a call.
    fn unfinished<'a>(&self, result: &Object<'a>) -> Option<&'a str> {
        let has_no_answer = result.get("result").string().is_some_and(|answer| answer.is_empty());
        match result.get("stop_reason").word() {
            _ if result.has("structured_output") => None,
            "" if self.ends_on_call && has_no_answer => Some("tool_use"),
            stop => UNFINISHED.contains(&stop).then_some(stop),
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

fn read_prompt(event: &Object<'_>, sink: &mut Sink<'_>) {
    let content = event.get("message").object().get("content");
    // A reminder may come before a person's words, as a block of its own.
    let text =
        content.items().pop().map_or_else(|| content.to_text(), |last| last.object().get("text").to_text());
    let source = event.get("origin").object().get("kind").word();
    if text.starts_with(NOTIFICATION) {
        sink(Seen::News);
    } else if !is_wake_up(source, &text) && !is_wake_up(event.get("source").word(), "") {
        sink(Seen::Prompt);
    }
}

/// The wording outranks the category, but a category counts where the wording is new.
fn read_error(event: &Object<'_>, text: &str, status: &mut ProviderStatus) {
    provider::note_error(status, None, text);
    if status.wait.is_none() && status.refusal.is_none() {
        let message = redact::error_text(text);
        status.wait = provider::wait_for(None, category(event))
            .map(|wait| ProviderWait::new(wait.cause, message.clone()));
        status.refusal = refusal_for(None, category(event)).map(|refusal| Refusal { message, ..refusal });
    }
}

fn tokens(usage: Json<'_>) -> Usage {
    let input = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    meter::tokens(&usage.object(), &input, &["output_tokens"])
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

/// Old transcripts mark a subagent's messages without naming it.
fn agent(event: &Object<'_>) -> Option<String> {
    let name = event.first_string(&["parent_tool_use_id", "agentId"]);
    let name = name.map(|name| clip::head(&name, NAME_BYTES).to_owned());
    name.or_else(|| event.is_true("isSidechain").then(|| "sidechain".into()))
}
