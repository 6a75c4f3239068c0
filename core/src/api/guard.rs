//! Level 1: guarding an agent's loop of tool calls.

use serde_json::Value;

use crate::formats::stream::hook;
use crate::formats::{saved, tool_result};
use crate::model::{AgentStep, GuardVerdict, Result};
pub use crate::rules::thrashing::Guard;

impl Guard {
    /// Goes on from where [`to_json`](Self::to_json) left off.
    pub fn from_json(text: &str) -> Result<Self> {
        let (mut guard, loaded) = saved::read::<Self>("guard", text)?;
        guard.loaded = loaded;
        Ok(guard)
    }

    /// All of its state, settings included.
    pub fn to_json(&self) -> String {
        saved::write(self, &self.loaded)
    }

    /// Takes one of Claude Code's hook events, as JSON.
    pub fn check_hook(&mut self, event: &str) -> Result<GuardVerdict> {
        Ok(self.observe_hook(hook::read(event)?.kind))
    }
}

/// Makes a step of a call and its result, which a framework may hold as any JSON.
pub(super) fn step(tool: String, input: &Value, output: &Value, failed: Option<bool>) -> AgentStep {
    let input = input.as_str().map_or_else(|| input.to_string(), str::to_owned);
    // Some frameworks hand on a result only as JSON text.
    let json = output.as_str().filter(|text| text.starts_with('{'));
    let parsed = json.and_then(|text| serde_json::from_str(text).ok());
    let output = parsed.as_ref().unwrap_or(output);
    let failed = failed.or_else(|| tool_result::failed(output));
    AgentStep { failed, ..AgentStep::new(tool, input, tool_result::text(output)) }
}
