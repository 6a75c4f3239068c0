//! Many groups' updates in one push.
//!
//! A group's creations and deletions travel in one atomic push. A server that has none gets the
//! creations first, and the deletions only once those are seen there.

use super::RemoteUpdates;
use crate::git::ids::RefUpdate;
use crate::git::push::Pushed;
use crate::git::remote::Remote;
use crate::host::Host;
use crate::model::{Error, Result};
use crate::ops::executor::effects::local_ref::{Stage, Update};
use crate::order::Gather;

/// Git matches each ref of a push against all others, so larger pushes are no faster.
const GROUPS_PER_PUSH: usize = 100;
/// A hook may refuse a whole push for one ref. This many refusals in a row mean that it refuses everything.
const MOST_REFUSALS: u32 = 16;

pub(super) async fn send(host: &Host, remote: &Result<Remote>, mut groups: Vec<&mut RemoteUpdates>) {
    groups.retain(|group| group.is_due(None));
    let remote = match remote {
        Ok(remote) => remote,
        Err(error) => return groups.iter_mut().for_each(|group| group.fail(error)),
    };
    let (total, label) = (groups.len(), format!("Pushing to {}", remote.name));
    let mut batch = BatchPush { remote, is_atomic: true, outage: None };
    for (number, chunk) in groups.chunks_mut(GROUPS_PER_PUSH).enumerate() {
        if total > GROUPS_PER_PUSH {
            host.progress(&label, number * GROUPS_PER_PUSH, total).await;
        }
        batch.push_chunk(chunk).await;
    }
    if total > GROUPS_PER_PUSH {
        host.progress(&label, total, total).await;
    }
}

struct BatchPush<'a> {
    remote: &'a Remote,
    is_atomic: bool,
    /// Once the remote has stopped answering, later chunks do not each wait for it.
    outage: Option<Error>,
}

