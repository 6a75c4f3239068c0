//! What a run says of its agent and that agent's provider.

use super::findings::finding;
use super::run::to_the_second;
use super::text::{last_lines, plain_text, shorten};
use crate::model::{
    Denial, Finding, FindingKind, Refusal, RefusalCause, StreamFormat, Timestamp, shell_quote,
};
use crate::order::Order;

pub(crate) const LINGERED: &str = "The agent had given its result and did not exit, so it was ended.";
pub(crate) const UNKNOWN_JSON: &str = "Warning: the agent prints JSON of a format that planward does not know. \
    It is read as plain text, so its calls, its final message and its usage are not seen.";

const EDITING_TOOLS: [&str; 6] = ["Edit", "MultiEdit", "NotebookEdit", "Write", "replace", "write_file"];
const INPUT_CHARS: usize = 60;
const QUOTED_LINES: usize = 3;

pub(crate) fn refused(refusal: &Refusal) -> String {
    let what = match refusal.cause {
        RefusalCause::Credentials => "The agent is not logged in, or its key is refused",
        RefusalCause::Credit => "The agent's account is out of credit",
        RefusalCause::SpendingCap => "The agent has reached a spending cap of its own",
        RefusalCause::Setup => "The agent cannot start",
    };
    not_to_blame(what, &refusal.message)
}

pub(crate) fn check_cannot_start(message: &str) -> String {
    not_to_blame("The check cannot start", message)
}

fn not_to_blame(what: &str, message: &str) -> String {
    format!("{what}: {} No attempt was spent. Mend that, and run the same command again.", quoted(message))
}

pub(crate) fn quoted(message: &str) -> String {
    format!("\"{}\"", last_lines(message, QUOTED_LINES).join(" "))
}

pub(crate) fn handed_over(to_fallback: bool, message: &str, until: Option<Timestamp>) -> String {
    let (from, to) = if to_fallback { ("first", "fallback") } else { ("fallback", "first") };
    let until = until.map(|until| format!(" until {}", to_the_second(until))).unwrap_or_default();
    format!("The {from} agent is not served: {} The {to} agent takes over{until}.", quoted(message))
}

pub(crate) fn changed_agent(to_fallback: bool) -> &'static str {
    if to_fallback { "The fallback agent has this attempt." } else { "The first agent is back." }
}

/// Why a run stops on an agent that could do nothing.
pub(crate) fn denied(denials: &[Denial], format: Option<StreamFormat>) -> String {
    format!("The agent changed nothing, and was {}", denied_and_flags(denials, format))
}

pub(crate) fn denied_calls(subject: &str, denials: &[Denial], format: StreamFormat) -> Finding {
    let text = format!("The agent was {}", denied_and_flags(denials, Some(format)));
    finding(FindingKind::DeniedCalls, subject, denials.iter().map(denied_call).collect(), text)
}

fn denied_call(denial: &Denial) -> String {
    plain_text(&format!("{} ({})", denial.tool, shorten(&denial.input, INPUT_CHARS)))
}

/// Names what was denied, and the narrowest flags that would allow it.
fn denied_and_flags(denials: &[Denial], format: Option<StreamFormat>) -> String {
    let calls: Vec<String> = denials.iter().map(denied_call).collect();
    let mut flags: Vec<String> = denials.iter().map(|denial| flag_for(denial, format)).collect();
    flags.order();
    flags.dedup();
    plain_text(&format!(
        "denied permission for {}. Add {} to its command.",
        calls.join(", "),
        flags.join(" ")
    ))
}

fn flag_for(denial: &Denial, format: Option<StreamFormat>) -> String {
    let (tool, is_edit) = (denial.tool.as_str(), EDITING_TOOLS.contains(&denial.tool.as_str()));
    let program = denial.input.split_whitespace().find(|word| !word.contains('='));
    let (flag, allowed) = match (format, program) {
        (Some(StreamFormat::Codex), _) if tool == "edit" => return "--sandbox workspace-write".into(),
        // In its sandbox every command runs, so this one asked to leave it.
        (Some(StreamFormat::Codex), _) => return "--sandbox danger-full-access".into(),
        (Some(StreamFormat::Opencode), _) => return "--auto".into(),
        (Some(StreamFormat::Gemini), _) if is_edit => return "--approval-mode auto_edit".into(),
        (Some(StreamFormat::Gemini), Some(program)) if tool == "run_shell_command" => {
            ("--allowed-tools", format!("{tool}({program})"))
        }
        (Some(StreamFormat::Gemini), _) => ("--allowed-tools", tool.into()),
        _ if is_edit => return "--permission-mode acceptEdits".into(),
        (_, Some(program)) if tool == "Bash" => ("--allowedTools", format!("Bash({program}:*)")),
        _ => ("--allowedTools", tool.into()),
    };
    format!("{flag} {}", shell_quote(&allowed))
}
