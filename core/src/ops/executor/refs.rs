//! The executor's ref transactions.

use super::{Executor, Job};
use crate::git::refs::{HEADS, Refs, unexpected};
use crate::git::{objects, snapshot, stale_locks, transaction, worktrees};
use crate::model::{Error, ErrorCode, RefChange, Result, Step};
use crate::ops::holds;
use crate::rules::branches;

pub(super) struct Update {
    pub change: RefChange,
    pub is_done: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Create,
    Delete,
}

impl Update {
    pub(super) fn new(name: &str, before: Option<&String>, after: Option<&String>) -> Self {
        let change = RefChange { name: name.into(), before: before.cloned(), after: after.cloned() };
        Self { change, is_done: false }
    }

    pub(super) fn stage(&self) -> Stage {
        if self.change.before.is_none() { Stage::Create } else { Stage::Delete }
    }

    pub(super) fn is_created(&self) -> bool {
        self.is_done && self.stage() == Stage::Create
    }
}

impl<'a> Executor<'a> {
    /// Makes the objects that the steps call for, which turns each step into changes of refs.
    pub(super) async fn resolve_refs(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let mut tags = match self.write_tags().await {
            Ok(tags) => tags.into_iter(),
            Err(error) if self.is_replay => return Err(error),
            Err(error) => {
                jobs.iter_mut().for_each(|job| job.fail(error.clone()));
                return Ok(());
            }
        };
        for job in jobs.iter_mut() {
            for step in &job.group.steps {
                match step {
                    Step::CreateTag { tag, refs, .. } => {
                        let object = tags.next().ok_or_else(|| unexpected("hash-object", "too few ids"))?;
                        refs.iter().for_each(|name| job.add(name, None, Some(&object)));
                        job.parcel.add_tag(&job.group.steps, tag, &object);
                    }
                    Step::CreateRef { name, object } => job.add(name, None, Some(object)),
                    Step::SaveWork { worktree, head, into, except } => {
                        match self.save_work(worktree, head, into, except).await {
                            Ok(snapshot) => job.add(into, None, Some(&snapshot)),
                            Err(error) => job.fail(error),
                        }
                    }
                    Step::MoveBranch { branch, from, to } => {
                        job.add(&format!("{HEADS}{branch}"), Some(from), Some(to))
                    }
                    Step::DeleteRemoteRef { name, expected, .. } => {
                        job.parcel.updates.push(Update::new(name, Some(expected), None))
                    }
                    Step::SaveLeftovers { worktree, head, into, keep } => {
                        match self.save_leftovers(worktree, head, into, keep).await {
                            Ok(snapshot) => job.add(into, None, Some(&snapshot)),
                            Err(error) => job.fail(error),
                        }
                    }
                    Step::DeleteRef { name, expected } => job.add(name, Some(expected), None),
                    _ => {}
                }
            }
        }
        if self.is_replay {
            self.catch_up(jobs).await?;
            self.recognise_committed(jobs).await?;
        }
        Ok(())
    }

    async fn write_tags(&self) -> Result<Vec<String>> {
        let texts = self.journal.groups.iter().flat_map(|group| &group.steps).filter_map(|step| {
            let Step::CreateTag { tag, commit, message, .. } = step else { return None };
            Some(objects::tag_text(&self.repository, &self.identity, tag, commit, message))
        });
        objects::write_tags(&self.repository, &self.session.store.scratch(), texts.collect()).await
    }

    pub(super) async fn save_work(
        &self,
        worktree: &str,
        head: &str,
        into: &str,
        except: &[String],
    ) -> Result<String> {
        if self.is_replay {
            // By now the worktree may hold anything, so only a snapshot from back then will do.
            let saved = self.session.refs.get(into).map(|saved| saved.object.clone());
            return saved.ok_or_else(|| interrupted("the uncommitted work was saved"));
        }
        self.take_snapshot(worktree, head, except).await
    }

    pub(super) async fn take_snapshot(
        &self,
        worktree: &str,
        head: &str,
        except: &[String],
    ) -> Result<String> {
        let scratch = self.session.store.scratch();
        snapshot::take(&self.repository, &self.identity, &scratch, worktree, head, except).await
    }

