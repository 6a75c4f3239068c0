//! The executor's last stage: settings, records, the audit log and plan files.

use super::{Executor, Job};
use crate::git::{config, snapshot};
use crate::model::{AuditEntry, Result, Step};

impl<'a> Executor<'a> {
    /// An error leaves the journal in place, for the next command to finish.
    pub(super) async fn write_files(&self, jobs: &[Job<'a>], warnings: &mut Vec<String>) -> Result<()> {
        let store = self.session.store;
        let steps = || jobs.iter().filter(|job| job.is_running()).flat_map(|job| &job.group.steps);
        let records = steps().flat_map(|step| match step {
            Step::SaveRecord { id, record } => vec![store.save_record(id, record)],
            Step::SaveRun { id, state, lease, wake } => {
                store.save_run(id, state, lease.as_deref(), wake.then_some(&self.journal.operation))
            }
            _ => Vec::new(),
        });
        self.repository.host.write(records.collect()).await?;

        let entries: Vec<AuditEntry> = jobs.iter().flat_map(|job| self.audit_of(job)).collect();
        match self.is_replay {
            true => store.complete_audit(&entries).await?,
            false => store.append_audit(&entries).await?,
        }

        // No work hangs on these, so none of them may block this command or the next.
        let deleted = steps().filter_map(|step| match step {
            Step::ForgetSettings { branch } => Some(branch.as_str()),
            _ => None,
        });
        let forgotten = config::forget(&self.repository, &deleted.collect::<Vec<_>>()).await;
        if let Some(error) = forgotten.err().filter(|_| !self.is_replay) {
            warnings.push(format!("A branch's settings were not removed: {error}."));
        }
        for step in steps() {
            let (what, result) = match step {
                Step::RestoreSettings { branch, settings } => (
                    "The branch's settings were not restored",
                    config::restore(&self.repository, branch, settings).await,
                ),
                Step::Stash { saved, message } => (
                    "Idle work is in its ref, but not in the stash",
                    snapshot::stash(&self.repository, &self.identity, saved, message).await,
                ),
                Step::WriteAnalysis { id, worktree } => {
                    ("The analysis was not written into STATE.md", self.write_analysis(id, worktree).await)
                }
                Step::WriteBack { id, worktree, dispensable } => {
                    ("The plan file is written next time", self.write_back(id, worktree, *dispensable).await)
                }
                _ => continue,
            };
            warnings.extend(result.err().map(|error| format!("{what}: {error}.")));
        }
        Ok(())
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
            last.refs.extend(job.parcel.for_the_log(&job.group.steps));
            last.refs.extend(job.refs.iter().map(|update| update.change.clone()));
        }
        entries.iter_mut().for_each(|entry| entry.operation = Some(self.journal.operation.clone()));
        entries
    }
}
