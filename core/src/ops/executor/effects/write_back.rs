//! Bringing a plan file up to date with its record, alongside the file's other writers.

use super::Finish;
use crate::formats::plan_file::{self, Source};
use crate::formats::{file_edit, names, paths, record};
use crate::host::{Call, FileKind, Path};
use crate::model::{Error, ErrorCode, Plan, PlanFormat, Result};
use crate::ops::executor::Executor;
use crate::ops::plan_contents;
use crate::ops::survey::outline_of;
use crate::rules::sync::{self, Copies};

pub(crate) struct WriteBack<'a> {
    pub id: &'a str,
    pub worktree: &'a str,
    /// Whether the file has no uncommitted change but planward's.
    pub is_dispensable: bool,
}

impl Finish for WriteBack<'_> {
    const FAILURE: &'static str = "The plan file is written next time";

    async fn apply(&self, executor: &Executor<'_>) -> Result<()> {
        executor.write_back(self.id, self.worktree, self.is_dispensable).await
    }
}

impl Executor<'_> {
    async fn write_back(&self, id: &str, worktree: &str, dispensable: bool) -> Result<()> {
        let Some(mut plan) = self.session.store.record(id).await? else { return Ok(()) };
        let Some(file) = &mut plan.plan_file else { return Ok(()) };
        // After a crash, the worktree may be on another branch, whose copy is not this plan's.
        let branch = plan.git_branch.as_deref().or(file.home_branch.as_deref());
        if self.is_replay
            && branch
                .is_some_and(|branch| self.session.worktree_on(branch).is_none_or(|on| on.path != worktree))
        {
            return Ok(());
        }
        let (host, mut path) = (&self.repository.host, paths::resolve(worktree, &file.path));
        let lock = Path::from(&*path).with_suffix(".lock");
        match host.stat_one(Path::from(&*path)).await?.map(|info| info.kind) {
            None => return Ok(()),
            Some(FileKind::File) => {}
            Some(FileKind::Link | FileKind::Folder) => {
                // A cloned link could lead anywhere. Only `add` follows one out of the worktree.
                let real = plan_contents::follow_links(&self.repository, &path).await?;
                let inside = paths::inside(worktree, &real)
                    .filter(|inside| real != path && paths::stays_inside(inside));
                let refusal = || {
                    let message = format!("{path} is neither a file nor a link to one in the worktree");
                    Error::new(ErrorCode::Io, message, "Add the file that it points at.")
                };
                file.path = inside.ok_or_else(refusal)?.into();
                path = real;
            }
        }
        // Task Master has two locks of this name, a folder and a file. A folder keeps out both.
        if !matches!(file.format, PlanFormat::StatusJson | PlanFormat::TaskMaster) {
            return self.rewrite(plan, worktree, &path, dispensable).await;
        }
        self.take_file_lock(&lock).await?;
        let written = self.rewrite(plan, worktree, &path, dispensable).await;
        host.write(vec![Call::remove(lock)]).await.and(written)
    }

    /// Reads the file afresh, so that what another tool wrote a moment ago is taken in and not overwritten.
    async fn rewrite(&self, mut plan: Plan, worktree: &str, path: &str, dispensable: bool) -> Result<()> {
        let host = &self.repository.host;
        let Some(contents) = plan_contents::read(host, path).await? else { return Ok(()) };
        let before = plan.clone();
        let key = plan.plan_file.as_ref().and_then(|file| file.key.clone());
        let source = contents.source(path);
        let (_, outline) = outline_of(&source, key.as_deref())?;
        sync::reconcile(
            &mut plan,
            &self.session.policy,
            Copies { worktree: Some(&outline), committed: None },
            self.journal.now,
        );

        let mut calls = Vec::new();
        if let Some(written) = plan_file::write_back(&source, &plan, self.journal.now)? {
            let is_only_ours = dispensable && plan.tasks == before.tasks;
            sync::mark_seen(&mut plan, &outline_of(&Source { bytes: &written, ..source }, key.as_deref())?.1);
            if let Some(file) = &mut plan.plan_file {
                let edit = file_edit::between(worktree, &file.path, &contents.bytes, &written);
                calls.push(self.session.store.note_edit(&plan.id, &edit));
                (file.written, file.only_written) = (Some(names::fingerprint(&written)), is_only_ours);
            }
            calls.push(Call::write(Path::from(path), written));
            host.forget_answers();
        }
        if plan != before {
            calls.push(self.session.store.save_record(&plan.id, &record::write(&plan)));
        }
        host.write(calls).await
    }
}
