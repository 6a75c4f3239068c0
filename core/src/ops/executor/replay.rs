//! After a crash, a branch that is there may be one that was deleted and then made again. Mistaking it
//! for the old one would delete it, or roll back the archive that alone holds the old one's work.

use std::collections::BTreeMap;

use super::{Executor, Job};
use crate::formats::record;
use crate::git::log;
use crate::git::refs::HEADS;
use crate::model::{RefChange, Result, Step};

impl<'a> Executor<'a> {
    /// Marks the groups whose refs had all been changed, whatever the refs say by now.
    pub(super) async fn recognise_committed(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let records = self.session.store.records().await?.into_iter();
        let revisions: BTreeMap<_, _> =
            records.filter_map(|stored| Some((stored.id, stored.plan.ok()?.revision))).collect();
        for job in jobs.iter_mut().filter(|job| job.is_running()) {
            if has_saved_its_record(job, &revisions) || self.has_lost_a_branch(job).await? {
                job.is_committed = true;
                job.refs.iter_mut().for_each(|update| update.is_done = true);
            }
        }
        Ok(())
    }

    /// Whether the archive was made, and a branch of the old name no longer holds what it archived.
    async fn has_lost_a_branch(&self, job: &Job<'a>) -> Result<bool> {
        if job.refs.iter().any(|update| update.change.before.is_none() && !update.is_done) {
            return Ok(false);
        }
        for update in job.refs.iter().filter(|update| !update.is_done) {
            if let RefChange { name, before: Some(tip), after: None } = &update.change
                && let Some(found) = self.session.refs.get(name).filter(|found| found.object != *tip)
                && name.starts_with(HEADS)
                && !log::is_ancestor(&self.repository, tip, &found.object).await?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Records are saved after the refs, and a change of a plan raises its revision.
fn has_saved_its_record(job: &Job<'_>, revisions: &BTreeMap<String, u32>) -> bool {
    let mut saved = job.group.steps.iter().filter_map(|step| match step {
        Step::SaveRecord { id, record } => Some((revisions.get(id), record::read(id, record).ok()?.revision)),
        _ => None,
    });
    let deletes_a_branch = job.branches_to_delete().next().is_some();
    deletes_a_branch && saved.next_back().is_some_and(|(stored, revision)| stored == Some(&revision))
}
