//! What the log says of each group.

use super::{Executor, Job};
use crate::model::{AuditEntry, RefChange, Result};

impl<'a> Executor<'a> {
    pub(super) async fn write_audit(&self, jobs: &[Job<'a>]) -> Result<()> {
        let entries: Vec<AuditEntry> = jobs.iter().flat_map(|job| self.audit_of(job)).collect();
        match self.is_replay {
            true => self.session.store.complete_audit(&entries).await,
            false => self.session.store.append_audit(&entries).await,
        }
    }

    /// The group's last entry carries its refs. A failure is logged only if a command died in between.
    pub(super) fn audit_of(&self, job: &Job<'a>) -> Vec<AuditEntry> {
        let mut entries = job.group.audit.clone();
        if let Some(error) = &job.failure {
            let last = entries.pop().filter(|_| self.is_replay);
            let rolled_back = last.map(|last| AuditEntry {
                event: "rolled_back".into(),
                subject: Some(last.event.clone()),
                to: last.from,
                reason: Some(error.message.clone()),
                ..last
            });
            entries = rolled_back.into_iter().collect();
        } else if let Some(last) = entries.last_mut() {
            last.refs.extend(job.remote.for_the_log(job.effects.remote.unwrap_or_default()));
            last.refs.extend(job.refs.iter().map(|update| RefChange::from(&update.change)));
        }
        entries.iter_mut().for_each(|entry| entry.operation = Some(self.journal.operation.clone()));
        entries
    }
}
