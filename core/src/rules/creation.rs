//! New plans.

use std::collections::BTreeSet;

use super::{admission, checks, idle, lifecycle, outbox, sync};
use crate::formats::{names, plan_file};
use crate::model::{
    Error, ErrorCode, EventKind, NewPlan, NoticeKind, Plan, PlanState, Policy, Result, SCHEMA_VERSION, Task,
    Timestamp,
};

const MAX_NAME_BYTES: usize = 4096;
const ID_SUFFIX_DIGITS: usize = 8;
const NUL_HINT: &str = "Leave it out: stored text cannot hold one.";

pub(crate) fn create(new: NewPlan, now: Timestamp) -> Result<Plan> {
    check_name(&new.name)?;
    check_tasks(&new.tasks)?;
    if let Some(branch) = new.branch.as_deref().filter(|branch| !names::is_valid_branch(branch)) {
        let message = format!("{branch:?} is not a branch name that git accepts");
        return Err(Error::new(ErrorCode::InvalidName, message, "See `git check-ref-format --help`."));
    }
    if new.id.as_ref().is_some_and(|id| id.contains('\0')) {
        return Err(Error::new(ErrorCode::InvalidInput, "the plan's id has a NUL", NUL_HINT));
    }
    let id = new.id.unwrap_or_else(|| id_for(&new.name, &now.to_string()));
    let mut plan = blank(id, new.name, new.branch, now);
    plan.title = new.title;
    plan.tasks = new.tasks.into_iter().map(sync::with_default_phase).collect();
    plan_file::inherit(&mut plan.tasks);
    lifecycle::settle(&mut plan, now);
    Ok(plan)
}

/// Adds tasks at the end of a plan's list. A plan that was completed is at work again.
pub(crate) fn add_tasks(plan: &mut Plan, policy: &Policy, new: Vec<Task>, now: Timestamp) -> Result<()> {
    admission::check(plan, policy, &EventKind::Planned {}.into(), now)?;
    if plan.plan_file.is_some() || plan.tasks.iter().any(|task| task.seen_in_file.is_some()) {
        let message = format!("plan {} takes its tasks from a file", plan.name);
        return Err(Error::new(ErrorCode::EventNotAllowed, message, "Add them to that file."));
    }
    let mut tasks = plan.tasks.clone();
    tasks.extend(new.into_iter().map(sync::with_default_phase));
    check_tasks(&tasks)?;
    plan_file::inherit(&mut tasks);
    for task in tasks.into_iter().skip(plan.tasks.len()) {
        if let Some(phase) =
            task.phase.as_deref().filter(|_| task.status.is_open() && !task.is_unstarted_optional())
        {
            checks::require_again(plan, phase);
        }
        // If an agent is at work, the run must not take the new task for one that the agent added.
        if let Some(decided) = &mut plan.decided {
            decided.added.push(task.clone());
        }
        plan.tasks.push(task);
    }
    plan.revise();
    idle::wake(plan, now);
    lifecycle::settle(plan, now);
    if plan.state != PlanState::Completed {
        outbox::withdraw(plan, &[NoticeKind::Completed]);
    }
    Ok(())
}

/// A plan with no tasks yet.
pub(crate) fn blank(id: String, name: String, branch: Option<String>, now: Timestamp) -> Plan {
    Plan {
        schema_version: SCHEMA_VERSION,
        id,
        name,
        state: if branch.is_some() { PlanState::Active } else { PlanState::Created },
        state_changed_at: now,
        last_activity_at: now,
        git_branch: branch,
        attempt: 1,
        ..Plan::default()
    }
}

/// An id starts with the name, so that even a record too damaged to read can be tied to its plan.
pub(crate) fn id_for(name: &str, salt: &str) -> String {
    let digits = names::fingerprint(format!("{name}\n{salt}").as_bytes());
    format!("{}-{digits:.ID_SUFFIX_DIGITS$}", names::slug(name))
}

/// An id names a folder, so one from an archive tag is checked first.
pub(crate) fn is_valid_id(id: &str) -> bool {
    id.rsplit_once('-').is_some_and(|(stem, digits)| {
        stem == names::slug(stem)
            && digits.len() == ID_SUFFIX_DIGITS
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

pub(crate) fn id_belongs_to(id: &str, name: &str) -> bool {
    id.rsplit_once('-').is_some_and(|(stem, _)| stem == names::slug(name))
}

/// Commits made so far carry the old name, and must stay the plan's.
pub(crate) fn rename(plan: &mut Plan, name: &str) {
    if plan.name != name {
        let former = std::mem::replace(&mut plan.name, name.into());
        plan.former_names.extend(std::iter::once(former).chain(plan.git_branch.clone()));
    }
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    if !name.trim().is_empty() && name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::InvalidName,
        format!("{:?} cannot be a plan's name", name.chars().take(60).collect::<String>()),
        format!("A name is one line of text, of at most {MAX_NAME_BYTES} bytes."),
    ))
}

fn check_tasks(tasks: &[Task]) -> Result<()> {
    let invalid = |message, hint| Err(Error::new(ErrorCode::InvalidInput, message, hint));
    let mut ids = BTreeSet::new();
    for Task { id, .. } in tasks {
        if id.contains('\0') {
            return invalid(format!("the task id {id:?} has a NUL"), NUL_HINT);
        }
        if id.trim().is_empty() || !ids.insert(id) {
            return invalid(
                format!("the task id {id:?} is empty or repeated"),
                "Give each task an id of its own.",
            );
        }
    }
    for task in tasks {
        if let Some(unknown) = task.depends_on.iter().chain(&task.parent).find(|id| !ids.contains(id)) {
            let message = format!("task {} refers to task {unknown}, which is not in the list", task.id);
            return invalid(message, "Add that task, or remove the reference.");
        }
    }
    Ok(())
}
