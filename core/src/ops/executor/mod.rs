//! The only code that changes refs, worktrees or records.
//!
//! A program is journalled, then run in stages, each for all groups at once: push, create refs, move
//! worktrees, delete refs, share, write files. So nothing is deleted before what replaces it exists, and a
//! thousand plans take as few processes as one. A group that fails before its refs here are deleted is rolled
//! back; after that, the journal stays until the rest is done. Every stage can be run again after a crash.

mod advance;
mod courier;
mod files;
mod parcel;
mod pushes;
mod refs;
mod replay;
mod runs;
mod share;
mod trash;
mod worktrees;
mod write_back;

use super::Session;
use crate::git::Repository;
use crate::git::objects::Identity;
use crate::git::refs::HEADS;
use crate::model::{Error, Group, Result, Step};
use crate::rules::branches;
use crate::store::Journal;

#[derive(Default)]
pub(super) struct Execution {
    /// The groups that were rolled back.
    pub failures: Vec<GroupFailure>,
    pub warnings: Vec<String>,
}

impl Execution {
    /// For a command that fails as a whole: its warnings, or its first failure.
    pub(super) fn into_result(self) -> Result<Vec<String>> {
        self.failures.into_iter().next().map_or(Ok(self.warnings), |failure| Err(failure.error))
    }
}

pub(super) struct GroupFailure {
    /// The group's position in the program.
    pub index: usize,
    pub plan: String,
    pub error: Error,
}

struct Executor<'a> {
    session: &'a Session<'a>,
    /// Dated as the journal is, so that running it again makes the same objects.
    repository: Repository,
    journal: &'a Journal,
    identity: Identity,
    /// Whether an earlier command began this journal.
    is_replay: bool,
}

/// One group, and how far it got.
struct Job<'a> {
    group: &'a Group,
    parcel: parcel::Parcel,
    refs: Vec<refs::Update>,
    /// The worktree steps that were begun.
    moves: Vec<&'a Step>,
    /// Whether a killed command had got past its last change of a ref.
    is_committed: bool,
    failure: Option<Error>,
}

/// The caller holds the lock.
pub(super) async fn execute(session: &Session<'_>, command: &str, program: Vec<Group>) -> Result<Execution> {
    if program.is_empty() {
        return Ok(Execution::default());
    }
    let mut steps = program.iter().flat_map(|group| &group.steps);
    let identity = match steps.any(|step| {
        matches!(
            step,
            Step::CreateTag { .. }
                | Step::SaveWork { .. }
                | Step::SaveLeftovers { .. }
                | Step::Commit { .. }
                | Step::SharePlan { .. }
                | Step::ShareAudit { .. }
        )
    }) {
        true => Identity::read(session.repository).await.to_string(),
        false => String::new(),
    };
    let journal = Journal::new(command, &session.context.nonce, session.now, identity, program);
    session.store.open_journal(&journal).await?;
    Executor::new(session, &journal, false).run().await
}

/// Finishes or rolls back what a killed command left, and says which. The caller holds the lock.
pub(super) async fn finish_pending(session: &Session<'_>) -> Result<Vec<String>> {
    let Some(journal) = session.store.journal().await? else { return Ok(Vec::new()) };
    let Execution { failures, mut warnings } = Executor::new(session, &journal, true).run().await?;
    let command = &journal.command;
    if failures.len() < journal.groups.len() {
        warnings.push(format!("An interrupted `{command}` was finished first."));
    }
    let rolled_back = failures.iter().map(|GroupFailure { plan, error, .. }| {
        format!("An interrupted `{command}` of plan {plan} was rolled back: {error}.")
    });
    warnings.extend(rolled_back);
    Ok(warnings)
}

impl<'a> Executor<'a> {
    fn new(session: &'a Session<'a>, journal: &'a Journal, is_replay: bool) -> Self {
        let repository = Repository { now: journal.now, ..session.repository.clone() };
        Self { session, repository, journal, identity: Identity::parse(&journal.identity), is_replay }
    }

