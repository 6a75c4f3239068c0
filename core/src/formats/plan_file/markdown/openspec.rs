//! OpenSpec's tasks.md: `## 1. Section` and `- [ ] 1.1 Task`. Every checkbox counts, as it does there.

use super::page::Page;
use super::{Kind, checklist, label};
use crate::formats::plan_file::places::is_under;
use crate::model::PlanFormat;

pub(super) const KIND: Kind = Kind {
    format: PlanFormat::Openspec,
    owns: |file| is_under(file.path, &["openspec", "changes"]),
    claims,
    read: checklist::read,
};

fn claims(page: &Page) -> bool {
    let has_sections = page.headings().any(|heading| label::numbered(heading.text).is_some());
    let is_dotted_task =
        |text| label::named_task(text).and_then(|label| label.id).is_some_and(|id| id.contains('.'));
    has_sections && page.items().any(|item| label::dotted(item.text).is_some())
        || page.headings().any(|heading| is_dotted_task(heading.text))
}

/// Outside OpenSpec's folder, numbered sections alone could be anybody's plan.
pub(super) fn is_task_list(page: &Page) -> bool {
    let top = || page.items().filter(|item| item.indent == 0);
    let numbered = top().filter(|item| label::dotted(item.text).is_some()).count();
    page.file.name() == "tasks.md" || page.is_titled("tasks") || numbered * 2 > top().count()
}
