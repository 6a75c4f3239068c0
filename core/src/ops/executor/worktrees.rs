//! The executor's steps that move a worktree, and their undoing.
//!
//! A replay finishes a move that was under way, but never begins one: by then a person may be at work there.

use super::refs::interrupted;
use super::{Executor, Job};
use crate::git::checkout::{self, Target};
use crate::git::refs::head;
use crate::git::worktrees::Worktree;
use crate::host::{Call, Path};
use crate::model::{Error, ErrorCode, Result, Step};

impl<'a> Executor<'a> {
    /// An error leaves the journal in place, for the next command to finish.
    pub(super) async fn move_worktrees(&self, jobs: &mut [Job<'a>]) -> Result<()> {
        for job in jobs.iter_mut().filter(|job| !job.is_committed) {
            for step in &job.group.steps {
                let is_move = matches!(
                    step,
                    Step::LeaveBranch { .. }
                        | Step::Detach { .. }
                        | Step::EnterBranch { .. }
                        | Step::SetAsideFile { .. }
                        | Step::Trash { .. }
                        | Step::EmptyTrash { .. }
                );
                if is_move && (job.is_running() || self.is_replay) {
                    job.moves.push(step);
                }
                if is_move && job.is_running() {
                    job.failure = self.make_move(job, step).await.err();
                    self.check_not_halfway(job, step).await?;
                }
            }
        }
        Ok(())
    }

    /// Work that is half given back cannot be taken away again, only given back in full.
    async fn check_not_halfway(&self, job: &Job<'a>, step: &Step) -> Result<()> {
        if let (Some(error), Step::EnterBranch { worktree, saved, .. }) = (&job.failure, step)
            && let Some(snapshot) = self.snapshot(job, saved.as_deref()).filter(|_| !self.is_replay)
            && checkout::position(&self.repository, worktree).await? == snapshot
        {
            let hint = "Deal with that. The next planward command that writes then finishes this one.";
            return Err(Error::new(error.code, &error.message, hint));
        }
        Ok(())
    }

    async fn make_move(&self, job: &Job<'a>, step: &Step) -> Result<()> {
        let repository = &self.repository;
        match step {
            Step::LeaveBranch { worktree, branch, saved, to, detached } => {
                let snapshot = self.snapshot(job, saved.as_deref());
                let position = checkout::position(repository, worktree).await?;
                match (self.is_replay, position == head(branch)) {
                    (true, true) => return Err(interrupted("the branch was left")),
                    (true, false) if Some(position.as_str()) != snapshot => return Ok(()),
                    (false, false) => return Err(moved(worktree)),
                    _ => {}
                }
                if let Some(snapshot) = snapshot {
                    checkout::step_onto(repository, worktree, snapshot).await?;
                }
                checkout::switch(
                    repository,
                    worktree,
                    if *detached { Target::Commit(to) } else { Target::Branch(to) },
                )
                .await
            }
            Step::EnterBranch { worktree, branch, saved } => {
                let snapshot = self.snapshot(job, saved.as_deref());
                if self.is_replay {
                    match checkout::position(repository, worktree).await? {
                        position if position == head(branch) => return Ok(()),
                        position if Some(position.as_str()) == snapshot => {}
                        _ => return Err(interrupted("the branch was checked out")),
                    }
                }
                self.enter(worktree, branch, snapshot).await
            }
            Step::Detach { worktree, branch, head } => {
                match self.worktree(worktree).filter(|found| found.is_on(branch)) {
                    Some(_) if self.is_replay => Err(interrupted("the worktree was detached")),
                    Some(worktree) => checkout::detach(repository, worktree, head).await,
                    None => Ok(()),
                }
            }
            Step::Trash { from, to } => self.move_to_trash(from, to).await,
            Step::EmptyTrash { entry } => self.empty_trash(entry).await,
            Step::SetAsideFile { worktree, path, contents } if !self.is_replay => {
                let found = repository.host.read_file(Path::from(&**worktree).join(path)).await?;
                if found.as_deref() != Some(contents.as_bytes()) {
                    return Err(moved(worktree));
                }
                checkout::discard_edits(repository, worktree, path).await
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn put_worktrees_back(&self, job: &Job<'a>) -> Result<()> {
        let repository = &self.repository;
        for step in job.moves.iter().rev() {
            match step {
                Step::LeaveBranch { worktree, branch, saved, .. } => {
                    let snapshot = self.snapshot(job, saved.as_deref());
                    match checkout::position(repository, worktree).await? {
                        position if position == head(branch) => {}
                        position if Some(position.as_str()) == snapshot => {
                            checkout::step_off(repository, worktree, &position, branch).await?
                        }
                        _ if self.is_replay && snapshot.is_none() => {}
                        // The branch has new commits, on top of which the snapshot's files would undo them.
                        _ if self.is_replay || self.has_moved(job, branch).await? => {
                            return Err(moved(worktree));
                        }
                        _ => self.enter(worktree, branch, snapshot).await?,
                    }
                    self.check_work_is_there(job, snapshot).await?;
                }
                Step::Detach { worktree, branch, .. }
                    if !self.is_replay && !self.has_moved(job, branch).await? =>
                {
                    if let Some(worktree) = self.worktree(worktree) {
                        checkout::reattach(repository, worktree, branch).await?;
                    }
                }
                Step::Trash { from, to } => self.take_out_of_trash(from, to).await?,
                Step::SetAsideFile { worktree, path, contents }
                    if checkout::is_unedited(repository, worktree, path).await? =>
                {
                    repository
                        .host
                        .write(vec![Call::write(Path::from(&**worktree).join(path), &**contents)])
                        .await?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A checkout that stops half-way takes files away while HEAD says nothing of it. Then `saved` is their
    /// only copy. Unchanged work gives the same snapshot again.
    async fn check_work_is_there(&self, job: &Job<'a>, saved: Option<&str>) -> Result<()> {
        let Some(saved) = saved else { return Ok(()) };
        for step in &job.group.steps {
            let Step::SaveWork { worktree, head, except, .. } = step else { continue };
            if self.take_snapshot(worktree, head, except).await? != saved {
                let message = format!("the files in {worktree} are not as they were");
                return Err(Error::new(ErrorCode::Held, message, "Restore them with `git stash apply`."));
            }
        }
        Ok(())
    }

    async fn enter(&self, worktree: &str, branch: &str, snapshot: Option<&str>) -> Result<()> {
        let Some(snapshot) = snapshot else {
            return checkout::switch(&self.repository, worktree, Target::Branch(branch)).await;
        };
        checkout::switch(&self.repository, worktree, Target::Commit(snapshot)).await?;
        checkout::step_off(&self.repository, worktree, snapshot, branch).await
    }

    /// Whether the branch is no longer where the group expected to find it.
    async fn has_moved(&self, job: &Job<'a>, branch: &str) -> Result<bool> {
        let tip = crate::git::line(
            self.repository.ask(self.repository.git(["rev-parse", "--verify", &head(branch)])).await?,
        );
        Ok(job
            .refs
            .iter()
            .any(|update| update.change.name == head(branch) && update.change.before.as_ref() != Some(&tip)))
    }

    /// The commit of saved work: made by this group, or earlier.
    fn snapshot<'b>(&'b self, job: &'b Job<'a>, name: Option<&str>) -> Option<&'b str> {
        let made = job.refs.iter().find(|update| Some(update.change.name.as_str()) == name);
        made.and_then(|update| update.change.after.as_deref())
            .or_else(|| Some(&self.session.refs.get(name?)?.object))
    }

    fn worktree(&self, path: &str) -> Option<&Worktree> {
        self.session.worktrees.iter().find(|worktree| worktree.path == path)
    }
}

fn moved(worktree: &str) -> Error {
    Error::new(
        ErrorCode::Held,
        format!("the worktree {worktree} or its branch changed meanwhile"),
        "Run the command again.",
    )
}
