//! Changes of refs on the remote, each leased on the value that it expects. They are the first stage.

mod batch_push;
mod updates;

use self::batch_push::{find_on_remote, send};
use super::local_ref::{Stage, Update};
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::git::remote::Remote;
use crate::model::{Error, ErrorCode, Result};
use crate::ops::executor::{Executor, Job};

pub(crate) use updates::RemoteUpdates;

pub(crate) enum RemoteRef<'a> {
    Update(RefUpdate),
    /// A new ref for the tag that the group makes as `tag`.
    Tag {
        tag: &'a str,
        name: RefName,
    },
}

impl RemoteRef<'_> {
    /// `tags` are the group's, each with its object.
    pub(crate) fn update(&self, tags: &[(&str, ObjectId)]) -> Option<RefUpdate> {
        match self {
            Self::Update(update) => Some(update.clone()),
            Self::Tag { tag, name } => {
                let (_, object) = tags.iter().find(|(made, _)| made == tag)?;
                Some(RefUpdate::create(name.clone(), object.clone()))
            }
        }
    }
}

/// A program changes one remote at most.
pub(super) fn remote_name<'j, 'a: 'j>(mut jobs: impl Iterator<Item = &'j Job<'a>>) -> &'a str {
    jobs.find_map(|job| job.effects.remote).unwrap_or_default()
}

impl<'a> Executor<'a> {
    pub(in crate::ops::executor) async fn push(&self, jobs: &mut [Job<'a>]) {
        for job in jobs.iter_mut() {
            // Local refs come after the push, so a killed command that made one had pushed.
            if job.refs.iter().any(Update::is_created) {
                job.remote.updates.iter_mut().for_each(|update| update.is_done = true);
            }
            if !job.remote.is_due(None) {
                self.refuse_if_late(job);
            }
        }
        let mut due: Vec<&mut Job<'a>> = jobs.iter_mut().filter(|job| job.remote.is_due(None)).collect();
        if due.is_empty() {
            return;
        }
        let name = remote_name(due.iter().map(|job| &**job));
        let remote = self.remote(name).await;
        if self.is_replay {
            // Repeating a push that did succeed would fail its leases.
            let mut groups: Vec<&mut RemoteUpdates> = due.iter_mut().map(|job| &mut job.remote).collect();
            match &remote {
                Ok(remote) => find_on_remote(remote, &mut groups, true).await,
                Err(error) => groups.iter_mut().for_each(|group| group.doubt(error)),
            }
            due.iter_mut().for_each(|job| self.refuse_if_late(job));
        }
        let running = due.iter_mut().filter(|job| job.is_running());
        send(&self.repository.host, &remote, running.map(|job| &mut job.remote).collect()).await;
        for job in due {
            if let Some(error) = job.remote.failure.take() {
                job.fail(error);
            }
        }
    }

    pub(in crate::ops::executor) async fn revert_pushes(
        &self,
        jobs: &mut [&mut Job<'a>],
        warnings: &mut Vec<String>,
    ) {
        let mut reversals: Vec<RemoteUpdates> = jobs.iter().map(|job| job.remote.reversed()).collect();
        if reversals.iter().any(|group| group.is_due(None)) {
            let name = remote_name(jobs.iter().map(|job| &**job));
            send(&self.repository.host, &self.remote(name).await, reversals.iter_mut().collect()).await;
        }
        for (job, reversal) in jobs.iter_mut().zip(reversals) {
            let created = job.remote.updates.iter().filter(|update| update.stage() == Stage::Create);
            let kept = created.map(|update| &*update.change.name).collect::<Vec<_>>().join(" and ");
            let plan = &job.group.plan;
            let note = match reversal.failure {
                Some(error) => format!("The remote could not be put back ({error}), and has {kept}."),
                None if job.remote.is_in_doubt => {
                    format!("If the push went through, the remote has the work of plan {plan} in {kept}.")
                }
                None => continue,
            };
            job.note(note, warnings);
        }
    }

    /// The remote that the program was planned for, whatever the policy says by now.
    pub(in crate::ops::executor) async fn remote(&self, name: &str) -> Result<Remote> {
        let (policy, context) = (&self.session.policy, self.session.context);
        let remote = Remote::find(&self.repository, name, policy, context).await?;
        remote.filter(|_| !context.local).ok_or_else(|| {
            let cause = if context.local { "is left alone by --local" } else { "is gone" };
            Error::new(ErrorCode::Remote, format!("the remote {name} {cause}"), "Run the command again.")
        })
    }
}
