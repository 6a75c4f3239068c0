//! Getting parcels to the remote, many in one push.
//!
//! A parcel's creations and deletions travel in one atomic push. A server that has none gets the
//! creations first, and the deletions only once those are seen there.

use super::parcel::Parcel;
use super::refs::{Stage, Update};
use crate::git::push::Pushed;
use crate::git::remote::Remote;
use crate::host::Host;
use crate::model::{Error, RefChange, Result};

/// Git matches each ref of a push against all others, so larger pushes are no faster.
const PARCELS_PER_PUSH: usize = 100;
/// A hook may refuse a whole push for one ref. This many refusals in a row mean that it refuses everything.
const MOST_REFUSALS: u32 = 16;

pub(super) async fn send(host: &Host, remote: &Result<Remote>, mut parcels: Vec<&mut Parcel>) {
    parcels.retain(|parcel| parcel.is_due(None));
    let remote = match remote {
        Ok(remote) => remote,
        Err(error) => return parcels.iter_mut().for_each(|parcel| parcel.fail(error)),
    };
    let (total, label) = (parcels.len(), format!("Pushing to {}", remote.name));
    let mut courier = Courier { remote, is_atomic: true, outage: None };
    for (number, chunk) in parcels.chunks_mut(PARCELS_PER_PUSH).enumerate() {
        if total > PARCELS_PER_PUSH {
            host.progress(&label, number * PARCELS_PER_PUSH, total).await;
        }
        courier.deliver(chunk).await;
    }
    if total > PARCELS_PER_PUSH {
        host.progress(&label, total, total).await;
    }
}

struct Courier<'a> {
    remote: &'a Remote,
    is_atomic: bool,
    /// Once the remote has stopped answering, later chunks do not each wait for it.
    outage: Option<Error>,
}

