//! Ralph's fix_plan.md: a checklist under headings of priority, often without ids.

use super::{Kind, checklist};
use crate::model::PlanFormat;

pub(super) const KIND: Kind = Kind {
    format: PlanFormat::RalphFixPlan,
    owns: |file| file.name().to_ascii_lowercase().ends_with("fix_plan.md"),
    claims: |page| page.is_titled("fix plan"),
    read: checklist::read,
};
