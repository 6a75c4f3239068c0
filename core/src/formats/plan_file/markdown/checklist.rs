//! Any Markdown checklist: every checkbox is a task, or else every `Task N` heading.

use super::collect::collect;
use super::page::Page;
use super::{Kind, label};
use crate::formats::plan_file::draft::Draft;
use crate::model::{PlanFormat, Result};

pub(super) const KIND: Kind = Kind { format: PlanFormat::Checklist, owns: |_| false, claims: |_| true, read };

pub(super) fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    if has_bare_task_headings(page) {
        return read_headings(page);
    }
    collect(page, "each checkbox", |line| line.is_item().then(|| label::any(line.text)))
}

pub(super) fn read_headings<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    collect(page, "each heading like \"Task 1\"", |line| {
        label::named_task(line.text).filter(|_| line.level.is_some())
    })
}

pub(super) fn has_task_headings(page: &Page) -> bool {
    page.headings().any(|heading| label::named_task(heading.text).is_some())
}

/// Whether most `Task N` headings have no checkbox under them, so that the boxes cannot be the plan.
pub(super) fn has_bare_task_headings(page: &Page) -> bool {
    let (mut headings, mut with_boxes) = (0, 0);
    let mut bare_level = None;
    for line in &page.lines {
        match line.level {
            Some(level) if label::named_task(line.text).is_some() => {
                headings += 1;
                bare_level = Some(level);
            }
            Some(level) => bare_level = bare_level.filter(|&open| open < level),
            None if line.is_item() && bare_level.take().is_some() => with_boxes += 1,
            None => {}
        }
    }
    with_boxes * 2 < headings
}
