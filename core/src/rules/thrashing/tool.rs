//! What kind of thing a step does.

use crate::formats::stream::TEXT_TOOL;
use crate::formats::stream::wording::{error_line, is_any, leading_seconds, reports_success, words};
use crate::model::AgentStep;

/// What a wait that names no duration is taken to last.
const UNSTATED_WAIT_SECONDS: u32 = 30;

const EDITS: &[&str] = &["edit", "write", "multiedit", "notebookedit", "apply_patch"];
const READS: &[&str] = &["read", "grep", "glob", "ls", "notebookread", "webfetch"];
const SHELLS: &[&str] = &["shell", "bash", "powershell"];
const WAITS: &[&str] = &["wait", "sleep", "bashoutput", "taskoutput", "monitor", "schedulewakeup"];
/// Words of commands that build, test, lint or commit.
const CHECKS: &[&str] = &[
    "build",
    "cargo",
    "check",
    "clippy",
    "commit",
    "compile",
    "eslint",
    "fmt",
    "gradle",
    "gradlew",
    "jest",
    "lint",
    "make",
    "mvn",
    "mypy",
    "pytest",
    "ruff",
    "test",
    "tsc",
    "typecheck",
    "unittest",
    "vet",
    "vitest",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Edit,
    Read,
    Shell,
    /// A line of plain text, in place of a call.
    Text,
    Other,
}

impl Tool {
    pub(super) fn of(step: &AgentStep) -> Self {
        let kinds =
            [(EDITS, Self::Edit), (READS, Self::Read), (SHELLS, Self::Shell), (&[TEXT_TOOL], Self::Text)];
        kinds.into_iter().find(|(names, _)| is_any(&step.tool, names)).map_or(Self::Other, |(_, kind)| kind)
    }
}

/// How long the step says that it waits: it sleeps, or asks after a background job.
pub(super) fn declared_wait_seconds(step: &AgentStep, tool: Tool) -> Option<u32> {
    let stated = if is_any(&step.tool, WAITS) {
        leading_seconds(&step.input)
    } else if matches!(tool, Tool::Shell | Tool::Read) {
        let mut commands = step.input.split(['\n', ';', '&', '|', '(', '\'', '"']);
        let is_sleep = |name| is_any(name, &["sleep", "start-sleep"]);
        let (_, duration) = commands.find_map(|command| {
            command.trim_start().trim_start_matches("do ").split_once(' ').filter(|(name, _)| is_sleep(name))
        })?;
        leading_seconds(duration)
    } else {
        return None;
    };
    Some(stated.unwrap_or(UNSTATED_WAIT_SECONDS).max(1))
}

/// A build or test that passed. Its output is read too, because `| tail` hides the exit status.
pub(super) fn is_passing_check(step: &AgentStep) -> bool {
    step.failed != Some(true)
        && (words(&step.input).any(|word| is_any(word, CHECKS)) || reports_success(&step.output))
        && error_line(&step.output).is_none()
}
