//! Git LFS contents follow the refs that need them: copied before planward's refs become their only
//! holders, put back when a branch or saved work returns, and dropped with the last holder.
//!
//! Each of these can be repeated, so none has anything to find after a kill, or to revert.

use std::collections::BTreeSet;

use super::effects::local_ref::Stage;
use super::{Executor, Job};
use crate::git::ids::{ObjectId, RefUpdate};
use crate::git::lfs::{self, COPIES, LfsStore};
use crate::git::refs::{ARCHIVE_TAGS, Refs};
use crate::git::{objects, transaction};
use crate::model::Result;
use crate::order::Gather;

const OWN_REFS: &str = "refs/planward/";
/// Few enough for any command line.
const COMMITS_AT_ONCE: usize = 500;

impl<'a> Executor<'a> {
    /// For the refs that the jobs are about to create. Returns whether it made any copy.
    pub(super) async fn secure_lfs_contents(&self, jobs: &mut [Job<'a>]) -> bool {
        let is_own = |change: &RefUpdate| change.name.starts_with(OWN_REFS);
        for job in jobs.iter_mut() {
            let branches: Vec<ObjectId> =
                new_objects(job, |it| it.name.branch().is_some()).cloned().collect();
            for commit in branches {
                self.put_lfs_contents_back(&commit).await.unwrap_or_else(|error| job.fail(error));
            }
        }
        let held: Vec<String> =
            jobs.iter().flat_map(|job| new_objects(job, is_own)).map(|id| id.to_string()).collect();
        match self.copy_lfs_contents(&held).await {
            Ok(has_copied) => has_copied,
            Err(error) => {
                // A killed command that got past its deletions had made its copies.
                let is_due = |job: &&mut Job<'a>| {
                    job.refs.iter().any(|update| !update.is_done && is_own(&update.change))
                };
                jobs.iter_mut().filter(is_due).for_each(|job| job.fail(error.clone()));
                false
            }
        }
    }

    /// `held` are tags of archives and backups, and commits of saved work.
    async fn copy_lfs_contents(&self, held: &[String]) -> Result<bool> {
        if held.is_empty() {
            return Ok(false);
        }
        let store = LfsStore::locate(&self.repository).await?;
        if !store.exists().await? {
            return Ok(false);
        }
        let commits = self.commits_of(held).await?;
        let due = commits.iter().filter(|commit| self.session.refs.get(&lfs::copy_of(commit)).is_none());
        let due: Vec<&str> = due.map(String::as_str).collect();
        let range = |tips: &[&str]| -> Vec<String> {
            // Saved work lies on a branch that either stays or gets a tag of its own.
            let is_work = tips.iter().all(|tip| held.iter().any(|id| id == *tip));
            let bases = self.session.base.iter().flat_map(|base| base.tips());
            let safe = ["--not", "--remotes"].into_iter().chain(is_work.then_some("--branches")).chain(bases);
            tips.iter().copied().chain(safe).map(String::from).collect()
        };
        let mut updates = Vec::new();
        // Most commits need nothing, and one process shows that for many.
        for some in due.chunks(COMMITS_AT_ONCE) {
            if store.needed_by(vec![range(some)]).await?.iter().all(Vec::is_empty) {
                continue;
            }
            let needed = store.needed_by(some.iter().map(|commit| range(&[*commit])).collect()).await?;
            for (commit, files) in some.iter().zip(needed).filter(|(_, files)| !files.is_empty()) {
                let copies = store.copy(&self.identity, &self.session.store.scratch(), &files).await?;
                updates.push(RefUpdate::create(lfs::copy_of(commit), copies));
            }
        }
        transaction::commit(&self.repository, "keep LFS contents", &updates.iter().collect::<Vec<_>>())
            .await?;
        Ok(!updates.is_empty())
    }

    pub(super) async fn put_lfs_contents_back(&self, commit: &ObjectId) -> Result<()> {
        let copies = lfs::copy_of(commit);
        if self.session.refs.get(&copies).is_none() {
            return Ok(());
        }
        let store = LfsStore::locate(&self.repository).await?;
        Box::pin(store.put_back(&self.session.store.scratch(), &copies)).await
    }

    /// Drops the copies whose commit no archive, backup or saved work holds any more.
    pub(super) async fn drop_unused_lfs_copies(&self, jobs: &[Job<'a>], has_copied: bool) -> Result<()> {
        let may_free = |job: &Job<'a>| {
            let mut own = job.refs.iter().filter(|update| update.change.name.starts_with(OWN_REFS));
            own.any(|update| !job.is_running() || update.stage() == Stage::Delete)
        };
        if !jobs.iter().any(may_free) || (!has_copied && self.session.refs.under(COPIES).next().is_none()) {
            return Ok(());
        }
        let refs = Refs::read(&self.repository, &self.session.policy.remote).await?;
        let holders = refs.under(OWN_REFS).chain(refs.under(ARCHIVE_TAGS)).map(|(_, it)| it.object.clone());
        let held = self.commits_of(&holders.collect::<Vec<_>>()).await?;
        let unused = refs.under(COPIES).filter(|(commit, _)| !held.contains(*commit));
        let unused: Vec<RefUpdate> = unused
            .map(|(commit, it)| RefUpdate::delete(lfs::copy_of(commit), ObjectId::new(&it.object)))
            .collect();
        transaction::commit(&self.repository, "drop LFS contents", &unused.iter().collect::<Vec<_>>()).await
    }

    async fn commits_of(&self, ids: &[String]) -> Result<BTreeSet<String>> {
        let names: Vec<String> = ids.iter().map(|id| format!("{id}^{{commit}}")).collect();
        Ok(objects::read(&self.repository, &names).await?.into_iter().flatten().map(|it| it.id).gather())
    }
}

/// What the job's new refs of one kind are to hold, unless it has failed.
fn new_objects<'j>(
    job: &'j Job<'_>,
    is_wanted: fn(&RefUpdate) -> bool,
) -> impl Iterator<Item = &'j ObjectId> {
    let (is_running, changes) = (job.is_running(), job.refs.iter().map(|update| &update.change));
    changes
        .filter(move |it| is_running && it.before.is_none() && is_wanted(it))
        .filter_map(|it| it.after.as_ref())
}
