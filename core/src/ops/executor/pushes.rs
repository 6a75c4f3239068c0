//! The executor's first stage: the remote's refs, and their undoing.

use super::courier::{look_again, send};
use super::parcel::Parcel;
use super::refs::{Stage, Update};
use super::{Executor, Job};
use crate::git::remote::Remote;
use crate::model::{Error, ErrorCode, Result, Step};

impl<'a> Executor<'a> {
    pub(super) async fn push(&self, jobs: &mut [Job<'a>]) {
        for job in jobs.iter_mut() {
            // Local refs come after the push, so a killed command that made one had pushed.
            if job.refs.iter().any(Update::is_created) {
                job.parcel.updates.iter_mut().for_each(|update| update.is_done = true);
            }
            if !job.parcel.is_due(None) {
                self.refuse_if_late(job);
            }
        }
        let mut due: Vec<&mut Job<'a>> = jobs.iter_mut().filter(|job| job.parcel.is_due(None)).collect();
        if due.is_empty() {
            return;
        }
        let remote = self.remote().await;
        if self.is_replay {
            // Repeating a push that did succeed would fail its leases.
            let mut parcels: Vec<&mut Parcel> = due.iter_mut().map(|job| &mut job.parcel).collect();
            match &remote {
                Ok(remote) => look_again(remote, &mut parcels, true).await,
                Err(error) => parcels.iter_mut().for_each(|parcel| parcel.doubt(error)),
            }
            due.iter_mut().for_each(|job| self.refuse_if_late(job));
        }
        let running = due.iter_mut().filter(|job| job.is_running());
        send(&self.repository.host, &remote, running.map(|job| &mut job.parcel).collect()).await;
        for job in due {
            if let Some(error) = job.parcel.failure.take() {
                job.fail(error);
            }
        }
    }

    pub(super) async fn undo_pushes(&self, jobs: &mut [&mut Job<'a>], warnings: &mut Vec<String>) {
        let mut reversals: Vec<Parcel> = jobs.iter().map(|job| job.parcel.reversed()).collect();
        if reversals.iter().any(|parcel| parcel.is_due(None)) {
            send(&self.repository.host, &self.remote().await, reversals.iter_mut().collect()).await;
        }
        for (job, reversal) in jobs.iter_mut().zip(reversals) {
            let created = job.parcel.updates.iter().filter(|update| update.stage() == Stage::Create);
            let kept = created.map(|update| update.change.name.as_str()).collect::<Vec<_>>().join(" and ");
            let plan = &job.group.plan;
            let note = match reversal.failure {
                Some(error) => format!("The remote could not be put back ({error}), and has {kept}."),
                None if job.parcel.is_in_doubt => {
                    format!("If the push went through, the remote has the work of plan {plan} in {kept}.")
                }
                None => continue,
            };
            job.note(note, warnings);
        }
    }

    /// The one that the program was planned for, whatever the policy says by now.
    pub(super) async fn remote(&self) -> Result<Remote> {
        let mut steps = self.journal.groups.iter().flat_map(|group| &group.steps);
        let name = steps.find_map(Step::remote).unwrap_or_default();
        let (policy, context) = (&self.session.policy, self.session.context);
        let remote = Remote::find(&self.repository, name, policy, context).await?;
        remote.filter(|_| !context.local).ok_or_else(|| {
            let cause = if context.local { "is left alone by --local" } else { "is gone" };
            Error::new(ErrorCode::Remote, format!("the remote {name} {cause}"), "Run the command again.")
        })
    }
}
