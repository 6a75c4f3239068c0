//! Ralph's fix_plan.md: a checklist under headings of priority, often without ids.

use super::page::Page;
use super::{Kind, checklist, headings};
use crate::formats::plan_file::draft::Draft;
use crate::model::{PlanFormat, Result};

pub(super) const KIND: Kind = Kind {
    format: PlanFormat::RalphFixPlan,
    owns: |file| file.name().to_ascii_lowercase().ends_with("fix_plan.md"),
    claims: |page| page.is_titled("fix plan"),
    read,
};

fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let mut draft = checklist::read(page)?;
    if !checklist::has_bare_task_headings(page) {
        headings::mark_optional(page, |_, line| line.is_item(), &mut draft.outline.tasks);
    }
    Ok(draft)
}
