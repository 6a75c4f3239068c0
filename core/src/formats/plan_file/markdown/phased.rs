//! The plan behind a status.json: `## Phase 1: Title` and `- [ ] 1.1 Task`.
//! Its other checkboxes are VERIFY blocks and success criteria.

use super::collect::collect;
use super::notes::strip_word;
use super::page::Page;
use super::{Kind, fix_plan, label};
use crate::model::PlanFormat;

pub(super) const KIND: Kind = Kind {
    format: PlanFormat::PhasedPlan,
    owns: |_| false,
    claims,
    read: |page| {
        collect(page, "each checkbox with an id like 1.1", |line| {
            label::dotted(line.text).filter(|_| line.is_item())
        })
    },
};

fn claims(page: &Page) -> bool {
    let is_numbered = |text| label::dotted(text).is_some();
    let has_shape = page.headings().any(|heading| label::named_phase(heading.text).is_some())
        && page.items().any(|item| is_numbered(item.text));
    let has_verify = page.lines.iter().any(|line| label::skip_decoration(line.text).starts_with("VERIFY"));
    let has_criteria = page
        .headings()
        .any(|heading| strip_word(label::skip_decoration(heading.text), "success criteria").is_some());
    // In a list of tasks of the same shape, every checkbox is work.
    let is_plan = page.is_titled("plan") || page.title().is_some() && !page.is_titled("task");
    let is_plain = page.items().all(|item| is_numbered(item.text)) && !(fix_plan::KIND.claims)(page);
    has_shape && page.file.name() != "tasks.md" && (has_verify || is_plan && (has_criteria || is_plain))
}
