//! What a salvage keeps of an abandoned plan, and the plan that goes on with it.

use super::ownership::{self, Work};
use super::{branches, checks, creation, lifecycle, tasks};
use crate::model::{Abandon, Error, ErrorCode, Plan, Result, TaskStatus, Timestamp, shell_quote};

/// The tasks to keep, in the plan's order.
pub(crate) fn chosen(plan: &Plan, request: &Abandon) -> Vec<String> {
    let named = request.tasks.as_ref().map(|ids| tasks::with_subtasks(plan, ids));
    let kept = plan.tasks.iter().filter(|task| match &named {
        Some(ids) => ids.contains(&task.id),
        None => task.status == TaskStatus::Completed,
    });
    kept.map(|task| task.id.clone()).collect()
}

/// `<branch>-v2`, or the first later version that is free.
pub(crate) fn next_branch(branch: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut versions = (2..u32::MAX).map(|version| branches::with_suffix(branch, &format!("-v{version}")));
    versions.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The commits to copy, oldest first.
pub(crate) fn to_pick<'a>(
    plan: &Plan,
    work: &'a [Work<'a>],
    chosen: &[String],
    tasks_only: bool,
) -> Result<Vec<&'a Work<'a>>> {
    let is_kept = |work: &&Work<'_>| work.is_of(chosen) || (work.tasks.is_empty() && !tasks_only);
    let picked: Vec<&Work<'_>> = work.iter().filter(|work| !work.is_on_base).filter(is_kept).collect();
    if let Some(shared) = picked.iter().find(|work| !work.tasks.iter().all(|task| chosen.contains(task))) {
        let hint = format!("Keep all of them, with {}, or none.", option_with(plan, chosen, &shared.tasks));
        return Err(ownership::shared_with_task(shared, hint));
    }
    if picked.is_empty() && chosen.is_empty() {
        return Err(nothing_to_salvage(plan, "no completed task and no other work"));
    }
    Ok(picked)
}

pub(super) fn nothing_to_salvage(plan: &Plan, cause: &str) -> Error {
    Error::new(
        ErrorCode::EventNotAllowed,
        format!("there is nothing to salvage: plan {} has {cause}", plan.name),
        "Abandon it with --archive, or begin again with `planward restart`.",
    )
}

/// The `--tasks` that keeps `more` as well.
pub(crate) fn option_with(plan: &Plan, chosen: &[String], more: &[String]) -> String {
    let ids = plan.tasks.iter().map(|task| &task.id).filter(|id| chosen.contains(id) || more.contains(id));
    format!("--tasks {}", shell_quote(&ids.map(String::as_str).collect::<Vec<_>>().join(",")))
}

/// A chosen task stays completed if it was. Every other is pending, and every check must run again.
pub(crate) fn successor(
    original: &Plan,
    chosen: &[String],
    id: String,
    name: String,
    branch: String,
    now: Timestamp,
) -> Plan {
    let mut plan = creation::blank(id, name, Some(branch), now);
    plan.title.clone_from(&original.title);
    plan.plan_file.clone_from(&original.plan_file);
    plan.former_names.clone_from(&original.former_names);
    plan.former_names.extend(std::iter::once(&original.name).chain(&original.git_branch).cloned());
    plan.tasks.clone_from(&original.tasks);
    let others = plan
        .tasks
        .iter_mut()
        .filter(|task| task.status != TaskStatus::Completed || !chosen.contains(&task.id));
    others.for_each(tasks::reset);
    plan.checks.clone_from(&original.checks);
    checks::reset_all(&mut plan);
    lifecycle::settle(&mut plan, now);
    plan
}
