//! A branch's merge state, from what the history says of its tips.

use crate::model::MergeState;

/// A branch that was fast-forwarded looks as empty as a new one, unless something shows work of its own.
/// A tip that someone pushed after the local one must be in the base as well.
pub(crate) fn of_branch(tip: MergeState, was_forwarded: bool, newer_tip: Option<MergeState>) -> MergeState {
    match newer_tip {
        Some(MergeState::Unmerged) => MergeState::Unmerged,
        _ if was_forwarded => MergeState::Merged,
        _ => tip,
    }
}

/// Whether a commit's message says that it is the plan's work.
pub(crate) fn names_plan(message: &str, plan: &str) -> bool {
    let is_its_line = |line: &str| line.strip_prefix("Plan:").is_some_and(|name| name.trim() == plan);
    message.starts_with(&format!("[{plan}]")) || message.lines().any(is_its_line)
}
