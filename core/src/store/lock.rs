//! One writer at a time, without `flock`.
//!
//! The lock is a folder that holds one file, named for its owner. It is made under another name and
//! renamed into place, which fails while a folder with an entry is there. So a lock never lacks an owner,
//! and clearing a dead owner's file by name can never remove a newer lock. The file says when its process
//! started, so that a later one with the same number is not waited for.

use super::Store;
use crate::formats::{json, names};
use crate::host::{Call, Failure, Liveness, Outcome, Path, ProcessStart};
use crate::model::{Context, Error, ErrorCode, Result};

const LONGEST_PAUSE_MILLIS: u32 = 50;
/// A wait is announced only after this long, since most owners are done sooner.
const SILENCE_MILLIS: u32 = 500;
/// How long one living owner is waited for.
const PATIENCE_MILLIS: u32 = 120_000;

/// `<pid>@<host>@<nonce>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Owner(String);

impl Owner {
    pub(crate) fn of(context: &Context) -> Self {
        Self(format!(
            "{}@{:.64}@{:.64}",
            context.pid,
            names::slug(&context.host_name),
            names::slug(&context.nonce)
        ))
    }

    /// The process id, if it is one of this host's.
    fn local_pid(&self, host_name: &str) -> Option<u32> {
        let (pid, rest) = self.0.split_once('@')?;
        rest.starts_with(&format!("{:.64}@", names::slug(host_name))).then(|| pid.parse().ok())?
    }

    fn describe(&self) -> String {
        let mut parts = self.0.split('@');
        format!("process {} on {}", parts.next().unwrap_or_default(), parts.next().unwrap_or("another host"))
    }
}

impl Store {
    fn lock_folder(&self) -> Path {
        self.root.join("lock")
    }

    pub(crate) async fn lock(&self, context: &Context) -> Result<()> {
        let (folder, me) = (self.lock_folder(), Owner::of(context));
        let (mut waited_millis, mut waiting_for) = (0, None);
        loop {
            let owner = self.try_lock(&folder, &me, &context.host_name).await?;
            let Some(owner) = owner else { return Ok(()) };
            if waiting_for.as_ref() != Some(&owner) {
                waited_millis = 0;
            }
            if waited_millis >= PATIENCE_MILLIS {
                return Err(Error::new(
                    ErrorCode::Locked,
                    format!(
                        "another planward command ({}) has been writing for two minutes",
                        owner.describe()
                    ),
                    format!("Wait for it. If that process is gone, remove {folder}."),
                ));
            }
            let pause = (waited_millis / 2).clamp(5, LONGEST_PAUSE_MILLIS);
            if (waited_millis..waited_millis + pause).contains(&SILENCE_MILLIS) {
                let label = format!("Waiting for another planward command ({})", owner.describe());
                self.host.progress(&label, 0, 0).await;
            }
            self.host.sleep(pause).await?;
            (waited_millis, waiting_for) = (waited_millis + pause, Some(owner));
        }
    }

    /// Takes the lock if that needs no waiting. It makes no store, since the command may yet be refused.
    pub(crate) async fn lock_if_free(&self, context: &Context) -> bool {
        matches!(self.host.stat_one(self.root.clone()).await, Ok(Some(_)))
            && matches!(
                self.try_lock(&self.lock_folder(), &Owner::of(context), &context.host_name).await,
                Ok(None)
            )
    }

    pub(crate) async fn unlock(&self, context: &Context) -> Result<()> {
        self.release(&self.lock_folder(), &Owner::of(context)).await
    }

    pub(super) async fn is_locked(&self, host_name: &str) -> Result<bool> {
        Ok(self.living_owner(&self.lock_folder(), host_name).await?.is_some())
    }

    /// Takes the lock that `folder` is, clearing a dead owner's. Returns the owner that is in the way.
    pub(crate) async fn try_lock(&self, folder: &Path, me: &Owner, host_name: &str) -> Result<Option<Owner>> {
        let ticket = folder.with_suffix(&format!(".{}", me.0));
        let start = match me.local_pid(host_name) {
            Some(pid) => self.host.process_start(pid).await?,
            None => None,
        };
        loop {
            let take = vec![
                Call::write_scratch(ticket.join(&me.0), json::compact(&start)),
                Call::Move { from: ticket.clone(), to: folder.clone() },
            ];
            let outcome = self.host.try_write(take).await?;
            if outcome == Outcome::Done {
                return Ok(None);
            }
            self.host.try_write(vec![Call::Remove { path: ticket.clone(), recursive: true }]).await?;
            if !matches!(outcome, Outcome::Failed { failure: Failure::Exists, .. }) {
                return Err(outcome.into_error());
            }
            match self.owner(folder).await? {
                Some(owner) if self.lives(folder, &owner, host_name).await? => return Ok(Some(owner)),
                Some(dead) => self.release(folder, &dead).await?,
                None => self.remove_if_empty(folder).await?,
            }
        }
    }

    pub(crate) async fn release(&self, folder: &Path, owner: &Owner) -> Result<()> {
        self.host.write(vec![Call::remove(folder.join(&owner.0))]).await?;
        self.remove_if_empty(folder).await
    }

    pub(crate) async fn living_owner(&self, folder: &Path, host_name: &str) -> Result<Option<Owner>> {
        match self.owner(folder).await? {
            Some(owner) if self.lives(folder, &owner, host_name).await? => Ok(Some(owner)),
            _ => Ok(None),
        }
    }

    async fn remove_if_empty(&self, folder: &Path) -> Result<()> {
        match self.host.try_write(vec![Call::remove(folder.clone())]).await? {
            Outcome::Done | Outcome::Failed { failure: Failure::Exists, .. } => Ok(()),
            other => Err(other.into_error()),
        }
    }

    async fn owner(&self, folder: &Path) -> Result<Option<Owner>> {
        Ok(self.host.list(folder.clone()).await?.first().map(|name| Owner(name.to_string())))
    }

    /// A process on another host cannot be asked about, so it counts as alive.
    async fn lives(&self, folder: &Path, owner: &Owner, host_name: &str) -> Result<bool> {
        let Some(pid) = owner.local_pid(host_name) else { return Ok(true) };
        let file = folder.join(&owner.0);
        let [contents, info] =
            self.host.read_each([Call::read(file.clone()), Call::Stat { path: file }]).await?;
        // An owner whose file is gone has just given the lock back.
        let Some(info) = info.info()? else { return Ok(false) };
        let contents = contents.contents().ok().flatten().unwrap_or_default();
        let start: Option<ProcessStart> =
            json::parse(&String::from_utf8_lossy(&contents)).unwrap_or_default();
        let liveness = self.host.liveness(pid, start.as_ref(), info.modified_at).await?;
        Ok(matches!(liveness, Liveness::Alive | Liveness::NumberInUse))
    }
}
