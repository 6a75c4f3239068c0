//! An agent's calls: how one becomes a step, and those that wait for their results.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Seen;
use super::json::Json;
use super::wording::{digest, is_any};
use crate::formats::arguments::Arguments;
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::AgentStep;

/// Calls that may wait for their results at once. A killed subagent's never get one.
const MAX_OPEN_CALLS: usize = 64;
pub(super) const INPUT_BYTES: usize = 1024;
pub(super) const NAME_BYTES: usize = 256;
const SHELLS: &[&str] = &["bash", "powershell", "run_shell_command"];

/// The calls that wait for their results, oldest first, each with the digest of its id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(super) struct OpenCalls(VecDeque<(u32, AgentStep)>);

impl OpenCalls {
    pub(super) fn open(&mut self, id: Json<'_>, call: AgentStep) {
        if self.0.len() >= MAX_OPEN_CALLS {
            self.0.pop_front();
        }
        self.0.push_back((digest(id.word().as_bytes()), call));
    }

    pub(super) fn close(&mut self, id: Json<'_>) -> Option<AgentStep> {
        let id = digest(id.word().as_bytes());
        let position = self.0.iter().position(|(open, _)| *open == id)?;
        self.0.remove(position).map(|(_, call)| call)
    }

    pub(super) fn newest_like(&self, call: &AgentStep) -> Option<&AgentStep> {
        self.0.iter().rev().map(|(_, open)| open).find(|open| open.input == call.input)
    }

    pub(super) fn newest(&self) -> Option<&AgentStep> {
        self.0.back().map(|(_, call)| call)
    }
}

/// A step that has no result yet, from a tool's name and its arguments.
pub(super) fn call(name: Json<'_>, input: Json<'_>) -> AgentStep {
    let arguments = input.object();
    // A command's description is worded anew each time, so it is no part of the call.
    let command = arguments.get("command").string().filter(|_| is_any(name.word(), SHELLS));
    let mut input = command.unwrap_or_else(|| input.to_text());
    if input.len() > INPUT_BYTES {
        input = Arguments::new(&input).shortened(INPUT_BYTES);
    }
    let file = arguments.first_string(&["file_path", "filePath", "notebook_path"]);
    let file = file.map(|file| clip::head(&file, INPUT_BYTES).to_owned());
    AgentStep { file, ..AgentStep::new(clip::head(name.word(), NAME_BYTES), input, "") }
}

/// The file or the command.
pub(super) fn subject(call: &AgentStep) -> &str {
    call.file.as_deref().unwrap_or(&call.input)
}

/// A tool's result is a string or a list of blocks. One that is no text, such as an image, stays as JSON.
pub(super) fn content_text(content: Json<'_>) -> String {
    let text = |block: Json<'_>| block.object().get("text").string().unwrap_or_else(|| block.to_text());
    let blocks: Vec<String> = content.items().into_iter().map(text).collect();
    if blocks.is_empty() { content.to_text() } else { blocks.join("\n") }
}

/// A call that the provider's own event marks as denied.
pub(super) fn denied(call: AgentStep) -> Seen<'static> {
    Seen::Denied(AgentStep { output: "permission was denied".into(), failed: Some(true), ..call })
}
