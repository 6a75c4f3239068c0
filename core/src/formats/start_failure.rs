//! Tells from plain output that an agent or a check could not start, which is not the task's fault.

use super::presets::Preset;
use super::redact;
use super::shell_line::Simple;
use super::stream::provider::note_error;
use crate::model::{JobEnd, ProviderStatus, Refusal, RefusalCause};

/// How many lines at each end of a known agent's output are searched for its provider's error.
/// An unknown agent's output is searched only if it has no more lines than this.
const OWN_LINES: usize = 4;
/// How a host says that the shell could not run a program.
const CANNOT_RUN: [&str; 2] = ["(exit status 126)", "(exit status 127)"];
const MISSING: &[&str] = &["not found", "No such file or directory", "Permission denied", "bad interpreter"];
/// How agents begin their providers' errors. A test may print the same words, but hardly at the start of a line.
const PROVIDER_ERRORS: &[&str] = &[
    "API Error: ",
    "Claude AI usage limit reached",
    "Credit balance is too low",
    "ERROR: Missing environment variable",
    "ERROR: Quota exceeded",
    "ERROR: You",
    "ERROR: exceeded retry limit",
    "ERROR: unexpected status",
    "Failed to authenticate. API Error",
    "Invalid API key ·",
    "Not logged in ·",
    "Please set an Auth method",
    "There's an issue with the selected model",
    "When using Gemini API, you must specify",
    "You've hit your",
];
const USAGE_ERRORS: &[&str] = &["Unknown argument", "error: unexpected argument", "error: unknown option"];

/// The refusal or the wait with which an agent ended.
pub(crate) fn of_agent(command: &str, end: &JobEnd) -> Option<ProviderStatus> {
    let (error, watch) = (end.error.as_deref()?, end.watch.as_ref());
    if watch.is_some_and(|watch| watch.provider.session_id.is_some() || watch.provider.result.is_some()) {
        return None;
    }
    let (changed_nothing, is_known) = (end.changed != Some(true), Preset::of(command).is_some());
    let program = Simple::first_of(command).program().unwrap_or_default();
    let printed = watch.map_or("", |watch| &watch.tail).lines().chain(error.lines());
    let lines: Vec<&str> = printed.map(str::trim).filter(|line| !line.is_empty()).collect();
    let starts_with = |line: &str, starts: &[&str]| starts.iter().any(|start| line.starts_with(start));

    let misused = lines
        .iter()
        .take(OWN_LINES)
        .copied()
        .find(|line| is_known && changed_nothing && starts_with(line, USAGE_ERRORS));
    let mut status = ProviderStatus::default();
    if let Some(line) = missing(error).filter(|line| changed_nothing || names(line, program)).or(misused) {
        status.refusal = Some(Refusal { cause: RefusalCause::Setup, message: redact::error_text(line) });
    } else if is_known || lines.len() <= OWN_LINES {
        let mut ends = lines.iter().rev().take(OWN_LINES).chain(lines.iter().take(OWN_LINES));
        note_error(&mut status, None, ends.find(|line| starts_with(line, PROVIDER_ERRORS))?);
    }
    (status.refusal.is_some() || status.wait.is_some()).then_some(status)
}

/// The shell's complaint, if the check's own program is missing. A missing script, or a missing program that
/// the check starts in turn, is an ordinary failure: the task may be to write or to install it.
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