    async fn run(&self) -> Result<Execution> {
        let mut jobs: Vec<Job<'a>> = self.journal.groups.iter().map(Job::new).collect();
        let mut warnings = Vec::new();
        self.resolve_refs(&mut jobs).await?;
        jobs.iter_mut().for_each(|job| self.check_protection(job));
        self.push(&mut jobs).await;
        self.update_refs(&mut jobs, refs::Stage::Create).await;
        self.move_worktrees(&mut jobs).await?;
        self.advance_branches(&mut jobs).await;
        self.commit_and_push(&mut jobs).await;
        self.spare_branches_in_use(&mut jobs).await;
        self.update_refs(&mut jobs, refs::Stage::Delete).await;
        self.roll_back_failures(&mut jobs, &mut warnings).await;
        self.share(&mut jobs, &mut warnings).await;
        self.write_files(&jobs, &mut warnings).await?;
        self.session.store.close_journal().await?;

        let failures = jobs.into_iter().enumerate().filter_map(|(index, job)| {
            Some(GroupFailure { index, plan: job.group.plan.clone(), error: job.failure? })
        });
        Ok(Execution { failures: failures.collect(), warnings })
    }

    /// Protection is checked here as well as in the rules, so that a replay obeys it too.
    fn check_protection(&self, job: &mut Job<'a>) {
        // A killed command that got this far has nothing left to delete, and cannot be undone.
        let has_deleted =
            job.refs.iter().all(|update| update.is_done) && job.refs.iter().any(refs::Update::is_created);
        let refusal = job.group.steps.iter().find_map(|step| {
            let branch = match step {
                Step::DeleteRef { name, .. } | Step::DeleteRemoteRef { name, .. } if !has_deleted => {
                    name.strip_prefix(HEADS)?
                }
                Step::MoveBranch { branch, .. } | Step::Commit { branch, .. } => branch,
                _ => return None,
            };
            branches::check_unprotected(&self.session.policy, branch).err()
        });
        job.failure = refusal.or(job.failure.take());
    }

    async fn roll_back_failures(&self, jobs: &mut [Job<'a>], warnings: &mut Vec<String>) {
        let mut undoable = Vec::new();
        for job in jobs.iter_mut().filter(|job| job.failure.is_some()) {
            // If the worktree cannot be put back, the new refs may be all that holds its work.
            match self.put_worktrees_back(job).await {
                Ok(()) => undoable.push(job),
                Err(error) => job.note_leftovers(&error, warnings),
            }
        }
        // Once anything is deleted, what was created is what holds the work.
        undoable.retain(|job| !job.refs.iter().any(|update| update.is_done && !update.is_created()));
        self.undo_refs(&mut undoable, warnings).await;
        self.undo_pushes(&mut undoable, warnings).await;
    }
}

impl<'a> Job<'a> {
    fn new(group: &'a Group) -> Self {
        let parcel = parcel::Parcel::default();
        Self { group, parcel, refs: Vec::new(), moves: Vec::new(), is_committed: false, failure: None }
    }

    fn is_running(&self) -> bool {
        self.failure.is_none()
    }

    fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    /// The rollback could not be completed, so the user must hear where the work is.
    fn note_leftovers(&mut self, cause: &Error, warnings: &mut Vec<String>) {
        let kept: Vec<&str> = self
            .refs
            .iter()
            .filter(|update| update.is_created())
            .map(|update| update.change.name.as_str())
            .collect();
        let kept = if kept.is_empty() {
            String::new()
        } else {
            format!(" Its work is kept in {}.", kept.join(", "))
        };
        self.note(
            format!("Plan {} could not be put back as it was ({cause}).{kept}", self.group.plan),
            warnings,
        );
    }

    fn note(&mut self, note: String, warnings: &mut Vec<String>) {
        if let Some(failure) = &mut self.failure {
            failure.hint = format!("{note} {}", failure.hint);
        }
        warnings.push(note);
    }
}
