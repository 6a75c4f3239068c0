//! The plan behind a status.json: `## Phase 1: Title` and `- [ ] 1.1 Task`.
//! Its other checkboxes are VERIFY blocks and success criteria.

use super::collect::collect;
use super::notes::strip_word;
use super::page::Page;
use super::{Kind, label};
use crate::model::PlanFormat;

pub(super) const KIND: Kind = Kind {
    format: PlanFormat::PhasedPlan,
    owns: |_| false,
    claims,
    read: |page| collect(page, |line| label::dotted(line.text).filter(|_| line.is_item())),
};

fn claims(page: &Page) -> bool {
    let is_numbered = |text| label::dotted(text).is_some();
    let has_shape = page.headings().any(|heading| label::named_phase(heading.text).is_some())
        && page.items().any(|item| is_numbered(item.text));
    // A list of tasks in the same shape has no plan around it, and there every checkbox is work.
    let is_task_list = page.file.name() == "tasks.md"
        || page
            .title()
            .is_some_and(|title| strip_word(title.trim_start_matches("Implementation "), "tasks").is_some());
    let has_checks = page.lines.iter().any(|line| {
        let text = label::skip_decoration(line.text);
        text.starts_with("VERIFY") || line.level.is_some() && strip_word(text, "success criteria").is_some()
    });
    has_shape && !is_task_list && (has_checks || page.items().all(|item| is_numbered(item.text)))
}
