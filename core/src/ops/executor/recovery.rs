//! Finding out how far a killed command got.
//!
//! A branch that is there may be one that was deleted and then made again. Mistaking it for the old one
//! would delete it, or roll back the archive that alone holds the old one's work.

use super::effects::local_ref::Stage;
use super::effects::record::Record;
use super::{Executor, Job, checkpoint, interrupted};
use crate::formats::record;
use crate::git::ids::RefUpdate;
use crate::git::log;
use crate::git::refs::TAGS;
use crate::model::{PlanState, Result};
use crate::table::Table;

impl<'a> Executor<'a> {
    pub(super) async fn find_progress(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        checkpoint::wait_for_git(self).await?;
        for job in jobs.iter_mut() {
            job.moves_begun = job.effects.moves.len();
            // Whether these succeeded is not in the journal.
            if !job.effects.unlocked.is_empty() {
                job.fail(interrupted("git had finished"));
            }
        }
        self.find_updates(jobs).await?;
        self.recognise_committed(jobs).await
    }

    /// Marks the groups whose refs had all been changed, whatever the refs say by now.
    async fn recognise_committed(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let records = self.session.store.records().await?.into_iter();
        let plans = records.filter_map(|stored| stored.plan.ok());
        let stored = plans.map(|plan| (plan.id, (plan.revision, plan.state))).collect();
        for job in jobs.iter_mut().filter(|job| job.is_running()) {
            if has_saved_its_record(job, &stored) || self.has_lost_a_branch(job).await? {
                (job.is_committed, job.moves_begun) = (true, 0);
                job.refs.iter_mut().for_each(|update| update.is_done = true);
            }
        }
        Ok(())
    }

    /// A tag is dated as its journal is. Deleting a branch long after that would leave its work with less
    /// than its retention, or with none. Call this only once it is known what the remote has.
    pub(super) fn refuse_if_late(&self, job: &mut Job<'a>) {
        let is_late = self.is_replay && self.session.now.days_since(self.journal.now) > 0;
        let makes_a_tag = job.effects.tags().next().is_some();
        let deletes_there = job.remote.due(Some(Stage::Delete)).any(|change| change.name.branch().is_some());
        if is_late && makes_a_tag && (deletes_there || job.branches_to_delete().next().is_some()) {
            job.fail(interrupted("the branch was deleted, a day or more ago"));
        }
    }

    /// Whether the archive was made, and a branch of the old name no longer holds what it archived.
    async fn has_lost_a_branch(&self, job: &Job<'a>) -> Result<bool> {
        // A fetch may have pruned the tag since. The archive's second ref speaks for both.
        let mut lasting = job.refs.iter().filter(|update| !update.change.name.starts_with(TAGS));
        if lasting.any(|update| update.stage() == Stage::Create && !update.is_done) {
            return Ok(false);
        }
        for update in job.refs.iter().filter(|update| !update.is_done) {
            if let RefUpdate { name, before: Some(tip), after: None } = &update.change
                && let Some(found) = self.session.refs.get(name).filter(|found| found.object != **tip)
                && name.branch().is_some()
                && !log::is_ancestor(&self.repository, tip, &found.object).await?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Records are saved after the refs, so a saved one proves that the refs were changed. It can be told from
/// the old record only if the group changes its plan, as a deletion or a transition does.
fn has_saved_its_record(job: &Job<'_>, stored: &Table<String, (u32, PlanState)>) -> bool {
    let mut saved = job.effects.records.iter().filter_map(|effect| {
        let Record::Plan { id, record } = effect else { return None };
        record::read(id, record).ok()
    });
    let Some(plan) = saved.next_back() else { return false };
    let mut entries = job.group.audit.iter().filter(|entry| entry.plan_id == plan.id);
    let is_transition = entries.any(|entry| entry.from.is_some() && entry.from != entry.to);
    (is_transition || job.branches_to_delete().next().is_some())
        && stored.get(&plan.id) == Some(&(plan.revision, plan.state))
}
