//! A Superpowers plan: `### Task 1: Title`, with checkboxes for its steps.

use super::notes::strip_word;
use super::page::Page;
use super::{Kind, checklist};
use crate::model::PlanFormat;

/// Other plans share its folders, so the path proves nothing.
pub(super) const KIND: Kind =
    Kind { format: PlanFormat::Superpowers, owns: |_| false, claims, read: checklist::read_headings };

fn claims(page: &Page) -> bool {
    let is_telling = |text: &str| {
        text.contains("superpowers:")
            || ["**Tech Stack", "**Architecture:"].iter().any(|label| text.starts_with(label))
            || text.strip_prefix("**").and_then(|bold| strip_word(bold, "step 1")).is_some()
    };
    checklist::has_task_headings(page) && page.lines.iter().any(|line| is_telling(line.text))
}
