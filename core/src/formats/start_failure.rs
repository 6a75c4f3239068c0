//! Recognising a program that never got to work, by the little that it or the shell printed.

use super::presets::Preset;
use super::redact;
use super::shell_line::Simple;
use super::stream::refusal::refusal_for;
use crate::model::{JobEnd, Refusal, RefusalCause};

/// An agent that prints more than this has begun, and may be quoting a test.
const MAX_LINES: usize = 12;
/// How a host says that the shell could not run a program.
const CANNOT_RUN: [&str; 2] = ["(exit status 126)", "(exit status 127)"];
const MISSING: &[&str] = &["not found", "No such file or directory", "Permission denied", "bad interpreter"];
/// How agents begin a refusal when they print no events. Any program might say what `refusal_for` knows.
const AGENTS_OWN: &[&str] = &[
    "API Error: 40",
    "Credit balance is too low",
    "ERROR: Missing environment variable",
    "ERROR: Quota exceeded",
    "ERROR: unexpected status 40",
    "Invalid API key ·",
    "Not logged in ·",
    "Please set an Auth method",
    "When using Gemini API, you must specify",
];

pub(crate) fn of_agent(command: &str, end: &JobEnd) -> Option<Refusal> {
    let (error, watch) = (end.error.as_deref()?, end.watch.as_ref());
    if watch.is_some_and(|watch| watch.provider.session_id.is_some() || watch.provider.result.is_some()) {
        return None;
    }
    let is_idle = end.changed != Some(true);
    let program = Simple::first_of(command).program().unwrap_or_default();
    if let Some(line) = missing(error).filter(|line| is_idle || names(line, program)) {
        return Some(Refusal { cause: RefusalCause::Setup, message: redact::error_text(line) });
    }
    let printed = watch.map_or("", |watch| &watch.tail).lines().chain(error.lines());
    let lines: Vec<&str> = printed.map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_known = Preset::of(command).is_some();
    let is_its_own = |line: &&&str| is_known || AGENTS_OWN.iter().any(|start| line.starts_with(start));
    // A known agent may add its whole usage to a complaint about an option.
    let has_begun = !is_idle || (lines.len() > MAX_LINES && !is_known);
    lines
        .iter()
        .take(MAX_LINES)
        .filter(is_its_own)
        .find_map(|line| refusal_for(None, line))
        .filter(|_| !has_begun)
}

/// A path may be a script that the task is to write, and what the program starts in turn one that it is to install.
pub(crate) fn of_check(command: &str, output: &str) -> Option<String> {
    let program = Simple::first_of(command).program().filter(|program| !program.contains('/'))?;
    missing(output).filter(|line| names(line, program)).map(redact::error_text)
}

fn missing(error: &str) -> Option<&str> {
    let printed = CANNOT_RUN.iter().find_map(|status| error.trim_end().strip_suffix(status))?;
    printed.lines().rev().find(|line| MISSING.iter().any(|phrase| line.contains(phrase)))
}

/// As in `sh: 1: claude: not found`.
fn names(line: &str, program: &str) -> bool {
    line.split(": ").skip(1).any(|part| part == program)
}
