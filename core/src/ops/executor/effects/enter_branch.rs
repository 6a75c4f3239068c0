//! Checking a branch out, and giving its saved work back.

use super::{Move, Progress, Scope};
use crate::git::checkout::{self, Position};
use crate::git::disk::{Disk, Keep, Versions};
use crate::git::ids::RefName;
use crate::git::index::{self, Difference, Index};
use crate::git::snapshot::Snapshot;
use crate::host::Bytes;
use crate::model::{Error, ErrorCode, Result};
use crate::notices::text::listed;
use crate::ops::executor::checkpoint::Checkpoint;
use crate::ops::executor::{changed_meanwhile, interrupted};

pub(crate) struct EnterBranch<'a> {
    pub worktree: &'a str,
    pub branch: RefName,
    pub saved: Option<RefName>,
}

impl Move for EnterBranch<'_> {
    async fn apply(&self, scope: &mut Scope<'_>) -> Result<()> {
        let (repository, worktree) = (&scope.repository, self.worktree);
        let from = Position::of_worktree(repository, worktree).await?;
        let to = Position::of_branch(repository, &self.branch).await?;
        let work = scope.snapshot(self.saved.as_ref()).await?;
        if work.as_ref().is_some_and(|work| work.head != to.commit) {
            return Err(changed_meanwhile(worktree));
        }
        let changing = index::diff_trees(repository, &from.commit, &to.commit).await?;
        let versions = work.as_ref().map(Snapshot::versions).unwrap_or_default().with(&changing);
        let checkpoint = Checkpoint::new(worktree, from.clone(), &to.commit, versions);
        checkpoint.save(scope, None).await?.switch(scope, &to, &changing).await?;
        if let Some(work) = &work {
            let missing = self.give_back(scope, work, &changing).await?;
            if !missing.is_empty() {
                return Err(Error::new(
                    ErrorCode::UncommittedChanges,
                    format!(
                        "giving back the uncommitted work would overwrite the {}",
                        listed("file", &missing)
                    ),
                    "Commit it or move it away, then run the command again.",
                ));
            }
        }
        scope.run_later(worktree, "post-checkout", &[&from.commit, &to.commit, "1"]).await
    }

    async fn find(&self, scope: &mut Scope<'_>) -> Result<Progress> {
        let now = Position::of_worktree(&scope.repository, self.worktree).await?;
        if now.is_on(&self.branch) {
            // After a new commit, the work is the person's to sort out.
            let work = scope.snapshot(self.saved.as_ref()).await?;
            let is_due = work.is_some_and(|work| work.head == now.commit);
            return Ok(if is_due { Progress::PartDone } else { Progress::Done });
        }
        let has_begun =
            scope.is_on_snapshot(self.saved.as_ref(), &now) || Checkpoint::load(scope).await?.is_some();
        Ok(if has_begun { Progress::PartDone } else { Progress::NotBegun })
    }

    /// Once git has switched, a person may be at work on the branch, so the rest of the work is given back.
    async fn resume(&self, scope: &mut Scope<'_>) -> Result<()> {
        let (repository, worktree) = (&scope.repository, self.worktree);
        let now = Position::of_worktree(repository, worktree).await?;
        let is_on_snapshot = scope.is_on_snapshot(self.saved.as_ref(), &now);
        let work = scope.snapshot(self.saved.as_ref()).await?;
        let Some(work) = work.filter(|_| is_on_snapshot || now.is_on(&self.branch)) else {
            return Err(interrupted("the branch was checked out"));
        };
        if is_on_snapshot {
            Index::of(repository, worktree).read_tree(&work.staged).await?;
            let to = Position::of_branch(repository, &self.branch).await?;
            checkout::set_head(repository, worktree, &to).await?;
        }
        let missing = self.give_back(scope, &work, &Difference::default()).await?;
        if let Some(saved) = self.saved.as_ref().filter(|_| !missing.is_empty()) {
            let files = listed("file", &missing);
            scope
                .later
                .warnings
                .push(format!("Newer changes to the {files} were left. The saved work is in {saved}."));
        }
        Ok(())
    }

    async fn revert(&self, scope: &mut Scope<'_>) -> Result<()> {
        match Checkpoint::load(scope).await? {
            Some(checkpoint) => checkpoint.revert(scope).await,
            None => Ok(()),
        }
    }
}

impl EnterBranch<'_> {
    /// Returns the paths that, read back, lack the work. `written` is what git has just checked out.
    async fn give_back(
        &self,
        scope: &Scope<'_>,
        work: &Snapshot,
        written: &Difference,
    ) -> Result<Vec<Bytes>> {
        scope.put_lfs_contents_back(&work.id).await?;
        let disk = Disk { repository: &scope.repository, root: self.worktree };
        let mut replaceable: Versions = work.versions();
        replaceable.add_entries(&work.committed_entries(&Index::of(&scope.repository, self.worktree)).await?);
        let is_written = |path: &&Bytes| written.new.get(*path).is_some_and(Option::is_some);
        let fresh: Vec<&Bytes> = work.work.files.keys().filter(is_written).collect();
        replaceable.add_state(&disk.read(&fresh, Keep::Nothing).await?);
        disk.restore(&scope.session.store.scratch(), &work.work, &replaceable).await.map(Vec::from_iter)
    }
}
