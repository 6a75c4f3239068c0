//! Adding to the state on the remote, which all clones share.
//!
//! It reads the state, merges into it and pushes with a lease, until no one has come in between. Merging
//! twice changes nothing, so a replay simply does it again.

use super::remote_ref::remote_name;
use crate::formats::shared_state::{self, Branches};
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::git::push::Pushed;
use crate::git::refs::SHARED_STATE;
use crate::git::remote::{Listing, Remote};
use crate::git::trees::{self, Entry};
use crate::git::{line, objects};
use crate::model::{AuditEntry, Result, SharedFacts};
use crate::ops::executor::{Executor, Job};
use crate::ops::remote::shared::{self, STATE_FILE};
use crate::rules::sharing;

const AUDIT_FILE: &str = "audit.jsonl";
const MOST_RETRIES: u32 = 10;
/// Lets a push that was a moment ahead finish.
const PAUSE_MILLIS: u32 = 200;

pub(crate) enum Share<'a> {
    /// A plan's pin and notices. Unless it `is_required`, a failure is only a warning.
    Plan { branch: &'a str, facts: &'a SharedFacts, is_required: bool },
    /// The group's entries of the log.
    Audit,
}

#[derive(Default)]
struct News<'a> {
    branches: Vec<(&'a str, &'a SharedFacts)>,
    audit: Vec<AuditEntry>,
}

impl<'a> Executor<'a> {
    pub(in crate::ops::executor) async fn share(&self, jobs: &mut [Job<'a>], warnings: &mut Vec<String>) {
        let mut news = News::default();
        for job in jobs.iter().filter(|job| job.is_running()) {
            for share in &job.effects.shares {
                match *share {
                    Share::Plan { branch, facts, .. } => news.branches.push((branch, facts)),
                    // An operation's id means something only in this clone's own log.
                    Share::Audit => (news.audit).extend(
                        self.audit_of(job).into_iter().map(|entry| AuditEntry { operation: None, ..entry }),
                    ),
                }
            }
        }
        if news.branches.is_empty() && news.audit.is_empty() {
            return;
        }
        let name = remote_name(jobs.iter());
        let Err(error) = self.publish(name, &news).await else { return };
        let is_required = |share: &Share<'_>| matches!(share, Share::Plan { is_required: true, .. });
        for job in jobs.iter_mut().filter(|job| job.effects.shares.iter().any(is_required)) {
            job.fail(error.clone());
        }
        warnings.push(format!("Other clones were not told, so they may repeat a notice: {error}."));
    }

    async fn publish(&self, remote: &str, news: &News<'_>) -> Result<()> {
        let remote = self.remote(remote).await?;
        let (mut listing, mut retries) = (remote.list().await?, 0);
        loop {
            let before = listing.get(SHARED_STATE).map(ObjectId::new);
            let Some(commit) = self.merge(&remote, &listing, news).await? else { return Ok(()) };
            let change =
                RefUpdate { name: RefName::new(SHARED_STATE), before, after: Some(ObjectId::new(commit)) };
            let error = match remote.push(&[&change], false).await {
                Pushed::Refused(refusals) => refusals.into_iter().next().map(|refusal| refusal.error),
                Pushed::Unknown(error) => Some(error),
                Pushed::All | Pushed::NotAtomic => None,
            };
            let Some(error) = error else { return Ok(()) };
            self.repository.host.sleep(PAUSE_MILLIS).await?;
            (listing, retries) = (remote.list().await?, retries + 1);
            if listing.get(SHARED_STATE) == change.before.as_deref() || retries > MOST_RETRIES {
                return Err(error);
            }
        }
    }

    /// The next commit of the state, unless it has all the news already.
    async fn merge(&self, remote: &Remote, listing: &Listing, news: &News<'_>) -> Result<Option<String>> {
        let (repository, parent) = (&self.repository, listing.get(SHARED_STATE));
        let old = shared::read(repository, remote, listing).await?;
        let mut branches: Branches = old.clone();
        for (branch, facts) in &news.branches {
            let shared = branches.entry((*branch).into()).or_default();
            *shared = sharing::merge(shared, facts);
        }
        // A branch that is made again after its archiving is a new plan.
        branches.retain(|branch, _| listing.branch(branch).is_some());

        let (old_log, mut tree) = match parent {
            Some(parent) => (shared::file(repository, parent, AUDIT_FILE).await?, parent.to_owned()),
            None => (String::new(), trees::empty(repository).await?),
        };
        let log = shared_state::extend_audit(&old_log, &news.audit);
        if branches == old && log == old_log {
            return Ok(None);
        }
        for (name, text) in [(STATE_FILE, shared_state::write(&branches)), (AUDIT_FILE, log)] {
            let object =
                line(repository.ask(repository.git(["hash-object", "-w", "--stdin"]).input(text)).await?);
            tree = trees::set(repository, &tree, name, Some(Entry::file(object, None))).await?;
        }
        let message = format!("planward: {}\n", self.journal.command);
        objects::commit(repository, &self.identity, &tree, parent.as_slice(), &message).await.map(Some)
    }
}
