//! Adding up what an agent says that it has used.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::calls::NAME_BYTES;
use super::json::{Json, Object};
use super::wording::digest;
use crate::formats::clip;
use crate::from_json::FromJson;
use crate::model::{Dollars, ProviderStatus, Usage};

/// Messages that may be repeated at once, by an agent and its subagents.
const MAX_RECENT: usize = 32;

/// One output may hold several sessions, when a script starts its agent more than once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meter {
    earlier_sessions: Usage,
    /// What was counted for each recent message, by the digest of its id, newest first.
    recent: VecDeque<(u32, Usage)>,
}

impl Meter {
    pub(super) fn begin_session(&mut self, id: Json<'_>, status: &mut ProviderStatus) {
        let id = clip::head(id.word(), NAME_BYTES);
        let is_new = !id.is_empty() && status.session_id.as_deref() != Some(id);
        if is_new && status.session_id.replace(id.into()).is_some() {
            *self = Self { earlier_sessions: status.usage.unwrap_or_default(), ..Self::default() };
        }
    }

    /// Counts a message once, though each of its blocks repeats its tokens so far.
    pub(super) fn add_message(&mut self, id: Json<'_>, usage: Usage, status: &mut ProviderStatus) {
        let digest = digest(id.word().as_bytes());
        let position = self.recent.iter().position(|(seen, _)| *seen == digest && !id.is_null());
        let (_, counted) = position.and_then(|position| self.recent.remove(position)).unwrap_or_default();
        let more = Usage {
            input_tokens: usage.input_tokens.saturating_sub(counted.input_tokens),
            output_tokens: usage.output_tokens.saturating_sub(counted.output_tokens),
            cost_usd: usage.cost_usd.filter(|_| position.is_none()),
        };
        self.recent.truncate(MAX_RECENT - 1);
        self.recent.push_front((digest, counted.plus(more)));
        status.usage = Some(status.usage.unwrap_or_default().plus(more));
    }

    /// The session's own total outranks what was counted on the way.
    pub(super) fn set_total(&self, usage: Usage, status: &mut ProviderStatus) {
        status.usage = Some(self.earlier_sessions.plus(usage));
    }
}

/// Adds up the counts under the keys `input`, and those under the keys `output`.
pub(super) fn tokens(counts: &Object<'_>, input: &[&str], output: &[&str]) -> Usage {
    let sum =
        |keys: &[&str]| keys.iter().filter_map(|key| counts.get(key).integer()).fold(0, u64::saturating_add);
    Usage { input_tokens: sum(input), output_tokens: sum(output), cost_usd: None }
}

pub(super) fn cost(dollars: Json<'_>) -> Option<Dollars> {
    dollars.to_text().parse().ok()
}