impl BatchPush<'_> {
    async fn push_chunk(&mut self, chunk: &mut [&mut RemoteUpdates]) {
        if self.is_atomic {
            self.push(chunk, None).await;
        }
        if !self.is_atomic {
            self.push(chunk, Some(Stage::Create)).await;
            self.verify_creations(chunk).await;
            self.push(chunk, Some(Stage::Delete)).await;
            self.accept_deletions_by_others(chunk).await;
        }
    }

    /// Pushes what is due at `stage`, or all. Groups that the remote blames drop out, and the others try
    /// again; where it blames all or none, each half tries alone.
    async fn push(&mut self, chunk: &mut [&mut RemoteUpdates], stage: Option<Stage>) {
        let (mut parts, mut refusals_in_a_row, mut last_refusal) = (vec![chunk], 0, None);
        while let Some(part) = parts.pop() {
            let changes: Vec<&RefUpdate> = part.iter().flat_map(|group| group.due(stage)).collect();
            let gave_up = last_refusal.as_ref().filter(|_| refusals_in_a_row >= MOST_REFUSALS);
            if let Some(error) = self.outage.as_ref().or(gave_up) {
                part.iter_mut().filter(|group| group.is_due(stage)).for_each(|group| group.fail(error));
                continue;
            }
            if changes.is_empty() {
                continue;
            }
            let refusals = match self.remote.push(&changes, self.is_atomic).await {
                Pushed::All => Vec::new(),
                Pushed::Refused(refusals) => refusals,
                Pushed::NotAtomic => {
                    self.is_atomic = false;
                    return;
                }
                Pushed::Unknown(error) => {
                    self.settle_unknown_push(part, stage, error).await;
                    continue;
                }
            };
            if refusals.is_empty() || !self.is_atomic {
                let refused = refusals.iter().map(|refusal| &refusal.name).gather();
                part.iter_mut().for_each(|group| group.mark_done(stage, &refused));
            }
            let Some(main_refusal) = refusals.iter().min_by_key(|refusal| refusal.is_bystander) else {
                refusals_in_a_row = 0;
                continue;
            };
            (refusals_in_a_row, last_refusal) = (refusals_in_a_row + 1, Some(main_refusal.error.clone()));

            let blame = |group: &RemoteUpdates| {
                let mut own = refusals.iter().filter(|refusal| !refusal.is_bystander);
                own.find(|refusal| group.due(stage).any(|change| change.name == refusal.name))
            };
            let due = || part.iter().filter(|group| group.is_due(stage));
            let (due_count, blamed_count) = (due().count(), due().filter_map(|group| blame(group)).count());
            if due_count > 1 && !main_refusal.is_stale && (blamed_count == 0 || blamed_count == due_count) {
                let (first, second) = part.split_at_mut(part.len() / 2);
                parts.extend([second, first]);
                continue;
            }
            for group in part.iter_mut().filter(|group| group.is_due(stage)) {
                if let Some(refusal) = blame(group).or((due_count == 1).then_some(main_refusal)) {
                    group.fail(&refusal.error);
                }
            }
            parts.push(part);
        }
    }

    /// Asks the remote what it has, after a push that ended without a verdict.
    async fn settle_unknown_push(
        &mut self,
        part: &mut [&mut RemoteUpdates],
        stage: Option<Stage>,
        error: Error,
    ) {
        let mut sent: Vec<&mut RemoteUpdates> =
            part.iter_mut().filter(|group| group.is_due(stage)).map(|group| &mut **group).collect();
        find_on_remote(self.remote, &mut sent, true).await;
        for group in sent.into_iter().filter(|group| group.failure.is_some() || group.is_due(stage)) {
            group.failure = Some(error.clone());
            self.outage = Some(error.clone());
        }
    }

    /// If someone else deleted the branch after its tag arrived, undoing that tag could lose the work.
    async fn accept_deletions_by_others(&mut self, chunk: &mut [&mut RemoteUpdates]) {
        let is_half_done =
            |group: &RemoteUpdates| group.failure.is_some() && group.updates.iter().any(Update::is_created);
        let mut half_done: Vec<&mut RemoteUpdates> =
            chunk.iter_mut().map(|group| &mut **group).filter(|group| is_half_done(group)).collect();
        if !half_done.is_empty() {
            find_on_remote(self.remote, &mut half_done, false).await;
        }
        for group in half_done.into_iter().filter(|group| group.updates.iter().all(|update| update.is_done)) {
            group.failure = None;
        }
    }

    async fn verify_creations(&mut self, chunk: &mut [&mut RemoteUpdates]) {
        if !chunk.iter().any(|group| group.is_due(None)) {
            return;
        }
        let listing = self.remote.list().await;
        for group in chunk.iter_mut().filter(|group| group.is_due(None)) {
            let mut created = group.updates.iter().filter(|update| update.stage() == Stage::Create);
            let missing = created.find_map(|Update { change, .. }| match &listing {
                Ok(listing) if listing.get(&change.name) == change.after.as_deref() => None,
                Ok(_) => Some(self.remote.error(
                    format!("{} took {}, but does not show it", self.remote.name, change.name),
                    "Ask whoever runs it why",
                )),
                Err(error) => Some(error.clone()),
            });
            group.failure = missing;
        }
    }
}

/// Finds out what of each group the remote has. If we `may_have_deleted` a ref that has another value by
/// now, it may have been made again since, and then what replaced it must stay.
pub(super) async fn find_on_remote(
    remote: &Remote,
    groups: &mut [&mut RemoteUpdates],
    may_have_deleted: bool,
) {
    let listing = remote.list().await;
    for group in groups {
        let listing = match &listing {
            Ok(listing) => listing,
            Err(error) => {
                group.doubt(error);
                continue;
            }
        };
        let is_there = |update: &Update| listing.get(&update.change.name) == update.change.after.as_deref();
        // A ref that is gone without its replacement was deleted by someone else.
        let is_ours = group.updates.iter().filter(|update| update.stage() == Stage::Create).all(is_there);
        for update in &mut group.updates {
            let has_changed = listing.get(&update.change.name) != update.change.before.as_deref();
            update.is_done = match update.stage() {
                Stage::Create => is_there(update),
                Stage::Delete => is_ours && (is_there(update) || (may_have_deleted && has_changed)),
            };
        }
    }
}
