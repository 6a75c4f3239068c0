//! What kind of thing a tool does, judged from its name and its arguments.

use serde_json::Value;

use crate::formats::arguments::Arguments;
use crate::formats::stream::TEXT_TOOL;
use crate::formats::stream::wording::is_any;
use crate::model::{AgentStep, ToolKind};

/// Whole names, of the `steps` format and of the agents that planward reads.
const NAMES: &[(Tool, &[&str])] = &[
    (Tool::Shell, &["shell", "bash", "powershell"]),
    (Tool::Edit, &["edit", "write", "multiedit", "notebookedit", "apply_patch"]),
    (Tool::Read, &["read", "grep", "glob", "ls", "notebookread", "webfetch"]),
    (Tool::Wait, &["wait", "sleep", "bashoutput", "taskoutput", "monitor", "schedulewakeup"]),
    (Tool::Text, &[TEXT_TOOL]),
];

// The words by which a tool of any other name is recognised.
const EDITS: &str = "edit editor write patch replace create save insert append update modify delete remove";
const FILES: &str = "file files code patch diff";
const READS: &str = "read view open get list ls cat search find grep glob fetch query lookup show";
const SHELLS: &str = "shell bash terminal command cmd exec execute run";
const WAITS: &str = "wait sleep";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Edit,
    Read,
    Shell,
    Wait,
    /// A line of plain text, in place of a call.
    Text,
    Other,
}

impl Tool {
    pub(super) fn of(step: &AgentStep, arguments: &Arguments<'_>) -> Self {
        let named = || NAMES.iter().find(|(_, names)| is_any(&step.tool, names)).map(|(tool, _)| *tool);
        step.kind.map(Self::from).or_else(named).unwrap_or_else(|| Self::guess(step, arguments))
    }

    fn guess(step: &AgentStep, arguments: &Arguments<'_>) -> Self {
        let says = |words| name_has(&step.tool, words);
        let has_file = step.file.is_some() || arguments.file().is_some();
        // One tool may both show and change files, as its `command` says.
        let action = arguments.get(&["command", "action", "operation"]).and_then(Value::as_str);
        let action_says = |words| has_file && action.is_some_and(|action| name_has(action, words));
        let types_nothing = says("stdin") && arguments.get(&["chars"]).is_none_or(|chars| chars == "");
        if says(WAITS) || types_nothing {
            Self::Wait
        } else if says(SHELLS) {
            Self::Shell
        } else if action_says(READS) {
            Self::Read
        } else if action_says(EDITS) || (says(EDITS) && (has_file || says(FILES))) {
            Self::Edit
        } else if says(READS) {
            Self::Read
        } else if arguments.command().is_some() {
            Self::Shell
        } else if has_file && arguments.get(&["content", "contents", "new_string", "new_str"]).is_some() {
            Self::Edit
        } else {
            Self::Other
        }
    }
}

impl From<ToolKind> for Tool {
    fn from(kind: ToolKind) -> Self {
        match kind {
            ToolKind::Shell => Self::Shell,
            ToolKind::Read => Self::Read,
            ToolKind::Edit => Self::Edit,
            ToolKind::Wait => Self::Wait,
            ToolKind::Other => Self::Other,
        }
    }
}

/// Whether a name such as `mcp__ci__get_job` or `getJob` has one of the words, which spaces separate.
/// The name of an MCP server says nothing about its tool.
pub(super) fn name_has(name: &str, words: &str) -> bool {
    let name = name.rsplit("__").next().and_then(|name| name.rsplit('/').next()).unwrap_or(name).as_bytes();
    let same_word = |one: &u8, next: &u8| {
        one.is_ascii_alphabetic()
            && next.is_ascii_alphabetic()
            && !(one.is_ascii_lowercase() && next.is_ascii_uppercase())
    };
    let mut parts = name.chunk_by(same_word).filter(|part| part.len() > 1);
    parts.any(|part| words.split(' ').any(|word| word.as_bytes().eq_ignore_ascii_case(part)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_of_any_name_has_a_kind() {
        for (name, input, tool) in [
            ("write_file", r#"{"path": "a"}"#, Tool::Edit),
            ("replaceInFile", "", Tool::Edit),
            ("str_replace_editor", r#"{"command": "view", "path": "a"}"#, Tool::Read),
            ("str_replace_editor", r#"{"command": "str_replace", "path": "a"}"#, Tool::Edit),
            ("put", r#"{"filename": "a", "content": "b"}"#, Tool::Edit),
            ("mcp__shell__list_hosts", "{}", Tool::Read),
            ("run_shell_command", r#"{"command": "ls"}"#, Tool::Shell),
            ("sandbox", r#"{"cmd": "ls"}"#, Tool::Shell),
            ("write_stdin", r#"{"chars": ""}"#, Tool::Wait),
            ("TodoWrite", r#"{"todos": []}"#, Tool::Other),
            ("update_ticket", r#"{"id": 7}"#, Tool::Other),
        ] {
            assert_eq!(Tool::of(&AgentStep::new(name, input, ""), &Arguments::new(input)), tool, "{name}");
        }
    }
}
