//! All that a cleanup looks at.

use std::collections::BTreeSet;

use super::item::{Item, Key};
use super::{outputs, plans, team, worktrees};
use crate::formats::shared_state::Branches;
use crate::model::{CleanupRequest, Error, ErrorCode, OutputFacts, Result, Selection, TrashFacts};
use crate::ops::Session;
use crate::ops::archives::{self, Stored};
use crate::ops::survey::worktrees::{self as linked, LoadedWorktree};
use crate::ops::survey::{self, LoadedPlan, Proof, Survey};
use crate::order::Gather;
use crate::rules::sweep::{Hold, leftovers};
use crate::rules::{archive_record, branches};

pub(super) struct Facts {
    pub plans: Vec<LoadedPlan>,
    /// The plans that are archived already.
    pub archived: Vec<LoadedPlan>,
    pub archives: Vec<Stored>,
    outputs: Vec<OutputFacts>,
    trash: Vec<TrashFacts>,
    pub worktrees: Vec<LoadedWorktree>,
    /// What other clones know, if the remote is included.
    pub shared: Option<Branches>,
    pub warnings: Vec<String>,
}

impl Facts {
    pub(super) async fn read(session: &Session<'_>, request: &CleanupRequest) -> Result<Self> {
        let mut survey = Survey::take(session).await?;
        let (listing, shared) = match request.remote {
            true => (archives::fetch(session).await?, Some(team::read(session).await?)),
            false => (None, None),
        };
        let mut archives = archives::read(session, listing).await?;
        let (mut outputs, mut trash) = (Vec::new(), Vec::new());
        let is_listed = |branch: &str| branches::is_plan(&session.policy, branch);
        if let Some(name) = &request.plan {
            let named = survey.select(session, Some(name))?;
            let is_to_archive = request.options.selection() == Selection::Named;
            if is_to_archive && named.is_archived() {
                let message = format!("plan {} is archived already", named.plan.name);
                let hint = "`planward recover` brings it back.";
                return Err(Error::new(ErrorCode::EventNotAllowed, message, hint));
            }
            archives.retain(|stored| !is_to_archive && stored.archive.plan == named.plan.name);
            (survey.plans, survey.damaged) = (vec![named], Vec::new());
        } else if session.context.branches.is_empty() {
            outputs = outputs::without_plan(session, &survey, &archives).await?;
            trash = outputs::in_trash(session).await?;
            survey.plans.retain(|loaded| {
                !loaded.plan.only_swept
                    || loaded.is_archived()
                    || loaded.plan.git_branch.as_deref().is_some_and(is_listed)
            });
        } else {
            survey.narrow_to_requested_branches(session);
            archives.retain(|stored| stored.archive.branch.as_deref().is_some_and(is_listed));
        }

        let mut plans = survey.plans;
        if let Some(shared) = &shared {
            team::absorb_shared(session, shared, &mut plans);
        }
        let proof =
            if request.confirm && !session.context.dry_run { Proof::Fresh } else { Proof::Remembered };
        let covered = worktrees::covered(session, request, &plans);
        let verdicts = survey::load_with_merges(session, &mut plans, linked::heads(&covered), proof).await?;
        let mut worktrees = linked::load(session, &covered, &verdicts, &plans).await?;
        for loaded in worktrees.iter_mut().filter(|loaded| loaded.problem.is_none()) {
            loaded.problem = linked::add_hidden_work(session, loaded).await.err();
        }
        let archived = plans.extract_if(.., |loaded| loaded.is_archived()).collect();
        let damaged = survey.damaged.iter().map(|(_, error)| format!("{error}."));
        let warnings = damaged.chain(archives.iter().filter_map(|stored| stored.warning.clone())).collect();
        Ok(Self { plans, archived, archives, outputs, trash, worktrees, shared, warnings })
    }

    /// Plans, their uncommitted work, archives, output folders, trash and worktrees, in that order.
    pub(super) async fn items(&self, session: &Session<'_>, request: &CleanupRequest) -> Vec<Item> {
        let (policy, now) = (&session.policy, session.now);
        let of_worktrees = worktrees::items(session, request, &self.worktrees, &self.plans).await;
        let mut items = plans::items(session, request, &self.plans, &worktrees::leaving(&of_worktrees));
        for stored in &self.archives {
            items.push(Item::new(
                Key::Archive(stored.id.clone()),
                leftovers::archive(policy, &stored.archive, now),
            ));
        }
        for plan in self.archived.iter().map(|loaded| &loaded.plan).filter(|plan| plan.git_branch.is_none()) {
            let shown = leftovers::archive(policy, &archive_record::describe(plan), now);
            items.push(Item::new(Key::Record(plan.id.clone()), shown));
        }
        for output in &self.outputs {
            items.push(Item::new(Key::Output(output.path.clone()), leftovers::output(policy, output, now)));
        }
        for entry in &self.trash {
            items.push(Item::new(Key::Trash(entry.path.clone()), leftovers::trash(policy, entry, now)));
        }
        items.extend(of_worktrees);
        items
    }

    /// Holds what would not be here but for a pattern with `?` or `[…]`.
    pub(super) fn hold_wildcard_matches(&self, session: &Session<'_>, items: &mut [Item]) {
        let is_narrowed = !session.context.branches.is_empty();
        let is_match = |branch: &Option<String>| {
            branch.as_deref().is_some_and(|branch| branches::is_plan_by_wildcard(&session.policy, branch))
        };
        let by_pattern = self
            .plans
            .iter()
            .filter(|loaded| is_narrowed || loaded.recorded_state.is_none() || loaded.plan.only_swept);
        let plans = by_pattern.map(|loaded| &loaded.plan).filter(|plan| is_match(&plan.git_branch));
        let plans: BTreeSet<&String> = plans.map(|plan| &plan.id).gather();
        for item in items.iter_mut().filter(|item| item.is_due()) {
            let is_held = match &item.key {
                Key::Plan(id) | Key::Work(id) => plans.contains(id),
                Key::Archive(_) | Key::Worktree(_) => is_narrowed && is_match(&item.shown.branch),
                Key::Record(_) | Key::Output(_) | Key::Trash(_) => false,
            };
            if is_held {
                item.hold(Hold::new("Only a pattern with ? or […] takes in its branch", "Add --wildcards."));
            }
        }
    }
}