    /// Finds out how far a killed command got, and clears the locks that its git left.
    async fn catch_up(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        let began = self.session.store.journal_time().await?.unwrap_or_default();
        let mut changes: Vec<RefChange> =
            jobs.iter().flat_map(|job| &job.refs).map(|update| update.change.clone()).collect();
        changes.extend(self.journal.groups.iter().flat_map(|group| &group.steps).filter_map(|step| {
            let (Step::SaveWork { into, .. } | Step::SaveLeftovers { into, .. }) = step else { return None };
            Some(RefChange { name: into.clone(), before: None, after: None })
        }));
        stale_locks::clear(&self.repository, &changes.iter().collect::<Vec<_>>(), began).await?;
        let refs = Refs::read(&self.repository, &self.session.policy.remote).await?;
        for update in jobs.iter_mut().flat_map(|job| &mut job.refs) {
            update.is_done =
                refs.get(&update.change.name).map(|found| &found.object) == update.change.after.as_ref();
        }
        Ok(())
    }

    /// One transaction for all groups. A group that git blames drops out, and the others try again.
    pub(super) async fn update_refs(&self, jobs: &mut [Job<'a>], stage: Stage) {
        let is_due = |update: &Update| !update.is_done && update.stage() == stage;
        loop {
            let mut due: Vec<&mut Job<'a>> =
                jobs.iter_mut().filter(|job| job.is_running() && job.refs.iter().any(is_due)).collect();
            let changes: Vec<&RefChange> = due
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
            self.see_what_was_done(&mut due).await;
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
    async fn see_what_was_done(&self, jobs: &mut [&mut Job<'a>]) {
        let refs = Refs::read(&self.repository, &self.session.policy.remote).await;
        for job in jobs {
            match &refs {
                Ok(refs) => job.refs.iter_mut().for_each(|update| {
                    update.is_done |= refs.get(&update.change.name).map(|found| &found.object)
                        == update.change.after.as_ref();
                }),
                Err(error) => {
                    job.refs.iter_mut().for_each(|update| update.is_done |= update.stage() == Stage::Delete);
                    job.fail(error.clone());
                }
            }
        }
    }

    /// `update-ref` deletes a branch from under a worktree without a word, so this looks once more.
    pub(super) async fn spare_branches_in_use(&self, jobs: &mut [Job<'a>]) {
        if !jobs.iter().any(|job| job.is_running() && job.branches_to_delete().next().is_some()) {
            return;
        }
        let worktrees = worktrees::read(&self.repository).await;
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

    pub(super) async fn undo_refs(&self, jobs: &mut [&mut Job<'a>], warnings: &mut Vec<String>) {
        let created = || jobs.iter().flat_map(|job| &job.refs).filter(|update| update.is_created());
        if created().next().is_none() {
            return;
        }
        let in_use =
            worktrees::read(&self.repository).await.unwrap_or_else(|_| self.session.worktrees.clone());
        let must_stay = |branch: &str| {
            in_use.iter().any(|worktree| worktree.uses(branch))
                || branches::is_protected(&self.session.policy, branch)
        };
        let may_go = |name: &str| !name.strip_prefix(HEADS).is_some_and(must_stay);
        let reversed: Vec<RefChange> = (created().filter(|update| may_go(&update.change.name)))
            .map(|Update { change, .. }| RefChange {
                name: change.name.clone(),
                before: change.after.clone(),
                after: None,
            })
            .collect();
        if let Err(error) =
            transaction::commit(&self.repository, "roll back", &reversed.iter().collect::<Vec<_>>()).await
        {
            jobs.iter_mut().for_each(|job| job.note_leftovers(&error, warnings));
        }
    }
}

impl Job<'_> {
    fn add(&mut self, name: &str, before: Option<&String>, after: Option<&String>) {
        self.refs.push(Update::new(name, before, after));
    }

    pub(super) fn branches_to_delete(&self) -> impl Iterator<Item = &str> {
        let due = self.refs.iter().filter(|update| !update.is_done && update.change.after.is_none());
        due.filter_map(|update| update.change.name.strip_prefix(HEADS))
    }
}

pub(super) fn interrupted(before: &str) -> Error {
    Error::new(ErrorCode::Held, format!("it had stopped before {before}"), "Run it again.")
}
