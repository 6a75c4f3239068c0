//! Plain text shows no calls, so each line that reports an error stands for a call that failed.

use serde::{Deserialize, Serialize};

use super::wording::{digest, reports_error};
use crate::formats::clip;
use crate::formats::text::without_colours;
use crate::model::AgentStep;

/// The tool of a step that is only a line of text.
pub(crate) const TEXT_TOOL: &str = "text";
const ERROR_BYTES: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Text {
    after_error: bool,
    /// The indented line under the last error that had one.
    place: Option<u32>,
}

impl Text {
    pub(super) fn read(&mut self, line: &str) -> Option<AgentStep> {
        let line = without_colours(clip::head(line, ERROR_BYTES));
        let after_error = std::mem::replace(&mut self.after_error, reports_error(&line));
        if self.after_error {
            return Some(AgentStep { failed: Some(true), ..AgentStep::new(TEXT_TOOL, "", line.trim()) });
        }
        // One build may report the same error for many places. A new place is a new result.
        let place = (after_error && line.starts_with([' ', '\t'])).then(|| digest(line.as_bytes()))?;
        let moved = self.place.replace(place).is_some_and(|earlier| earlier != place);
        moved.then(|| AgentStep::new(TEXT_TOOL, "", ""))
    }
}
