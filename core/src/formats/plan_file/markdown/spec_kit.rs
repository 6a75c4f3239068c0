//! Spec Kit's tasks.md: `- [ ] T001 [P] Task`, or `### T001`. Its other checkboxes review the plan.

use std::collections::BTreeSet;

use super::collect::collect;
use super::page::Page;
use super::{Kind, label};
use crate::formats::plan_file::draft::Draft;
use crate::model::{PlanFormat, Result};
use crate::order::Gather;

/// Any project may have a `specs` folder, so the path proves nothing.
pub(super) const KIND: Kind = Kind { format: PlanFormat::SpecKit, owns: |_| false, claims, read };

/// Spec Kit's reading drops every box without such an id, so one stray `T1000` must not be enough.
fn claims(page: &Page) -> bool {
    let lines = page.items().chain(page.headings());
    let ids: Vec<_> = lines.filter_map(|line| label::t_number(line.text)?.id).collect();
    let is_padded =
        |id: &&&str| id.trim_start_matches(['T', '-']).bytes().take_while(u8::is_ascii_digit).count() >= 3;
    ids.contains(&"T001") || ids.iter().filter(is_padded).count() >= 3 || ids.len() * 2 > page.items().count()
}

fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let item_ids: BTreeSet<_> = page.items().filter_map(|item| label::t_number(item.text)?.id).gather();
    // A heading is a task unless it only gathers tasks, or has notes on one, that are list items.
    let mut gathering = BTreeSet::new();
    let mut heading = None;
    for line in &page.lines {
        if line.level.is_some() {
            heading = label::t_number(line.text).and_then(|label| label.id);
        } else if line.is_item() && label::t_number(line.text).is_some() {
            gathering.extend(heading.take());
        }
    }
    let is_task_heading = |id: &str| {
        let first_of_range = id.split_once("-T").map_or(id, |(first, _)| first);
        !item_ids.contains(first_of_range) && !gathering.contains(id)
    };
    collect(page, "each checkbox or heading with an id like T001", |line| {
        label::t_number(line.text).filter(|label| line.is_item() || label.id.is_some_and(is_task_heading))
    })
}
