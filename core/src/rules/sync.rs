//! Keeps a plan in step with its plan file, which other tools go on editing.

use super::transition::enter;
use super::{lifecycle, tasks};
use crate::formats::plan_file::tasks_for;
use crate::formats::redact;
use crate::model::{Breaker, FailureInfo, Outline, Plan, PlanState, Policy, Task, TaskStatus, Timestamp};
use crate::notices;
use crate::order::{Gather, Order};
use crate::table::Table;

/// The copies of a plan file that could be read. The worktree's counts as the newer, where there is one.
#[derive(Clone, Copy)]
pub(crate) struct Copies<'a> {
    pub worktree: Option<&'a Outline>,
    pub committed: Option<&'a Outline>,
}

/// The file supplies the tasks. A status that changed there since the last look wins.
pub(crate) fn reconcile(plan: &mut Plan, policy: &Policy, copies: Copies<'_>, now: Timestamp) {
    let Some(file) = copies.worktree.or(copies.committed) else { return };
    let committed = copies.committed.map(|file| statuses(tasks_for(&plan.tasks, file))).unwrap_or_default();
    let listing = tasks_for(&plan.tasks, file);
    let mut earlier = Earlier::new(std::mem::take(&mut plan.tasks), listing);

    let mut any_changed = false;

    for listed in listing {
        let mut task = with_default_phase(listed.clone());
        task.last_error = task.last_error.as_deref().map(redact::error_text);
        task.seen_in_file = Some(listed.status);
        if let Some(known) = earlier.take(listed) {
            task.seen_in_commit = known.seen_in_commit;
            let is_old_commit = copies.worktree.is_none() && known.seen_in_commit == Some(listed.status);
            // A task whose completion was read from a tool's ledger stays completed if that file is gone.
            let lacks_ledger = known.in_ledger && listed.status.is_open();
            // A file takes no progress back if it gives no statuses, or if it is read for the first time and
            // has the task as pending.
            let is_first_look =
                known.seen_in_file.is_none() && (known.title.is_empty() || known.title == listed.title);
            let is_silent = file.lacks_statuses || (is_first_look && listed.status == TaskStatus::Pending);
            let has_changed =
                !is_old_commit && !lacks_ledger && !is_silent && known.seen_in_file != Some(listed.status);
            let seen_in_file = if is_old_commit { known.seen_in_file } else { task.seen_in_file };
            task = if has_changed && listed.status != known.status {
                any_changed = true;
                changed_in_file(plan, task, known)
            } else {
                Task { seen_in_file, ..with_progress_of(known, task) }
            };
        }
        if copies.committed.is_some() {
            task.seen_in_commit = committed.get(listed.id.as_str()).copied();
        }
        plan.tasks.push(task);
    }
    any_changed |= !earlier.tasks.is_empty();
    if copies.worktree.is_none() {
        // Tasks that only an uncommitted edit added must not go just because that edit is out of sight.
        let is_unlisted =
            |task: &Task| task.seen_in_commit.is_none() && !committed.contains_key(task.id.as_str());
        let mut unlisted: Vec<Task> = earlier.tasks.into_values().filter(is_unlisted).collect();
        unlisted.order_by(|one, other| one.id.cmp(&other.id));
        plan.tasks.extend(unlisted);
    }
    if file.title.is_some() {
        plan.title.clone_from(&file.title);
    }
    if any_changed {
        tasks::review_failure(plan, policy, now);
    }
    lifecycle::settle(plan, now);
}

/// The record's tasks, under the ids that they now have in the file.
struct Earlier {
    tasks: Table<String, Task>,
}

impl Earlier {
    /// An inserted line renumbers a checklist, so a task whose title moved to another id follows it.
    fn new(tasks: Vec<Task>, listing: &[Task]) -> Self {
        let mut ids_by_title: Table<&str, Option<&str>> = Table::default();
        for task in listing.iter().filter(|task| !task.title.is_empty()) {
            ids_by_title.entry(&task.title).and_modify(|id| *id = None).or_insert(Some(&task.id));
        }
        let mut by_id = Table::default();
        for task in tasks {
            match ids_by_title.get(task.title.as_str()).copied().flatten() {
                Some(id) => drop(by_id.insert(id.into(), task)),
                None => drop(by_id.entry(task.id.clone()).or_insert(task)),
            }
        }
        Self { tasks: by_id }
    }

    fn take(&mut self, listed: &Task) -> Option<Task> {
        self.tasks.swap_remove(&listed.id)
    }
}

