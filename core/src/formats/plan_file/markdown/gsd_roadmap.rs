//! GSD's ROADMAP.md. Its plans are the tasks; the boxes that sum up a phase are the phases themselves.

use std::collections::BTreeSet;

use super::collect::collect;
use super::label;
use super::page::Page;
use crate::formats::plan_file::draft::Draft;
use crate::formats::plan_file::places::is_under;
use crate::model::Result;
use crate::order::Gather;

pub(super) fn claims(page: &Page) -> bool {
    let has = |is_wanted: fn(&str) -> bool| page.items().any(|item| is_wanted(item.text));
    let (has_plans, has_phases) =
        (has(|text| label::gsd_plan(text).is_some()), has(|text| label::named_phase(text).is_some()));
    let is_owned = page.file.name().ends_with("ROADMAP.md") && is_under(page.file.path, &[".planning"]);
    if is_owned { has_plans || has_phases } else { has_plans && has_phases && page.is_titled("roadmap") }
}

pub(super) fn read<'a>(page: &Page<'a>) -> Result<Draft<'a>> {
    let plans = page.items().filter_map(|item| label::gsd_plan(item.text)?.id);
    let planned: BTreeSet<&str> = plans.map(phase_of).gather();
    let rule = "each plan like 01-02, or else the box of a phase that has none";
    let mut draft = collect(page, rule, |line| {
        let unplanned = || {
            label::named_phase(line.text)
                .filter(|phase| phase.id.is_some_and(|id| !planned.contains(phase_of(id))))
        };
        label::gsd_plan(line.text).or_else(unplanned).filter(|_| line.is_item())
    })?;
    for task in &mut draft.outline.tasks {
        task.phase = Some(phase_of(&task.id).into());
        // Its box stands above the plans that it must follow.
        if !task.id.contains('-') && !planned.is_empty() && task.status.is_open() {
            task.hold = Some("not planned yet".into());
        }
    }
    let used: BTreeSet<_> = draft.outline.tasks.iter().filter_map(|task| task.phase.as_ref()).gather();
    draft.outline.phases.retain(|phase| used.contains(&phase.id));
    Ok(draft)
}

/// The `2.1` of `02.1-03`.
fn phase_of(id: &str) -> &str {
    let number = id.split('-').next().unwrap_or(id);
    number.strip_prefix('0').filter(|rest| label::starts_with_digit(rest)).unwrap_or(number)
}
