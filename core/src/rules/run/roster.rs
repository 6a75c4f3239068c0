//! The plan as it was when a job started. An attempt settles only its own task, so the rest is put back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::from_json::FromJson;
use crate::model::{Breaker, Decided, FailureInfo, PhaseCheck, Plan, Task, TaskStatus};
use crate::notices::findings::Tampering;
use crate::order::Gather;
use crate::table::Table;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Roster {
    pub tasks: Vec<Task>,
    checks: Vec<PhaseCheck>,
    breaker: Breaker,
    failure: Option<FailureInfo>,
    /// The agent's own task.
    own: Option<String>,
    /// Whether it was asked to rewrite the tasks.
    pub is_planning: bool,
    /// Whether what it did has been reported, so that a look at the restored file adds nothing.
    pub is_reported: bool,
}

/// What an agent has done to the plan.
#[derive(Default)]
pub(super) struct Comparison {
    pub tampering: Vec<(String, Tampering)>,
    /// Whether it ticked its own task.
    pub claims_done: bool,
}

impl Roster {
    pub(super) fn of(plan: &Plan, own: Option<&str>, is_planning: bool) -> Self {
        Self {
            tasks: plan.tasks.clone(),
            checks: plan.checks.clone(),
            breaker: plan.breaker.clone(),
            failure: plan.failure_info.clone(),
            own: own.map(Into::into),
            is_planning,
            is_reported: false,
        }
    }

    /// What a person has decided meanwhile stands.
    pub(super) fn accept(&mut self, decided: &Decided) {
        for added in &decided.added {
            if self.tasks.iter().all(|task| task.id != added.id) {
                self.tasks.push(added.clone());
            }
        }
        // The agent's own task still needs its evidence.
        let stands =
            |task: &&Task| self.own.as_ref() != Some(&task.id) || task.status != TaskStatus::Completed;
        for (new, at) in
            decided.tasks.iter().zip(pair(&decided.tasks, &self.tasks)).filter(|(new, _)| stands(new))
        {
            if let Some(old) = at.and_then(|at| self.tasks.get_mut(at)) {
                restore_progress(old, new);
            }
        }
        self.checks.retain(|old| decided.checks.iter().all(|check| check.phase != old.phase));
        self.checks.extend(decided.checks.iter().cloned());
        if decided.closed_breaker {
            self.breaker = Breaker::default();
        }
    }

    /// A formatter may spell a title differently.
    pub(super) fn accept_titles(&mut self, plan: &Plan) {
        let pairs = pair(&self.tasks, &plan.tasks);
        for (old, at) in self.tasks.iter_mut().zip(pairs) {
            if let Some(new) = at.and_then(|at| plan.tasks.get(at)) {
                old.title.clone_from(&new.title);
            }
        }
    }

    pub(super) fn compare(&self, plan: &Plan) -> Comparison {
        let mut comparison = Comparison::default();
        let own = self.tasks.iter().find(|task| self.is_own(task));
        for (old, at) in self.tasks.iter().zip(pair(&self.tasks, &plan.tasks)) {
            let new = at.and_then(|at| plan.tasks.get(at));
            // A heading closes with its last subtask anyway.
            let is_own_heading = own.is_some_and(|own| own.parent.as_ref() == Some(&old.id));
            let is_ticked =
                new.is_some_and(|new| new.status == TaskStatus::Completed) && old.status.is_open();
            comparison.claims_done |= is_ticked && self.is_own(old);
            let tampering = match new {
                None if self.is_planning => continue,
                None => Tampering::Deleted,
                Some(new) if !self.is_planning && !is_same_work(old, new) => Tampering::Rewritten,
                Some(_) if is_ticked && (self.is_own(old) || is_own_heading) => continue,
                Some(_) if is_ticked => Tampering::Ticked,
                Some(new) if new.status == old.status => continue,
                Some(new) if new.status == TaskStatus::Skipped => Tampering::Skipped,
                Some(_) if !old.status.is_open() => Tampering::Unticked,
                Some(_) => continue,
            };
            comparison.tampering.push((old.id.clone(), tampering));
        }
        comparison
    }

