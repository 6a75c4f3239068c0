//! Finds the repository's plans: records, branches and status.json files, matched up.
//!
//! [`Survey::take`] only says which plans there are. [`load`] then reads their tasks and activity, for
//! as few or as many as the command needs.

mod activity;
pub(super) mod candidates;
mod discovery;
mod merges;
mod plan_files;
mod selection;
pub(super) mod worktrees;

use std::collections::BTreeSet;

pub(super) use merges::{Proof, detect as detect_merges};
pub(super) use plan_files::{FileCopy, outline_of};

use super::Session;
use crate::git::merged::Verdict;
use crate::git::refs::HEADS;
use crate::host::side_by_side;
use crate::model::{Error, MergeState, Plan, PlanState, Result, Timestamp};
use crate::rules::{branches, creation};

pub(super) struct Survey {
    /// Sorted by name, if [`Survey::take`] found them.
    pub plans: Vec<LoadedPlan>,
    /// Records that cannot be read, each with its id.
    pub damaged: Vec<(String, Error)>,
    /// What `.claude/current-plan.txt` says.
    pointer: Option<String>,
    ids: BTreeSet<String>,
}

/// A plan, and what the repository says about it.
#[derive(Clone)]
pub(super) struct LoadedPlan {
    pub plan: Plan,
    /// The state in its record. Absent until a command first writes one.
    pub recorded_state: Option<PlanState>,
    /// The commit of its branch: the local one, unless only the remote has it.
    pub tip: Option<String>,
    /// Where its plan file can be written.
    pub file: Option<FileCopy>,
    /// Set by [`detect_merges`], like `own_commits`.
    pub merge: MergeState,
    /// How many commits its branch is ahead of the base.
    pub own_commits: Option<u32>,
    /// Whether its reflog shows commits that were made on the branch itself.
    pub was_committed_to: bool,
    /// When its uncommitted work, if it has any, was last edited.
    pub edited_at: Option<Timestamp>,
    /// Why its record or plan file cannot be trusted.
    pub problem: Option<Error>,
    pub warnings: Vec<String>,
}

impl LoadedPlan {
    pub(super) fn new(plan: Plan, tip: Option<String>) -> Self {
        Self {
            plan,
            recorded_state: None,
            tip,
            file: None,
            merge: MergeState::default(),
            own_commits: None,
            was_committed_to: false,
            edited_at: None,
            problem: None,
            warnings: Vec::new(),
        }
    }

    pub(super) fn is_archived(&self) -> bool {
        self.plan.state == PlanState::Archived
    }
}

impl Survey {
    pub(super) async fn take(session: &Session<'_>) -> Result<Self> {
        let survey = discovery::discover(session, session.store.records().await?).await?;
        discovery::complete(session, survey).await
    }

    /// Enough to select the plan `name`. If that has a record and is at work, no archived plan is read.
    pub(super) async fn take_for(session: &Session<'_>, name: Option<&str>) -> Result<Self> {
        let at_work = discovery::discover(session, session.store.live_records().await?).await?;
        if at_work.is_settled(session, name) {
            return Ok(at_work);
        }
        let at_work = discovery::complete(session, at_work).await?;
        match at_work.select(session, name) {
            Ok(found) if found.recorded_state.is_some() => Ok(at_work),
            _ => Self::take(session).await,
        }
    }

    /// Whether `name` selects a recorded plan, and does so before any plan that is only a status.json.
    fn is_settled(&self, session: &Session<'_>, name: Option<&str>) -> bool {
        let Ok(found) = self.select(session, name) else { return false };
        let is_exact =
            |name: &str| name == found.plan.name || name == found.plan.id || name.starts_with(HEADS);
        self.pointer.is_none() && found.recorded_state.is_some() && name.is_none_or(is_exact)
    }

    /// With `--branches`, a listing is about those branches alone, whatever else has a record.
    pub(super) fn narrow_to_requested_branches(&mut self, session: &Session<'_>) {
        if !session.context.branches.is_empty() {
            let is_requested = |branch: &str| branches::is_plan(&session.policy, branch);
            self.plans.retain(|loaded| loaded.plan.git_branch.as_deref().is_some_and(is_requested));
        }
    }

    /// An id that no other plan has, and that is the same each time for the same `salt`.
    pub(super) fn new_id(&mut self, name: &str, salt: &str) -> String {
        let mut id = creation::id_for(name, salt);
        while !self.ids.insert(id.clone()) {
            id = creation::id_for(name, &id);
        }
        id
    }
}

/// Brings plans up to date with their plan files and their branches' activity. Nothing is written.
pub(super) async fn load(session: &Session<'_>, plans: &mut [LoadedPlan]) -> Result<()> {
    plan_files::read(session, plans).await?;
    activity::observe(session, plans).await
}

/// [`load`] and [`detect_merges`] at once, since git walks the history on one core. It also judges the
/// commits `others`, and returns their verdicts; none if git cannot tell.
pub(super) async fn load_with_merges(
    session: &Session<'_>,
    plans: &mut [LoadedPlan],
    others: Vec<String>,
    proof: Proof,
) -> Result<Vec<Verdict>> {
    let search = merges::search(session, [merges::tips(session, plans), others].concat(), proof);
    let (found, loaded) = side_by_side(search, load(session, plans)).await;
    loaded?;
    Ok(merges::record(session, plans, found).await)
}

pub(super) async fn load_one(session: &Session<'_>, mut loaded: LoadedPlan) -> Result<LoadedPlan> {
    load(session, std::slice::from_mut(&mut loaded)).await?;
    Ok(loaded)
}
