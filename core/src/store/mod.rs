//! planward's own files, under `planward/` in git's common folder, which all worktrees share.
//!
//! ```text
//! plans/<id>/status.json   a plan's record
//! plans/<id>/run.json      its run, with the queue of messages
//! plans/<id>/attempts/     its agents' attempts
//! plans/<id>/wake          changes when another process has changed the plan or its run
//! leases/<id>              the process that drives the plan's run
//! audit.jsonl              the audit log
//! live                     which records are not archived
//! undo/<number>-<id>       the way back from one of the latest commands
//! journal.json             the program of a command that has not finished
//! trash/<entry>            files that were taken out of a worktree, or a whole one
//! cache/merged             which commits are in the base
//! lock/<owner>             whoever is writing
//! sessions/                the watcher of each Claude Code session
//! scratch/                 temporary files of whoever holds the lock
//! ```

mod attempts;
mod audit;
mod journal;
mod live;
mod lock;
mod receipts;
mod records;
mod runs;
mod sessions;
mod trash;
mod worktrees;

pub(crate) use attempts::{AttemptText, StoredAttempt};
pub(crate) use journal::Journal;
pub(crate) use receipts::{RECEIPT_VERSION, RECEIPTS_KEPT, ReceiptName};
pub(crate) use records::StoredRecord;
pub(crate) use runs::{Holder, Lease, RENEWAL_SECONDS};
pub(crate) use worktrees::WorktreeEntry;

use crate::host::{Host, Path};

#[derive(Clone)]
pub(crate) struct Store {
    host: Host,
    root: Path,
}

impl Store {
    pub(crate) fn new(host: Host, common_dir: &str) -> Self {
        Self { host, root: Path::from(common_dir).join("planward") }
    }

    /// A folder for temporary files. Only the lock's holder may use it.
    pub(crate) fn scratch(&self) -> Path {
        self.root.join("scratch")
    }
}

#[cfg(test)]
mod tests;
