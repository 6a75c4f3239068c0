//! The only code that changes refs, worktrees or records.
//!
//! A program is journalled, and `lower` turns each group's steps into typed `effects`. These run in stages,
//! each for all groups at once: push, create refs, move worktrees, delete refs, share, write files. So
//! nothing is deleted before what replaces it exists, and a thousand plans take as few processes as one.
//!
//! A group that fails before its refs here are deleted is rolled back; after that, the journal stays until
//! the rest is done. After a kill, the next command replays the journal through the same stages.

mod audit;
mod checkpoint;
mod effects;
mod file_lock;
mod hooks;
mod job;
mod lfs_copies;
mod lower;
mod receipt;
mod recovery;
mod rollback;

use self::effects::local_ref::Stage;
use self::effects::{Progress, Scope, record};
use self::hooks::Hook;
use self::job::Job;
use self::lower::lower;
use super::Session;
use crate::git::Repository;
use crate::git::identity::Identity;
use crate::model::{Error, ErrorCode, Group, Result};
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

/// The caller holds the lock. It is let go while the user's hooks run, so `session` is out of date afterwards.
pub(super) async fn execute(session: &Session<'_>, command: &str, program: Vec<Group>) -> Result<Execution> {
    if program.is_empty() {
        return Ok(Execution::default());
    }
    if !program.iter().all(|group| lower(group).only_saves_records()) {
        session.host().forget_answers();
    }
    let identity = match program.iter().any(|group| lower(group).needs_identity()) {
        true => Identity::read(session.repository).await.to_string(),
        false => String::new(),
    };
    let journal = Journal::new(command, &session.context.nonce, session.now, identity, program);
    let executor = Executor::new(session, &journal, false);
    let (mut jobs, mut warnings) = (executor.jobs(), Vec::new());
    executor.run_unlocked_effects(&mut jobs, &mut warnings).await?;
    executor.note_before(&jobs).await?;
    session.store.open_journal(&journal).await?;
    executor.run_stages(&mut jobs, &mut warnings).await?;
    executor.run_hooks(&jobs, &mut warnings).await;
    Ok(Execution { failures: failures(jobs), warnings })
}

/// Finishes or rolls back what a killed command left, and says which. The caller holds the lock.
pub(super) async fn finish_pending(session: &Session<'_>) -> Result<Vec<String>> {
    let Some(journal) = session.store.journal().await? else { return Ok(Vec::new()) };
    let executor = Executor::new(session, &journal, true);
    let (mut jobs, mut warnings) = (executor.jobs(), Vec::new());
    executor.run_stages(&mut jobs, &mut warnings).await?;
    let (failures, command) = (failures(jobs), &journal.command);
    if failures.len() < journal.groups.len() {
        warnings.push(format!("An interrupted `{command}` was finished first."));
    }
    let rolled_back = failures.iter().map(|GroupFailure { plan, error, .. }| {
        format!("An interrupted `{command}` of plan {plan} was rolled back: {error}.")
    });
    warnings.extend(rolled_back);
    Ok(warnings)
}

fn failures(jobs: Vec<Job<'_>>) -> Vec<GroupFailure> {
    let failure = |job: Job<'_>| {
        Some(GroupFailure { index: job.index, plan: job.group.plan.clone(), error: job.failure? })
    };
    jobs.into_iter().filter_map(failure).collect()
}

impl<'a> Executor<'a> {
    fn new(session: &'a Session<'a>, journal: &'a Journal, is_replay: bool) -> Self {
        let repository = Repository { now: journal.now, ..session.repository.clone() };
        Self { session, repository, journal, identity: Identity::parse(&journal.identity), is_replay }
    }