/// The file describes a task, and the record says how far it has come.
fn with_progress_of(known: Task, listed: Task) -> Task {
    let Task { status, failure_count, last_error, skip_reason, started_at, completed_at, .. } = known;
    Task { status, failure_count, last_error, skip_reason, started_at, completed_at, ..listed }
}

fn changed_in_file(plan: &mut Plan, mut task: Task, known: Task) -> Task {
    if task.status == TaskStatus::Completed {
        tasks::clear_counter(&mut task);
        plan.breaker = Breaker::default();
        return task;
    }
    // Only a person's retry or rollback refills the counter; an agent that edits the file does not.
    Task { failure_count: known.failure_count, last_error: known.last_error, ..task }
}

/// A warning if the record has tasks done that the plan file, as last seen, does not show as done.
pub(crate) fn unmarked(plan: &Plan) -> Option<String> {
    let is_unmarked = |task: &&Task| {
        task.status == TaskStatus::Completed && task.seen_in_file.is_some_and(TaskStatus::is_open)
    };
    let ids: Vec<&str> = plan.tasks.iter().filter(is_unmarked).map(|task| &*task.id).collect();
    let file = plan.plan_file.as_ref().filter(|_| !ids.is_empty())?;
    Some(notices::plan_files::unmarked(plan, &file.path, &ids))
}

/// A warning if a live plan will go on differing from what its file says today.
pub(crate) fn difference(plan: &Plan, file: &Outline) -> Option<String> {
    let listing = tasks_for(&plan.tasks, file);
    if plan.state == PlanState::Archived {
        return None;
    }
    if !std::ptr::eq(listing, &*file.tasks) {
        return Some(notices::plan_files::keeps_every_box(plan));
    }
    // A status that has changed in the file since the last look will reach the record, so it is left out.
    let (mut plan, today) = (plan.clone(), statuses(listing));
    plan.tasks.retain(|task| today.get(&*task.id).copied() == task.seen_in_file);
    unmarked(&plan)
}

/// After a write-back: what the file now says is no change by another tool.
pub(crate) fn mark_seen(plan: &mut Plan, file: &Outline) {
    let statuses = statuses(tasks_for(&plan.tasks, file));
    for task in &mut plan.tasks {
        task.seen_in_file = statuses.get(task.id.as_str()).copied();
    }
}

/// planward itself committed the file like this.
pub(crate) fn mark_committed(plan: &mut Plan, file: &Outline) {
    mark_seen(plan, file);
    for task in &mut plan.tasks {
        task.seen_in_commit = task.seen_in_file;
    }
}

/// The worktree's copy goes back to the committed one, which is no change by another tool.
pub(crate) fn forget_write_back(plan: &mut Plan) {
    for task in &mut plan.tasks {
        task.seen_in_file = task.seen_in_commit.or(task.seen_in_file);
    }
}

/// A plan seen for the first time takes the state that its file gives.
pub(crate) fn take_state(plan: &mut Plan, policy: &Policy, file: &Outline) {
    let at = plan.state_changed_at;
    match file.plan_state {
        Some(PlanState::Failed) if plan.summary.open() > 0 => {
            let mut failure = file
                .failure_info
                .clone()
                .unwrap_or(FailureInfo { last_failure_at: at, ..FailureInfo::default() });
            failure.last_error = redact::error_text(&failure.last_error);
            if let Some(task) =
                plan.tasks.iter_mut().find(|task| Some(&task.id) == failure.failed_task_id.as_ref())
            {
                task.failure_count = failure.failure_count.max(policy.failures.task_attempts);
            }
            plan.failure_info = Some(failure);
            lifecycle::settle(plan, at);
        }
        Some(PlanState::Abandoned) => {
            plan.abandonment.clone_from(&file.abandonment);
            enter(
                plan,
                PlanState::Abandoned,
                file.abandonment.as_ref().and_then(|why| why.reason.clone()),
                at,
            );
        }
        // A branch is proof that the plan is not archived, whatever an old file says.
        Some(PlanState::Archived) if plan.git_branch.is_none() => enter(plan, PlanState::Archived, None, at),
        _ => {}
    }
}

pub(super) fn with_default_phase(mut task: Task) -> Task {
    if task.phase.is_none() {
        task.phase = task.id.split_once('.').map(|(phase, _)| phase.into());
    }
    task
}

fn statuses(tasks: &[Task]) -> Table<&str, TaskStatus> {
    tasks.iter().map(|task| (task.id.as_str(), task.status)).gather()
}
