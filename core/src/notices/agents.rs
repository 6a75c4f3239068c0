//! The agents that planward knows by name, and their flags.

use super::text::{plain_text, shorten};
use crate::model::{Denial, StreamFormat, shell_quote};

/// Each may edit the worktree, and neither has its permission checks turned off.
const READY_MADE: [(&str, &str); 2] = [
    ("claude", "claude -p --output-format stream-json --verbose --permission-mode acceptEdits"),
    ("codex", "codex exec --json --sandbox workspace-write -"),
];
const EDITING_TOOLS: [&str; 4] = ["Edit", "MultiEdit", "NotebookEdit", "Write"];
const INPUT_CHARS: usize = 60;

pub(crate) fn command(agent: &str) -> &str {
    READY_MADE.iter().find(|(name, _)| *name == agent.trim()).map_or(agent, |(_, command)| command)
}

/// Names what was denied, and the narrowest flags that would allow it.
pub(crate) fn denied(denials: &[Denial], format: Option<StreamFormat>) -> String {
    let calls =
        denials.iter().map(|denial| format!("{} ({})", denial.tool, shorten(&denial.input, INPUT_CHARS)));
    let mut flags: Vec<String> = denials.iter().map(|denial| flag_for(denial, format)).collect();
    flags.sort();
    flags.dedup();
    plain_text(&format!(
        "The agent changed nothing, and was denied permission for {}. Add {} to its command.",
        calls.collect::<Vec<_>>().join(", "),
        flags.join(" "),
    ))
}

fn flag_for(denial: &Denial, format: Option<StreamFormat>) -> String {
    let allowed = match (denial.tool.as_str(), denial.input.split_whitespace().next()) {
        _ if format == Some(StreamFormat::Codex) => return "--sandbox workspace-write".into(),
        (tool, _) if EDITING_TOOLS.contains(&tool) => return "--permission-mode acceptEdits".into(),
        ("Bash", Some(program)) => format!("Bash({program}:*)"),
        (tool, _) => tool.into(),
    };
    format!("--allowedTools {}", shell_quote(&allowed))
}
