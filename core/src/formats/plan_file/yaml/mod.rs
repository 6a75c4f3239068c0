//! The plans that are YAML, and a tree of it in which each value knows its place in the file.

pub(super) mod bmad;
pub(super) mod cursor;
mod tree;

use self::tree::Node;
use super::File;
use super::draft::{Draft, Mark};
use crate::model::TaskStatus;

pub(super) use self::tree::scalar_in;

pub(super) fn claims(file: &File) -> bool {
    let name = file.name();
    let has_stories = || file.text.split(['\n', '\r']).any(|line| line.starts_with("development_status:"));
    name.ends_with(".yaml") || name.ends_with(".yml") || !name.ends_with(".md") && has_stories()
}

/// Notes `status` as the done mark of the task at `index`, with its words for done and for not done.
fn declare_mark(draft: &mut Draft, index: usize, status: Node, [done, open]: [&'static str; 2]) {
    let is_set = draft.task(index).is_some_and(|task| task.status == TaskStatus::Completed);
    let flipped = if is_set { open } else { done }.into();
    draft.marks.extend(status.own_span().map(|span| Mark { task: index, span, is_set, flipped }));
}
