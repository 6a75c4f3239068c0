use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::WatchPolicy;
use crate::from_json::FromJson;

/// What a tool does, for one whose name and arguments do not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ToolKind {
    /// Runs a command, a build or tests.
    Shell,
    /// Shows or searches something, and changes nothing.
    Read,
    /// Changes the work, so that a check may well be run again.
    Edit,
    /// Waits or polls, so that its repeats are no loop.
    Wait,
    /// None of these.
    Other,
}

/// How a guard judges and acts. What is left out has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuardSettings {
    /// Whether the first alarm only nudges the agent.
    pub nudge: bool,
    /// The kinds of tools, by name. Any other is judged from its name and arguments.
    pub tools: BTreeMap<String, ToolKind>,
    /// The thresholds at which the agent counts as stuck.
    pub watch: WatchPolicy,
}

impl Default for GuardSettings {
    fn default() -> Self {
        Self { nudge: true, tools: BTreeMap::new(), watch: WatchPolicy::default() }
    }
}

/// What to do with the agent after a call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct GuardVerdict {
    /// What the agent's loop should do now.
    pub action: GuardAction,
    /// The nudge to give the agent, or why it is stopped. Otherwise empty.
    pub message: String,
}

/// What a guard asks of the agent's loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum GuardAction {
    /// There is no sign of a loop: go on.
    Continue,
    /// Give the agent the verdict's message, and go on.
    Nudge,
    /// End the agent. The guard says so again until it is reset.
    Stop,
}