impl Courier<'_> {
    async fn deliver(&mut self, chunk: &mut [&mut Parcel]) {
        if self.is_atomic {
            self.push(chunk, None).await;
        }
        if !self.is_atomic {
            self.push(chunk, Some(Stage::Create)).await;
            self.verify_creations(chunk).await;
            self.push(chunk, Some(Stage::Delete)).await;
            self.keep_what_replaced(chunk).await;
        }
    }

    /// Pushes what is due at `stage`, or all. Parcels that the remote blames drop out, and the others try
    /// again; where it blames all or none, each half tries alone.
    async fn push(&mut self, chunk: &mut [&mut Parcel], stage: Option<Stage>) {
        let (mut parts, mut refusals_in_a_row, mut last_refusal) = (vec![chunk], 0, None);
        while let Some(part) = parts.pop() {
            let changes: Vec<&RefChange> = part.iter().flat_map(|parcel| parcel.due(stage)).collect();
            let gave_up = last_refusal.as_ref().filter(|_| refusals_in_a_row >= MOST_REFUSALS);
            if let Some(error) = self.outage.as_ref().or(gave_up) {
                part.iter_mut().filter(|parcel| parcel.is_due(stage)).for_each(|parcel| parcel.fail(error));
                continue;
            }
            if changes.is_empty() {
                continue;
            }
            let refusals = match self.remote.push(&changes, self.is_atomic).await {
                Pushed::All => Vec::new(),
                Pushed::Refused(refusals) => refusals,
                Pushed::NotAtomic => return self.is_atomic = false,
                Pushed::Unknown(error) => {
                    self.find_out(part, stage, error).await;
                    continue;
                }
            };
            if refusals.is_empty() || !self.is_atomic {
                let refused = refusals.iter().map(|refusal| refusal.name.as_str()).collect();
                part.iter_mut().for_each(|parcel| parcel.mark_done(stage, &refused));
            }
            let Some(telling) = refusals.iter().min_by_key(|refusal| refusal.is_bystander) else {
                refusals_in_a_row = 0;
                continue;
            };
            (refusals_in_a_row, last_refusal) = (refusals_in_a_row + 1, Some(telling.error.clone()));

            let blame = |parcel: &Parcel| {
                let mut own = refusals.iter().filter(|refusal| !refusal.is_bystander);
                own.find(|refusal| parcel.due(stage).any(|change| change.name == refusal.name))
            };
            let due = || part.iter().filter(|parcel| parcel.is_due(stage));
            let (due_count, blamed_count) = (due().count(), due().filter_map(|parcel| blame(parcel)).count());
            if due_count > 1 && !telling.is_stale && [0, due_count].contains(&blamed_count) {
                let (first, second) = part.split_at_mut(part.len() / 2);
                parts.extend([second, first]);
                continue;
            }
            for parcel in part.iter_mut().filter(|parcel| parcel.is_due(stage)) {
                if let Some(refusal) = blame(parcel).or((due_count == 1).then_some(telling)) {
                    parcel.fail(&refusal.error);
                }
            }
            parts.push(part);
        }
    }

    /// After a push that ended without a verdict.
    async fn find_out(&mut self, part: &mut [&mut Parcel], stage: Option<Stage>, error: Error) {
        let mut sent: Vec<&mut Parcel> =
            part.iter_mut().filter(|parcel| parcel.is_due(stage)).map(|parcel| &mut **parcel).collect();
        look_again(self.remote, &mut sent, true).await;
        for parcel in sent.into_iter().filter(|parcel| parcel.failure.is_some() || parcel.is_due(stage)) {
            parcel.failure = Some(error.clone());
            self.outage = Some(error.clone());
        }
    }

    /// If someone else deleted the branch after its tag arrived, undoing that tag could lose the work.
    async fn keep_what_replaced(&mut self, chunk: &mut [&mut Parcel]) {
        let is_half_done =
            |parcel: &Parcel| parcel.failure.is_some() && parcel.updates.iter().any(Update::is_created);
        let mut half_done: Vec<&mut Parcel> =
            chunk.iter_mut().map(|parcel| &mut **parcel).filter(|parcel| is_half_done(parcel)).collect();
        if !half_done.is_empty() {
            look_again(self.remote, &mut half_done, false).await;
        }
        for parcel in
            half_done.into_iter().filter(|parcel| parcel.updates.iter().all(|update| update.is_done))
        {
            parcel.failure = None;
        }
    }

    async fn verify_creations(&mut self, chunk: &mut [&mut Parcel]) {
        if !chunk.iter().any(|parcel| parcel.is_due(None)) {
            return;
        }
        let listing = self.remote.list().await;
        for parcel in chunk.iter_mut().filter(|parcel| parcel.is_due(None)) {
            let mut created = parcel.updates.iter().filter(|update| update.stage() == Stage::Create);
            let missing = created.find_map(|Update { change, .. }| match &listing {
                Ok(listing) if listing.get(&change.name) == change.after.as_deref() => None,
                Ok(_) => Some(self.remote.error(
                    format!("{} took {}, but does not show it", self.remote.name, change.name),
                    "Ask whoever runs it why",
                )),
                Err(error) => Some(error.clone()),
            });
            parcel.failure = missing;
        }
    }
}

/// Finds out what of each parcel the remote has. If we `may_have_deleted` a ref that has another value by
/// now, it may have been made again since, and then what replaced it must stay.
pub(super) async fn look_again(remote: &Remote, parcels: &mut [&mut Parcel], may_have_deleted: bool) {
    let listing = remote.list().await;
    for parcel in parcels {
        let listing = match &listing {
            Ok(listing) => listing,
            Err(error) => {
                parcel.doubt(error);
                continue;
            }
        };
        let is_there = |update: &Update| listing.get(&update.change.name) == update.change.after.as_deref();
        // A ref that is gone without its replacement was deleted by someone else.
        let is_ours = parcel.updates.iter().filter(|update| update.stage() == Stage::Create).all(is_there);
        for update in &mut parcel.updates {
            let has_changed = listing.get(&update.change.name) != update.change.before.as_deref();
            update.is_done = match update.stage() {
                Stage::Create => is_there(update),
                Stage::Delete => is_ours && (is_there(update) || (may_have_deleted && has_changed)),
            };
        }
    }
}
