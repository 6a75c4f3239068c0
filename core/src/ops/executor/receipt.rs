//! Keeping the way back from a command, for `undo`.

use super::effects::record::Record;
use super::{Executor, Job};
use crate::formats::json;
use crate::git::config;
use crate::host::{Call, Path};
use crate::model::{Receipt, RecordChange, RefChange, Result, Reversal};
use crate::order::Gather;
use crate::rules::undo::opposite::{self, Before, Done, SET_ASIDE};
use crate::store::RECEIPT_VERSION;

/// The command that gets no receipt. A run commits an agent's work step by step, and `rollback` is the way
/// back from that.
const RUN: &str = "run";

impl<'a> Executor<'a> {
    /// Notes what the steps are about to replace. It lasts as long as the journal does.
    pub(super) async fn note_before(&self, jobs: &[Job<'a>]) -> Result<()> {
        if self.journal.command == RUN || !jobs.iter().any(is_logged) {
            return Ok(());
        }
        let records = self.session.store.record_texts(jobs.iter().flat_map(record_ids).gather()).await?;
        let worktrees = self.session.worktrees.iter();
        let mut before = Before {
            operation: self.journal.operation.clone(),
            records,
            positions: worktrees.map(|worktree| (worktree.path.clone(), worktree.position())).gather(),
            ..Before::default()
        };
        if jobs.iter().any(|job| !job.effects.forgotten_settings.is_empty()) {
            before.settings = config::read(&self.repository).await?;
        }
        self.repository
            .host
            .write(vec![Call::write_scratch(self.before_path(), json::compact(&before))])
            .await
    }

    /// Only what is in the log gets a receipt, so that `undo` passes over such things as acknowledgements.
    pub(super) async fn keep_receipt(&self, jobs: &[Job<'a>]) -> Result<()> {
        let (store, journal) = (self.session.store, self.journal);
        let done: Vec<&Job<'a>> = jobs.iter().filter(|job| job.is_running() && is_logged(job)).collect();
        if done.is_empty() {
            return Ok(());
        }
        let earlier = store.receipts().await?;
        if journal.command == RUN {
            // A command may end by tidying up after a run, and is then still the last.
            return match earlier.last().is_some_and(|last| last.is_run() || last.is_of(&journal.operation)) {
                true => Ok(()),
                false => store.keep_receipt(&earlier, None).await,
            };
        }
        if self.is_replay && earlier.last().is_some_and(|last| last.is_of(&journal.operation)) {
            return Ok(());
        }
        let receipt = Receipt {
            schema_version: RECEIPT_VERSION,
            command: journal.command.clone(),
            operation: journal.operation.clone(),
            at: journal.now,
            parts: self.ways_back(&done).await?,
        };
        store.keep_receipt(&earlier, Some(&receipt)).await
    }

    /// None at all if what was there before is not known, as after a power cut.
    async fn ways_back(&self, jobs: &[&Job<'a>]) -> Result<Vec<Reversal>> {
        let store = self.session.store;
        let noted = self.repository.host.read_file(self.before_path()).await?.unwrap_or_default();
        let before = json::parse::<Before>(&String::from_utf8_lossy(&noted)).ok();
        let Some(mut before) = before.filter(|before| before.operation == self.journal.operation) else {
            return Ok(Vec::new());
        };
        let mut after = store.record_texts(jobs.iter().flat_map(|job| record_ids(job)).gather()).await?;
        let with_files = jobs.iter().filter(|job| !job.effects.finishes.is_empty());
        let edits = store
            .noted_edits(with_files.flat_map(|job| record_ids(job)).chain([SET_ASIDE]).collect())
            .await?;
        let ways = jobs.iter().map(|job| {
            let done = Done {
                group: job.group,
                refs: job.refs.iter().map(|update| RefChange::from(&update.change)).collect(),
                remote_refs: job
                    .remote
                    .updates
                    .iter()
                    .map(|update| RefChange::from(&update.change))
                    .collect(),
            };
            // A record that two groups save goes back with the first.
            let records = record_ids(job).filter_map(|id| {
                Some(RecordChange {
                    id: id.into(),
                    before: before.records.remove(id)?,
                    after: after.remove(id)?,
                })
            });
            let records = records.collect();
            Reversal { records, ..opposite::way_back(&done, &before, &edits) }
        });
        Ok(ways.collect())
    }

    fn before_path(&self) -> Path {
        self.session.store.scratch().join("before")
    }
}

fn is_logged(job: &Job<'_>) -> bool {
    !job.group.audit.is_empty()
}

fn record_ids<'a>(job: &Job<'a>) -> impl Iterator<Item = &'a str> {
    job.effects.records.iter().filter_map(|record| match *record {
        Record::Plan { id, .. } | Record::Removed { id } => Some(id),
        Record::Run { .. } => None,
    })
}
