//! Which of a hook's calls were made together. Only the event that ends a batch shows it.

use serde::{Deserialize, Serialize};

use crate::formats::stream::hook::HookKind;
use crate::formats::stream::wording::digest;
use crate::from_json::FromJson;
use crate::model::AgentStep;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct HookBatches {
    /// Whether the end of a batch has been seen. Until then the hook may not be getting that event at all, so
    /// each call is a batch of its own.
    are_told: bool,
    number: u32,
    last_input: u32,
}

impl HookBatches {
    /// The event's steps, each with its batch.
    pub(super) fn steps(&mut self, event: HookKind) -> Vec<AgentStep> {
        let (mut steps, ends_batch) = match event {
            HookKind::Step(step) => (vec![*step], false),
            HookKind::BatchEnd(refused) => (refused, true),
            HookKind::Reset | HookKind::Other => return Vec::new(),
        };
        self.are_told |= ends_batch;
        for step in &mut steps {
            let input = digest(step.input.as_bytes());
            let is_again = std::mem::replace(&mut self.last_input, input) == input;
            self.number = self.number.wrapping_add(u32::from(is_again || !self.are_told));
            step.batch = Some(self.number.to_string());
        }
        self.number = self.number.wrapping_add(u32::from(ends_batch));
        steps
    }
}
