//! Kiro's tasks.md: `1.` and `1.1`, each citing its requirements. `[ ]*` is optional.

use super::page::Page;
use super::{Kind, checklist};
use crate::formats::plan_file::draft::Draft;
use crate::formats::plan_file::places::is_under;
use crate::model::{PlanFormat, Result, TaskStatus};

pub(super) const KIND: Kind =
    Kind { format: PlanFormat::Kiro, owns: |file| is_under(file.path, &[".kiro", "specs"]), claims, read };

fn claims(page: &Page) -> bool {
    let cites_requirements = |text: &str| {
        text.starts_with(['_', '*']) && text.get(1..).is_some_and(|rest| rest.starts_with("Requirements:"))
    };
    // Some put it at the end of the task's own line.
    let cites_inline = |text: &str| {
        text.ends_with(")_") && text.rsplit_once("_(").is_some_and(|(_, note)| note.contains("Req"))
    };
    page.items().any(|item| cites_inline(item.text))
        || page.lines.iter().any(|line| {
            cites_requirements(line.text) || line.checkbox.is_some_and(|checkbox| checkbox.starred)
        })
}

fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let mut draft = checklist::read(page)?;
    // Kiro's `[~]` is queued, not started.
    for mark in draft.marks.iter().filter(|mark| page.file.text.get(mark.span.clone()) == Some("~")) {
        if let Some(task) = draft.outline.tasks.get_mut(mark.task) {
            task.status = TaskStatus::Pending;
        }
    }
    Ok(draft)
}
