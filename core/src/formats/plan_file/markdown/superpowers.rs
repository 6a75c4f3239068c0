//! A Superpowers plan: `### Task 1: Title`, with checkboxes for its steps. Its progress may be in a ledger.

use super::notes::strip_word;
use super::page::Page;
use super::{Kind, checklist, label};
use crate::formats::plan_file::draft::Draft;
use crate::formats::plan_file::places;
use crate::model::{PlanFormat, TaskStatus};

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

/// Takes in lines such as `Task 1: complete (…)`, if the ledger's first line names this plan.
pub(super) fn apply_ledger(draft: &mut Draft) {
    let Some(ledger) = draft.file.companion_text() else { return };
    let mut lines = ledger.split(['\n', '\r']);
    let named = lines
        .next()
        .and_then(|first| first.split_once("plan:"))
        .map(|(_, path)| path.trim().trim_matches('`'));
    if named.is_none_or(|path| places::file_name(path) != draft.file.name()) {
        return;
    }
    for entry in lines.filter_map(|line| label::named_task(line.trim_start_matches("- "))) {
        let index = entry.id.and_then(|id| draft.index_of(id));
        let task = index.and_then(|index| draft.outline.tasks.get_mut(index));
        let (Some(task), news) = (task.filter(|task| task.status.is_open()), entry.title()) else { continue };
        if strip_word(&news, "complete").is_some() {
            (task.status, task.hold, task.in_ledger) = (TaskStatus::Completed, None, true);
        } else if strip_word(&news, "blocked").is_some() {
            task.hold = Some("blocked, says the ledger".into());
        } else if strip_word(&news, "fix round").is_some() {
            (task.status, task.hold) = (TaskStatus::InProgress, None);
        }
    }
}
