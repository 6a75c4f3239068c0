//! Codex has no event for a call that it cannot make, such as a patch that does not apply. It only logs that.

use serde::{Deserialize, Serialize};

use super::calls::INPUT_BYTES;
use super::{Seen, Sink};
use crate::formats::{ansi, clip};
use crate::from_json::FromJson;
use crate::model::AgentStep;

pub(super) const FAILED_PATCH: &str = "apply_patch verification failed";
const BAD_ARGUMENTS: &str = "failed to parse function arguments";

/// The failure that is being logged. The lines that the patch looked for follow its first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(super) struct CodexLog(Option<AgentStep>);

impl CodexLog {
    /// Whether the line is part of a failure.
    pub(super) fn read(&mut self, line: &str, sink: &mut Sink<'_>) -> bool {
        let line = ansi::strip(clip::head(line, INPUT_BYTES));
        if let Some((_, entry)) = line.split_once(" codex_").filter(|_| line.starts_with(char::is_numeric)) {
            self.end(sink);
            self.0 = entry.split_once("error=").and_then(|(_, error)| failure(error));
        } else if let Some(step) = self.0.as_mut().filter(|step| step.input.len() < INPUT_BYTES) {
            for text in [&mut step.input, &mut step.output] {
                text.extend([" ", line.trim()]);
            }
        }
        self.0.is_some()
    }

    pub(super) fn end(&mut self, sink: &mut Sink<'_>) {
        if let Some(step) = self.0.take() {
            sink(Seen::Step(step));
        }
    }
}

fn failure(error: &str) -> Option<AgentStep> {
    let tool = [(FAILED_PATCH, "edit"), (BAD_ARGUMENTS, "call")];
    let (_, tool) = tool.into_iter().find(|(opening, _)| error.starts_with(opening))?;
    let file = error.split_once(" lines in ").map(|(_, file)| file.trim_end().trim_end_matches(':'));
    // With no file and no lines, only the error can tell one call from another.
    let step = AgentStep::new(tool, file.unwrap_or(error), error);
    Some(AgentStep { file: file.map(str::to_owned), failed: Some(true), ..step })
}
