//! The events that Claude Code gives a hook on standard input.

use super::calls::call;
use super::json::{Json, Object};
use super::wake_up::is_wake_up;
use crate::model::{AgentStep, Error, ErrorCode, Result};

/// Starts the result of a call that Claude Code refused to make, such as an edit whose text is not there.
const REFUSED: &str = "<tool_use_error>";

pub(crate) struct HookEvent {
    pub session: String,
    pub cwd: Option<String>,
    pub kind: HookKind,
}

pub(crate) enum HookKind {
    Step(Box<AgentStep>),
    /// The calls that were made together have all ended. These had no event of their own.
    BatchEnd(Vec<AgentStep>),
    /// A person spoke, or the session ended.
    Reset,
    Other,
}

pub(crate) fn read(text: &str) -> Result<HookEvent> {
    let event = Json::new(text.trim_start_matches('\u{feff}').trim()).object();
    let session = event.get("session_id").string().ok_or_else(|| {
        Error::new(
            ErrorCode::InvalidInput,
            "the hook's input is not a JSON object with a `session_id`",
            "`planward hook` is for Claude Code to run. See docs/claude-code.md.",
        )
    })?;
    let agent = event.get("agent_id").string();
    let step = |of: &Object<'_>, output, failed| AgentStep {
        output,
        failed: Some(failed),
        agent: agent.clone(),
        ..call(of.get("tool_name"), of.get("tool_input"))
    };
    let kind = match event.get("hook_event_name").word() {
        "PostToolUse" => {
            HookKind::Step(step(&event, response_text(event.get("tool_response")), false).into())
        }
        "PostToolUseFailure" if !event.is_true("is_interrupt") => {
            HookKind::Step(step(&event, event.get("error").to_text(), true).into())
        }
        // A refused call has no event of its own.
        "PostToolBatch" => {
            let calls = event.get("tool_calls").items().into_iter().map(Json::object);
            let refused = calls.filter(|call| call.get("tool_response").word().starts_with(REFUSED));
            HookKind::BatchEnd(
                refused.map(|call| step(&call, call.get("tool_response").to_text(), true)).collect(),
            )
        }
        "UserPromptSubmit" if is_wake_up(event.get("source").word(), &event.get("prompt").to_text()) => {
            HookKind::Other
        }
        "UserPromptSubmit" | "SessionEnd" => HookKind::Reset,
        _ => HookKind::Other,
    };
    Ok(HookEvent { session, cwd: event.get("cwd").string(), kind })
}

/// What a command printed, or any other tool's whole response.
fn response_text(response: Json<'_>) -> String {
    let fields = response.object();
    if fields.has("stdout") && !fields.has("backgroundTaskId") {
        format!("{}\n{}", fields.get("stdout").to_text(), fields.get("stderr").to_text())
    } else {
        response.to_text()
    }
}
