//! Saving a worktree's uncommitted work into a new ref.

use super::tag::{self, Tag};
use crate::formats::tag_message;
use crate::git::ids::{ObjectId, RefName, RefUpdate};
use crate::git::refs::{BACKUPS, Refs, SAVED_WORK};
use crate::git::snapshot::{self, Snapshot};
use crate::git::{commit, transaction};
use crate::model::{Archive, Result, Timestamp, shell_quote};
use crate::ops::executor::lower::Effects;
use crate::ops::executor::{Executor, interrupted};

pub(crate) struct SaveWork<'a> {
    pub worktree: &'a str,
    pub head: ObjectId,
    pub into: RefName,
    pub omit: Omit<'a>,
}

/// What is left out at or under some paths, and so stays when the work is taken away.
pub(crate) enum Omit<'a> {
    Untracked(&'a [String]),
    Changes(&'a [String]),
}

impl SaveWork<'_> {
    /// Makes the snapshot. After a kill the worktree may hold anything, so only one from back then will do.
    pub(in crate::ops::executor) async fn make(&self, executor: &Executor<'_>) -> Result<ObjectId> {
        let Executor { repository, identity, session, .. } = executor;
        if executor.is_replay {
            let saved = session.refs.get(&self.into).map(|saved| ObjectId::new(&saved.object));
            return saved.ok_or_else(|| interrupted("the uncommitted work was saved"));
        }
        let (scratch, worktree, head) = (&session.store.scratch(), self.worktree, &*self.head);
        match self.omit {
            Omit::Untracked(paths) => {
                snapshot::take(repository, identity, scratch, worktree, head, paths).await
            }
            Omit::Changes(paths) => {
                commit::unstage(repository, worktree, paths).await?;
                snapshot::take_some(repository, identity, scratch, worktree, head, &|it| !it.is_among(paths))
                    .await
            }
        }
    }

    /// Whether all of the work is read back from the worktree, so that the snapshot is only a copy.
    pub(in crate::ops::executor) async fn is_in_worktree(
        &self,
        executor: &Executor<'_>,
        id: &ObjectId,
    ) -> bool {
        let Ok(snapshot) = Snapshot::read(&executor.repository, id).await else { return false };
        snapshot.differences(&executor.repository, self.worktree).await.is_ok_and(|paths| paths.is_empty())
    }

    /// For a rollback that has not brought the work back. Work that was saved with an archive becomes a
    /// backup, and expires like one. Returns the refs that must stay, and what the user must know.
    pub(in crate::ops::executor) async fn keep(
        &self,
        executor: &Executor<'_>,
        group: &Effects<'_>,
    ) -> (Vec<RefName>, String) {
        let mut refs = vec![self.into.clone()];
        let mut note = format!(
            "The worktree lacks some of the uncommitted work, which is kept in {0}: on the plan's branch, \
             `git stash apply --index {1}` gives it back.",
            self.into,
            shell_quote(&self.into),
        );
        match self.make_backup(executor, group).await {
            Ok(None) => {}
            Ok(Some((backup, expiry))) => {
                let name = shell_quote(&backup);
                note += &format!(
                    " So does `planward recover {name} --as NAME`. That backup expires at {expiry}."
                );
                refs.push(backup);
            }
            // Then the archive's own tag is what gives the work its time.
            Err(_) => refs.extend(group.tags().flat_map(|tag| tag.refs.clone())),
        }
        (refs, note)
    }

    /// Its time counts from now, since a rollback may come long after the command.
    async fn make_backup(
        &self,
        executor: &Executor<'_>,
        group: &Effects<'_>,
    ) -> Result<Option<(RefName, Timestamp)>> {
        let mut archives = group.tags().filter_map(|tag| tag_message::read(tag.name, tag.message)?.ok());
        let archive = archives.find(|contents| contents.archive.has_uncommitted_work);
        let Some((mut contents, key)) = archive.zip(self.into.strip_prefix(SAVED_WORK)) else {
            return Ok(None);
        };
        let (session, name) = (executor.session, RefName::new(format!("{BACKUPS}{key}")));
        let expiry = session.now.plus_days(session.policy.retention.backup_days);
        contents.archive = Archive {
            tag: Some(name.to_string()),
            backup: true,
            expires_at: Some(expiry),
            is_published: false,
            ..contents.archive
        };
        let message = &tag_message::write(&contents);
        let backup = Tag { name: &name, commit: self.head.clone(), message, refs: Vec::new() };
        let after = tag::write_all(executor, session.repository, &[&backup]).await?.pop();
        let refs = Refs::read(session.repository, &session.policy.remote).await?;
        let before = refs.get(&name).map(|found| ObjectId::new(&found.object));
        let update = RefUpdate { name: name.clone(), before, after };
        transaction::commit(session.repository, "keep saved work", &[&update]).await?;
        Ok(Some((name, expiry)))
    }
}
