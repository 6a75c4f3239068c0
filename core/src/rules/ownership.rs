//! Which commits still stand, whose work each is, and when a task's commits cannot be undone.

use std::collections::BTreeSet;

use crate::formats::commit::{Attribution, Attributor};
use crate::formats::commit_log::Commit;
use crate::model::{Error, ErrorCode, Plan, Result, TaskStatus};
use crate::notices::text::listed;
use crate::order::Gather;
use crate::table::{Keys, Table};

/// What git says about a plan's branch. Each list has parents first.
#[derive(Default)]
pub(crate) struct History {
    pub tip: Option<String>,
    /// The commits that the base lacks.
    pub on_branch: Vec<Commit>,
    /// The base's latest commits.
    pub on_base: Vec<Commit>,
    /// The commits that were made on the branch, as far as its reflog knows.
    pub made_here: BTreeSet<String>,
    /// Whether the base has all of the branch's work, if only squashed.
    pub is_merged: bool,
}

/// A commit that is no merge, and neither reverts another nor was reverted.
pub(crate) struct Work<'a> {
    pub commit: &'a Commit,
    /// Empty for work of no task of this plan.
    pub tasks: Vec<String>,
    pub names_plan: bool,
    pub is_on_base: bool,
}

impl Work<'_> {
    pub(crate) fn is_of(&self, tasks: &[String]) -> bool {
        self.tasks.iter().any(|task| tasks.contains(task))
    }
}

/// The work that stands, parents first.
pub(crate) fn standing<'a>(plan: &Plan, history: &'a History) -> Vec<Work<'a>> {
    let attributor = Attributor::new(plan, &plan.former_names);
    let mut earlier: Vec<&Commit> = history.on_base.iter().chain(&history.on_branch).collect();
    let mut reverted = Keys::default();
    let mut work = Vec::new();
    // Newest first: a revert that was itself reverted undoes nothing.
    while let Some(commit) = earlier.pop() {
        if commit.is_merge() || reverted.contains(&commit.id) {
            continue;
        }
        let is_on_base = earlier.len() < history.on_base.len();
        let (tasks, names_plan) = match attributor.attribute(&commit.message) {
            Attribution::Tasks { ids, names_plan } => (ids, names_plan),
            Attribution::Revert(named) => {
                let targets = targets(commit, &named, &earlier, &reverted);
                // Undoing something of the base's is work of the branch.
                let is_within_branch = targets.iter().any(|at| *at >= history.on_base.len());
                reverted.extend(targets.iter().filter_map(|at| Some(&earlier.get(*at)?.id)));
                if is_within_branch {
                    continue;
                }
                (Vec::new(), false)
            }
            Attribution::OtherPlan(_) | Attribution::Nothing => (Vec::new(), false),
        };
        work.push(Work { commit, tasks, names_plan, is_on_base });
    }
    work.reverse();
    work
}

/// Where a revert's targets are in `earlier`. After a rebase its ids are stale, and its subject decides.
fn targets(revert: &Commit, named: &[String], earlier: &[&Commit], reverted: &Keys<&String>) -> Vec<usize> {
    let by_id = named.iter().filter_map(|id| earlier.iter().rposition(|commit| commit.id.starts_with(id)));
    let mut found: Vec<usize> = by_id.collect();
    if found.is_empty() {
        found.extend(
            earlier.iter().rposition(|commit| revert.quotes(commit) && !reverted.contains(&commit.id)),
        );
    }
    found
}

/// The commits to revert in order to undo `tasks`, newest first. `plan` is as it was before the event.
pub(crate) fn to_revert<'a>(
    plan: &Plan,
    history: &History,
    work: &'a [Work<'a>],
    tasks: &[String],
) -> Result<Vec<&'a Work<'a>>> {
    let (on_base, own): (Vec<&Work<'_>>, Vec<&Work<'_>>) =
        work.iter().rev().filter(|work| work.is_of(tasks)).partition(|work| work.is_on_base);
    let merged_in = merged_in(history);
    // Earlier plans used the same task ids, so an id alone does not make a commit on the base this plan's.
    let is_this_plans = |found: &Work<'_>| {
        let is_unaccounted_for = |id: &String| {
            plan.task(id).is_some_and(|task| task.status == TaskStatus::Completed)
                && !own.iter().any(|work| work.tasks.contains(id))
        };
        history.made_here.contains(&found.commit.id)
            || ((found.names_plan || merged_in.contains(found.commit.id.as_str()))
                && found.tasks.iter().filter(|id| tasks.contains(id)).any(is_unaccounted_for))
    };
    let is_copied = |work: &Work<'_>| on_base.iter().any(|found| found.commit.is_copy_of(work.commit));
    let landed = own.iter().find(|work| history.is_merged || is_copied(work));
    if let Some(work) = landed.or_else(|| on_base.iter().find(|found| is_this_plans(found))) {
        return Err(Error::new(
            ErrorCode::AlreadyOnBase,
            format!(
                "the work of {} is already on the base branch: {}",
                listed("task", &work.tasks),
                work.commit
            ),
            by_hand(work.commit),
        ));
    }
    if let Some(shared) = own.iter().find(|work| !work.tasks.iter().all(|task| tasks.contains(task))) {
        let way_on = "If it is all of one phase, undo the phase.";
        return Err(shared_with_task(shared, format!("{way_on} {}", by_hand(shared.commit))));
    }
    Ok(own)
}

/// The branch's first-parent line, down to where it meets the base's. Any of the base's commits on it were
/// merged from this branch, or from one that it continues.
fn merged_in(history: &History) -> BTreeSet<&str> {
    let all = history.on_base.iter().chain(&history.on_branch);
    let parents: Table<&str, Option<&str>> =
        all.map(|commit| (commit.id.as_str(), commit.parents.first().map(String::as_str))).gather();
    // Bounded, since a damaged answer of git's can make a commit its own ancestor.
    let line = |tip| std::iter::successors(tip, |id| *parents.get(id)?).take(parents.len() + 1);
    let main_line: BTreeSet<&str> = line(history.on_base.last().map(|tip| tip.id.as_str())).gather();
    line(history.tip.as_deref()).take_while(|id| !main_line.contains(id)).gather()
}

pub(crate) fn shared_with_task(work: &Work<'_>, hint: String) -> Error {
    let message =
        format!("commit {} holds the work of {} together", work.commit, listed("task", &work.tasks));
    Error::new(ErrorCode::SharedCommit, message, hint)
}

/// A commit that was reverted belongs to no task, so this gets past every refusal.
pub(crate) fn by_hand(commit: &Commit) -> String {
    format!("Undo it yourself with `git revert {:.12}`, then run this command again.", commit.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_is_its_own_parent_ends_its_line() {
        let looped = |id: &str| vec![Commit { id: id.into(), parents: vec![id.into()], ..Commit::default() }];
        let (on_base, on_branch) = (looped("a"), looped("b"));
        let history = History { tip: Some("b".into()), on_base, on_branch, ..History::default() };
        assert_eq!(merged_in(&history), ["b"].into());
    }
}