    fn jobs(&self) -> Vec<Job<'a>> {
        self.journal.groups.iter().enumerate().map(|(index, group)| Job::new(index, group)).collect()
    }

    /// An error leaves the journal in place, for the next command to finish.
    async fn run_stages(&self, jobs: &mut [Job<'a>], warnings: &mut Vec<String>) -> Result<()> {
        self.make_objects(jobs).await?;
        if self.is_replay {
            self.find_progress(jobs).await?;
        }
        jobs.iter_mut().for_each(|job| self.check_protection(job));
        let has_lfs_copies = Box::pin(self.secure_lfs_contents(jobs)).await;
        self.push(jobs).await;
        self.update_refs(jobs, Stage::Create).await;
        self.move_worktrees(jobs).await;
        self.spare_branches_in_use(jobs).await;
        self.update_refs(jobs, Stage::Delete).await;
        self.roll_back_failures(jobs, warnings).await;
        if let Err(error) = self.drop_unused_lfs_copies(jobs, has_lfs_copies).await {
            warnings
                .push(format!("Copies of Git LFS contents that nothing needs were not removed: {error}."));
        }
        self.share(jobs, warnings).await;
        self.write_files(jobs, warnings).await?;
        if let Err(error) = self.keep_receipt(jobs).await {
            warnings.push(format!("This is done, but `planward undo` will not know of it: {error}."));
        }
        self.session.store.close_journal().await
    }

    /// Protection is checked here as well as in the rules, so that a replay obeys it too.
    fn check_protection(&self, job: &mut Job<'a>) {
        // A killed command that got this far has nothing left to delete, and cannot be undone.
        let has_deleted = job.refs.iter().all(|it| it.is_done) && job.refs.iter().any(|it| it.is_created());
        let changed = job.refs.iter().chain(&job.remote.updates).map(|update| &update.change);
        let refusal = changed
            .filter(|change| change.before.is_some() && (change.after.is_some() || !has_deleted))
            .find_map(|change| {
                branches::check_unprotected(&self.session.policy, change.name.branch()?).err()
            });
        job.failure = refusal.or(job.failure.take());
    }

    /// A replay finishes a move that was under way, but begins none: by then a person may be at work there.
    async fn move_worktrees(&self, jobs: &mut [Job<'a>]) {
        for job in jobs.iter_mut().filter(|job| !job.is_committed) {
            for (number, effect) in job.effects.moves.iter().enumerate() {
                if job.failure.is_some() {
                    break;
                }
                job.moves_begun = job.moves_begun.max(number + 1);
                let scope = &mut Scope::new(self, (job.index, number), &mut job.refs, &mut job.later);
                let result = match self.is_replay {
                    false => effect.apply(scope).await,
                    true => match effect.find(scope).await {
                        Ok(Progress::NotBegun) => Err(interrupted("the worktree was changed")),
                        Ok(Progress::PartDone) => effect.resume(scope).await,
                        Ok(Progress::Done) => Ok(()),
                        Err(error) => Err(error),
                    },
                };
                job.failure = result.err();
            }
        }
    }

    async fn write_files(&self, jobs: &[Job<'a>], warnings: &mut Vec<String>) -> Result<()> {
        let running = || jobs.iter().filter(|job| job.is_running());
        warnings.extend(running().flat_map(|job| job.later.warnings.iter().cloned()));
        let records: Vec<_> = running().flat_map(|job| &job.effects.records).collect();
        let live = record::live_after(self, &records).await?;
        record::save_all(self, records).await?;
        self.write_audit(jobs).await?;
        if let Some(live) = live {
            self.session.store.index_live(live).await?;
        }

        // No work hangs on these, so none of them may block this command or the next.
        let deleted: Vec<&str> = running().flat_map(|job| job.effects.forgotten_settings.clone()).collect();
        warnings.extend(effects::settings::forget(self, &deleted).await);
        for effect in running().flat_map(|job| &job.effects.finishes) {
            warnings.extend(effect.apply(self).await);
        }
        Ok(())
    }
}

/// What the moves of a group leave to be done if the group succeeds.
#[derive(Default)]
struct Later {
    hooks: Vec<Hook>,
    warnings: Vec<String>,
}

fn interrupted(before: &str) -> Error {
    Error::new(ErrorCode::Held, format!("it had stopped before {before}"), "Run it again.")
}

fn changed_meanwhile(worktree: &str) -> Error {
    let message = format!("the worktree {worktree} or its branch changed meanwhile");
    Error::new(ErrorCode::Held, message, "Run the command again.")
}
