use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Error, ErrorCode, ProviderStatus, Result, ToolKind};
use crate::from_json::FromJson;

/// When an agent counts as stuck. A threshold of 0 turns its signal off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WatchPolicy {
    /// Every signal raises the alarm, not only `identicalFailures` and `noProgress`.
    pub strict: bool,
    /// Adjacent failures of the same call.
    pub identical_failures: u32,
    /// Points within `windowSteps` that mean no progress: 2 for a step whose result the agent has
    /// already seen, 1 for one more edit of a file that it has just edited.
    pub no_progress_points: u32,
    /// How many of the latest steps count towards `noProgressPoints`.
    pub window_steps: u32,
    /// Recent errors that differ only in their numbers.
    pub similar_errors: u32,
    /// Adjacent edits of one file.
    pub repeated_edits: u32,
    /// The lowest N for which "attempt N" is a signal.
    pub attempt_number: u32,
    /// How long an agent may sleep and poll before its polls count as repeats.
    pub polling_minutes: u32,
    /// Calls that were denied permission are not judged. It is for the watchers of a run, which reports
    /// such calls as the cause, and is no setting of `planward.toml`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignore_denials: bool,
}

impl Default for WatchPolicy {
    fn default() -> Self {
        Self {
            strict: false,
            identical_failures: 3,
            no_progress_points: 11,
            window_steps: 8,
            similar_errors: 3,
            repeated_edits: 3,
            attempt_number: 3,
            polling_minutes: 120,
            ignore_denials: false,
        }
    }
}

/// What an agent's output looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum StreamFormat {
    /// Decided by the first lines.
    #[default]
    Auto,
    /// One `AgentStep` a line.
    Steps,
    /// Claude Code's `stream-json` or `json` output, or one of its transcripts.
    Claude,
    /// `codex exec --json`.
    Codex,
    /// Any other output. Each line is a step, and one that reports an error is a failed one.
    Text,
    /// `gemini --output-format stream-json`.
    Gemini,
    /// `opencode run --format json`.
    Opencode,
}

impl std::str::FromStr for StreamFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::deserialize(serde::de::value::StrDeserializer::new(name)).map_err(|_: serde_json::Error| {
            let message = format!("{name:?} is not a format of agent output");
            Error::new(
                ErrorCode::InvalidInput,
                message,
                "Use auto, steps, claude, codex, gemini, opencode or text.",
            )
        })
    }
}

impl std::fmt::Display for StreamFormat {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// One tool call, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AgentStep {
    /// `shell`, `read`, `edit`, `wait`, or any other name. Claude Code's names are understood too.
    pub tool: String,
    /// The command, or the tool's arguments as text.
    #[serde(default)]
    pub input: String,
    /// The file that an edit changes.
    #[serde(default)]
    pub file: Option<String>,
    /// The call's result or its error, as text. By it, a repeat is told from progress.
    #[serde(default)]
    pub output: String,
    /// Absent when the tool does not say.
    #[serde(default)]
    pub failed: Option<bool>,
    /// The subagent that made the call. Each is judged by its own steps.
    #[serde(default)]
    pub agent: Option<String>,
    /// What the tool does. When absent, that is judged from its name and arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<ToolKind>,
    /// The same for calls that the agent made together, before it saw any of their results.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<String>,
}

impl AgentStep {
    /// A call of the main agent that does not say whether it failed.
    pub fn new(tool: impl Into<String>, input: impl Into<String>, output: impl Into<String>) -> Self {
        Self { tool: tool.into(), input: input.into(), output: output.into(), ..Self::default() }
    }
}

/// A sign of thrashing, where it first showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[non_exhaustive]
pub struct Signal {
    /// Which pattern was seen.
    pub kind: SignalKind,
    /// Counted from 1. In plain text, the line.
    pub step: u32,
    /// What happened, for a person or for the next agent.
    pub detail: String,
}

/// A pattern in the steps of an agent that may be stuck. Only the first two raise the alarm, unless the
/// policy is `strict`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SignalKind {
    /// The same call failed several times in a row.
    IdenticalFailures,
    /// Recent steps mostly gave results that the agent had already seen.
    NoProgress,
    /// Several recent errors differ only in their numbers.
    SimilarErrors,
    /// One file was edited several times in a row.
    RepeatedEdits,
    /// The agent or a command said "attempt N", with N at least `attemptNumber`.
    NumberedAttempt,
}

/// All that a watcher knows so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct WatchReport {
    /// Whether the alarm has been raised.
    pub stuck: bool,
    /// The step that raised the alarm, counted from 1.
    pub step: Option<u32>,
    /// Why the alarm was raised, as a sentence.
    pub reason: Option<String>,
    /// One for each kind that showed up to the alarm, whether or not it raises one.
    pub signals: Vec<Signal>,
    /// How many steps there were.
    pub steps: u32,
    /// `auto` until the output has shown its format.
    pub format: StreamFormat,
    /// Lines of a JSON format that were no event of it.
    pub unread_lines: u32,
    /// The output is JSON of a format that is not known, so it was read as plain text.
    #[serde(skip_serializing_if = "super::is_default")]
    pub unknown_json: bool,
    /// What the provider's own events said. In JSON, its fields stand beside the others.
    #[serde(flatten)]
    pub provider: ProviderStatus,
    /// The output of the last step that failed.
    pub last_error: Option<String>,
    /// The end of what the agent said and printed, without its events.
    pub tail: String,
}

/// What a hook prints to stop Claude Code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Halt {
    /// Always false.
    #[serde(rename = "continue")]
    pub proceed: bool,
    /// What Claude Code shows the person.
    pub stop_reason: String,
}
