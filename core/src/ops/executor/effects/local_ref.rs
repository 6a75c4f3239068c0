//! Changes of refs here, in one transaction for all groups. Each is found after a kill by the ref's value.

use super::remote_ref::RemoteRef;
use super::save_work::SaveWork;
use super::tag::{self, Tag};
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::git::refs::Refs;
use crate::git::{stale_locks, transaction, worktrees};
use crate::model::Result;
use crate::ops::executor::{Executor, Job};
use crate::ops::holds;
use crate::rules::branches;

pub(crate) enum LocalRef<'a> {
    Update(RefUpdate),
    /// New refs for an object that is still to be made.
    Tag(Tag<'a>),
    Work(SaveWork<'a>),
}

pub(crate) struct Update {
    pub change: RefUpdate,
    pub is_done: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Create,
    /// The stage of deletions, and of refs that get another value.
    Delete,
}

impl From<RefUpdate> for Update {
    fn from(change: RefUpdate) -> Self {
        Self { change, is_done: false }
    }
}

impl Update {
    pub(crate) fn stage(&self) -> Stage {
        if self.change.before.is_none() { Stage::Create } else { Stage::Delete }
    }

    pub(crate) fn is_created(&self) -> bool {
        self.is_done && self.stage() == Stage::Create
    }

    fn is_in(&self, refs: &Refs) -> bool {
        refs.get(&self.change.name).map(|found| found.object.as_str()) == self.change.after.as_deref()
    }
}

impl<'a> Executor<'a> {
    /// Makes the tags and snapshots that new refs are to hold, which settles each job's updates.
    pub(in crate::ops::executor) async fn make_objects(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let tags: Vec<&Tag<'_>> = jobs.iter().flat_map(|job| job.effects.tags()).collect();
        let mut ids = match tag::write_all(self, &self.repository, &tags).await {
            Ok(ids) => ids.into_iter(),
            Err(error) if self.is_replay => return Err(error),
            Err(error) => {
                jobs.iter_mut().for_each(|job| job.fail(error.clone()));
                return Ok(());
            }
        };
        for job in jobs {
            let mut tags: Vec<(&str, ObjectId)> = Vec::new();
            for effect in &job.effects.refs {
                let create =
                    |name: &RefName, id: &ObjectId| RefUpdate::create(name.clone(), id.clone()).into();
                match effect {
                    LocalRef::Update(update) => job.refs.push(update.clone().into()),
                    LocalRef::Tag(tag) => {
                        let Some(id) = ids.next() else { continue };
                        job.refs.extend(tag.refs.iter().map(|name| create(name, &id)));
                        tags.push((tag.name, id));
                    }
                    LocalRef::Work(save) => match Box::pin(save.make(self)).await {
                        Ok(id) => job.refs.push(create(&save.into, &id)),
                        Err(error) => drop(job.failure.get_or_insert(error)),
                    },
                }
            }
            let updates =
                job.effects.remote_refs.iter().filter_map(|effect: &RemoteRef<'_>| effect.update(&tags));
            job.remote.updates = updates.map(Update::from).collect();
        }
        Ok(())
    }

    /// Finds out which updates a killed command made, and clears the locks that its git left.
    pub(in crate::ops::executor) async fn find_updates(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let began = self.session.store.journal_time().await?.unwrap_or_default();
        let saves = jobs.iter().flat_map(|job| job.effects.saves());
        let saves: Vec<RefUpdate> =
            saves.map(|save| RefUpdate { name: save.into.clone(), before: None, after: None }).collect();
        let changes = jobs.iter().flat_map(|job| &job.refs).map(|update| &update.change).chain(&saves);
        stale_locks::clear(&self.repository, &changes.collect::<Vec<_>>(), began).await?;
        let refs = Refs::read(&self.repository, &self.session.policy.remote).await?;
        jobs.iter_mut().flat_map(|job| &mut job.refs).for_each(|update| update.is_done = update.is_in(&refs));
        Ok(())
    }

    /// One transaction for all groups. A group that git blames drops out, and the others try again.
    pub(in crate::ops::executor) async fn update_refs(&self, jobs: &mut [Job<'a>], stage: Stage) {
        let is_due = |update: &Update| !update.is_done && update.stage() == stage;
        loop {
            let mut due: Vec<&mut Job<'a>> =
                jobs.iter_mut().filter(|job| job.is_running() && job.refs.iter().any(is_due)).collect();
            let changes: Vec<&RefUpdate> = due
                .iter()
                .flat_map(|job| &job.refs)
                .filter(|update| is_due(update))
                .map(|update| &update.change)
                .collect();
            let Err(error) = transaction::commit(&self.repository, &self.journal.command, &changes).await
            else {
                due.iter_mut()
                    .flat_map(|job| &mut job.refs)
                    .filter(|update| update.stage() == stage)
                    .for_each(|update| update.is_done = true);
                return;
            };
            self.read_back_refs(&mut due).await;
            match due.iter_mut().find(|job| {
                job.refs.iter().any(|update| is_due(update) && transaction::blames(&error, &update.change))
            }) {
                Some(blamed) => blamed.fail(error),
                None => {
                    return due
                        .into_iter()
                        .filter(|job| job.refs.iter().any(is_due))
                        .for_each(|job| job.fail(error.clone()));
                }
            }
        }
    }

    /// Git that dies in a transaction has done a part of it. Undoing a creation is safe only if the
    /// deletion that it covers did not happen, so what cannot be known counts as deleted.
    async fn read_back_refs(&self, jobs: &mut [&mut Job<'a>]) {
        let refs = Refs::read(&self.repository, &self.session.policy.remote).await;
        for job in jobs {
            match &refs {
                Ok(refs) => job.refs.iter_mut().for_each(|update| update.is_done |= update.is_in(refs)),
                Err(error) => {
                    job.refs.iter_mut().for_each(|update| update.is_done |= update.stage() == Stage::Delete);
                    job.fail(error.clone());
                }
            }
        }
    }

    /// `update-ref` deletes a branch from under a worktree without a word, so this looks once more.
    pub(in crate::ops::executor) async fn spare_branches_in_use(&self, jobs: &mut [Job<'a>]) {
        if !jobs.iter().any(|job| job.is_running() && job.branches_to_delete().next().is_some()) {
            return;
        }
        let mut worktrees = worktrees::read(&self.repository).await;
        // Git does not list a worktree that is half-way to the trash, and about to be put back.
        let failed = jobs.iter().filter(|job| !job.is_running());
        for (branch, path) in failed.flat_map(|job| &job.effects.freed_branches) {
            worktrees.iter_mut().for_each(|all| all.push(worktrees::Worktree::on(branch, path)));
        }
        for job in jobs.iter_mut().filter(|job| job.is_running()) {
            let hold = job.branches_to_delete().find_map(|branch| match &worktrees {
                Ok(worktrees) => worktrees
                    .iter()
                    .find(|worktree| worktree.uses(branch))
                    .map(|user| holds::checked_out(branch, user)),
                Err(error) => Some(error.clone()),
            });
            job.failure = hold;
        }
    }

    /// Deletes the refs that the jobs made, but for those `kept`, and branches that are in use or protected.
    pub(in crate::ops::executor) async fn revert_new_refs(
        &self,
        jobs: &[&mut Job<'a>],
        kept: &[RefName],
    ) -> Result<()> {
        let created = jobs.iter().flat_map(|job| &job.refs).filter(|update| update.is_created());
        let mut reversed: Vec<RefUpdate> = created.map(|update| update.change.reversed()).collect();
        if reversed.is_empty() {
            return Ok(());
        }
        let in_use =
            worktrees::read(&self.repository).await.unwrap_or_else(|_| self.session.worktrees.clone());
        let must_stay = |branch: &str| {
            in_use.iter().any(|worktree| worktree.uses(branch))
                || branches::is_protected(&self.session.policy, branch)
        };
        reversed
            .retain(|change| !kept.contains(&change.name) && !change.name.branch().is_some_and(must_stay));
        transaction::commit(&self.repository, "roll back", &reversed.iter().collect::<Vec<_>>()).await
    }
}