    /// Returns the ids of the tasks that are new, which stay.
    pub(super) fn put_back(&mut self, plan: &mut Plan) -> Vec<String> {
        let pairs = pair(&self.tasks, &plan.tasks);
        let places = added(&self.tasks, &plan.tasks);
        let (mut own, mut missing) = (self.own.clone(), Vec::new());
        for (place, (old, at)) in self.tasks.iter().zip(pairs).enumerate() {
            let Some(new) = at.and_then(|at| plan.tasks.get_mut(at)) else {
                missing.push((place, old.clone()));
                continue;
            };
            if self.is_own(old) {
                own = Some(new.id.clone());
            }
            let has_failed_itself = self.is_own(old) && new.status == TaskStatus::Failed;
            if !has_failed_itself {
                restore_progress(new, old);
            }
            if !self.is_planning {
                restore_work(new, old);
            }
        }
        let mut added = Vec::new();
        for (_, task) in plan.tasks.iter_mut().enumerate().filter(|(at, _)| places.binary_search(at).is_ok())
        {
            let is_own_step = own.is_some() && task.parent == own;
            if task.status == TaskStatus::Completed && !is_own_step {
                restore_progress(task, &Task::default());
            }
            added.push(task.id.clone());
        }
        for (place, task) in missing.into_iter().filter(|_| !self.is_planning) {
            if plan.task(&task.id).is_none() {
                plan.tasks.insert(place.min(plan.tasks.len()), task);
            }
        }
        (plan.checks, plan.breaker) = (self.checks.clone(), self.breaker.clone());
        plan.failure_info = self.failure.clone().or(plan.failure_info.take());
        self.own = own;
        added
    }

    /// The id of the agent's own task. It may have changed, since an inserted line renumbers a checklist.
    pub(super) fn own(&self) -> Option<&str> {
        self.own.as_deref()
    }

    fn is_own(&self, task: &Task) -> bool {
        self.own.as_ref() == Some(&task.id)
    }
}

/// Whether `new` has each of `old`, asking for the same.
pub(super) fn has_all(old: &[Task], new: &[Task]) -> bool {
    let is_kept = |(old, at): (&Task, Option<usize>)| {
        at.and_then(|at| new.get(at)).is_some_and(|new| is_same_work(old, new))
    };
    old.iter().zip(pair(old, new)).all(is_kept)
}

/// The places in `new` of the tasks that `old` lacks.
pub(super) fn added(old: &[Task], new: &[Task]) -> Vec<usize> {
    let known: BTreeSet<usize> = pair(old, new).into_iter().flatten().gather();
    (0..new.len()).filter(|at| !known.contains(at)).collect()
}

/// For each of `old`, its place in `new`: by id and title, then by title alone, then by id alone.
fn pair(old: &[Task], new: &[Task]) -> Vec<Option<usize>> {
    type Key = fn(&Task) -> (&str, &str);
    let keys: [Key; 3] = [|task| (&task.id, &task.title), |task| ("", &task.title), |task| (&task.id, "")];
    let (mut pairs, mut taken) = (vec![None; old.len()], BTreeSet::new());
    for key in keys {
        let mut free: Table<(&str, &str), Vec<usize>> = Table::default();
        for (at, task) in new.iter().enumerate().rev().filter(|(at, _)| !taken.contains(at)) {
            free.entry(key(task)).or_default().push(at);
        }
        free.swap_remove(&("", ""));
        for (task, pair) in old.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
            *pair = free.get_mut(&key(task)).and_then(Vec::pop);
            taken.extend(*pair);
        }
    }
    pairs
}

fn is_same_work(old: &Task, new: &Task) -> bool {
    (&old.title, old.optional, old.gate.is_some()) == (&new.title, new.optional, new.gate.is_some())
        && (old.hold.is_some() == new.hold.is_some() || !(old.status.is_open() && new.status.is_open()))
}

fn restore_work(task: &mut Task, old: &Task) {
    (task.title, task.optional) = (old.title.clone(), old.optional);
    (task.hold, task.gate) = (old.hold.clone(), old.gate.clone());
}

fn restore_progress(task: &mut Task, old: &Task) {
    (task.status, task.failure_count) = (old.status, old.failure_count);
    (task.last_error, task.skip_reason) = (old.last_error.clone(), old.skip_reason.clone());
    (task.started_at, task.completed_at) = (old.started_at, old.completed_at);
}
