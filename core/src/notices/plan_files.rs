//! Where a plan's record and its file say different things.

use super::text::{listed, plain_text};
use crate::model::Plan;

pub(crate) fn unmarked(plan: &Plan, path: &str, ids: &[&str]) -> String {
    plain_text(&format!(
        "Plan {} has {} done, which {path} does not show. Mark that there, or with the file's own tool.",
        plan.name,
        listed("task", ids),
    ))
}

pub(crate) fn not_checked_out(plan: &Plan) -> Option<String> {
    Some(plain_text(&format!(
        "{} does not show this yet, since its branch is not checked out. `{}` brings it up to date.",
        plan.plan_file.as_ref()?.path,
        super::choices::named("start", plan),
    )))
}

pub(crate) fn keeps_every_box(plan: &Plan) -> String {
    plain_text(&format!("Plan {} was begun with a task for each checkbox, and keeps those tasks.", plan.name))
}
