//! Keeping each attempt as its run goes on. What cannot be kept is a warning, and never stops the run.

use super::files as changed_files;
use super::state::State;
use crate::formats::redact::redact;
use crate::formats::stream::recording::Recorder;
use crate::git::{Repository, changes, private_file, tree_diff};
use crate::host::{Call, Path};
use crate::model::{
    Attempt, JobEnd, JobFiles, KeptAttempt, KeptCheck, Plan, Result, RunDecision, RunEvent, RunStep,
};
use crate::ops::{Session, kept_attempts};
use crate::rules::report;
use crate::rules::run::files;
use crate::store::{AttemptText, Store, StoredAttempt};

const DIFF_BYTES: u32 = 2 << 20;

/// Notes what one event has ended and begun. `job` is the run's job before the event.
pub(super) async fn note(
    session: &Session<'_>,
    plan: &Plan,
    state: &State,
    event: &RunEvent,
    decision: &RunDecision,
    job: u32,
) -> Vec<String> {
    let is_new_job = decision.job != job;
    if !is_new_job && matches!(decision.step, RunStep::Agent { .. } | RunStep::Check { .. }) {
        return Vec::new();
    }
    // A message from another worktree may start an agent too.
    let worktree = plan.git_branch.as_deref().and_then(|branch| session.worktree_on(branch));
    let root = worktree.map_or(&session.repository.root, |worktree| &worktree.path).clone();
    let mut keeper = Keeper {
        session,
        plan,
        state,
        repository: Repository { root, ..session.repository.clone() },
        warnings: Vec::new(),
    };
    let updated = keeper.update_latest(event, decision).await;
    keeper.tolerate("The attempt", updated);
    let begun = keeper.begin(decision, state.run.subject()).await;
    keeper.tolerate("The attempt", begun);
    keeper.warnings
}

/// Where the output of the current job belongs, if its attempt is kept.
pub(super) async fn job_files(store: &Store, plan: &Plan, decision: &RunDecision) -> Option<JobFiles> {
    if !matches!(decision.step, RunStep::Agent { .. } | RunStep::Check { .. }) {
        return None;
    }
    let (attempts, _) = store.attempts(&plan.id).await.ok()?;
    let (latest, job) = (attempts.last()?, decision.job);
    let path = |text| latest.path(text).to_string();
    let used_before = report::usage(attempts.iter().map(|stored| &stored.attempt));
    if latest.job == job {
        return Some(JobFiles {
            output: Some(path(AttemptText::Output)),
            errors: path(AttemptText::Errors),
            used_before,
        });
    }
    let errors = path(AttemptText::Check(latest.attempt.checks.len()));
    (latest.check_job == Some(job)).then_some(JobFiles { output: None, errors, used_before })
}

struct Keeper<'a> {
    session: &'a Session<'a>,
    plan: &'a Plan,
    state: &'a State,
    /// Opened in the worktree of the plan's branch.
    repository: Repository,
    warnings: Vec<String>,
}

impl Keeper<'_> {
    async fn update_latest(&mut self, event: &RunEvent, decision: &RunDecision) -> Result<()> {
        let Some(before) = self.session.store.latest_attempt(&self.plan.id).await? else { return Ok(()) };
        let mut stored = before.clone();
        let end = match event {
            RunEvent::JobEnded(end) => Some(&**end),
            _ => None,
        };
        let has_job = matches!(decision.step, RunStep::Agent { .. } | RunStep::Stop);
        if stored.attempt.ended_at.is_none() && !(has_job && decision.job == stored.job) {
            self.end_agent(&mut stored, end).await?;
        }
        if stored.check_job.take().is_some() {
            self.end_check(&mut stored.attempt, end);
        }
        if let Some(settled) = decision.attempts.iter().find(|settled| settled.job == stored.job) {
            settle(&mut stored.attempt, settled);
        }
        if let RunStep::Check { task, phase, command, .. } = &decision.step
            && let Some(subject) = task
                .as_ref()
                .map(|id| format!("task {id}"))
                .or(phase.as_ref().map(|id| format!("phase {id}")))
        {
            let (command, started_at) = (redact(command), self.session.now);
            stored.attempt.checks.push(KeptCheck {
                subject,
                command,
                started_at,
                ended_at: None,
                passed: None,
            });
            stored.check_job = Some(decision.job);
        }
        if stored != before {
            self.session.host().write(vec![stored.save()]).await?;
        }
        Ok(())
    }

    /// Without an `end`, the run was killed, and the transcript has all that is known.
    async fn end_agent(&mut self, stored: &mut StoredAttempt, end: Option<&JobEnd>) -> Result<()> {
        let store = self.session.store;
        let ended_at = match end {
            Some(_) => self.session.now,
            None => kept_attempts::last_output_at(self.session, stored).await?,
        };
        (stored.attempt.ended_at, stored.attempt.seconds) =
            (Some(ended_at), ended_at.seconds_since(stored.attempt.started_at));
        match end.and_then(|end| end.watch.as_ref()) {
            Some(watch) => kept_attempts::note_provider_status(&mut stored.attempt, &watch.provider),
            None => drop(kept_attempts::read_transcript(store, stored).await?),
        }
        let compared = self.keep_changes(stored).await;
        self.tolerate("The attempt's diff", compared);
        Ok(())
    }

    /// A check that is being stopped has no `end`, and has neither passed nor failed.
    fn end_check(&self, attempt: &mut KeptAttempt, end: Option<&JobEnd>) {
        let Some(check) = attempt.checks.last_mut() else { return };
        let Some(end) = end else { return };
        (check.ended_at, check.passed) = (Some(self.session.now), Some(end.error.is_none()));
        if attempt.outcome.is_none() {
            attempt.seconds =
                attempt.seconds.saturating_add(self.session.now.seconds_since(check.started_at));
        }
    }

    async fn keep_changes(&self, stored: &mut StoredAttempt) -> Result<()> {
        let Some(before) = stored.tree.take() else { return Ok(()) };
        let after = self.tree().await?;
        if after == before {
            return Ok(());
        }
        let (host, path) = (self.session.host(), stored.path(AttemptText::Diff));
        // Git's own patch has not been redacted, so it stays only for as long as it is read.
        let unredacted = path.with_suffix(".tmp");
        let patch = async {
            self.write_privately(&unredacted, String::new()).await?;
            let bookkeeping = files::bookkeeping(self.plan);
            let files =
                tree_diff::compare(&self.repository, [&before, &after], &bookkeeping, &unredacted).await?;
            let [patch] =
                host.read_each([Call::ReadFile { path: unredacted.clone(), limit: DIFF_BYTES }]).await?;
            Ok((files, patch.contents()?.unwrap_or_default()))
        };
        let patch: Result<_> = patch.await;
        host.write(vec![Call::remove(unredacted)]).await?;
        let (files, mut patch) = patch?;
        stored.attempt.files = files;
        if patch.len() == DIFF_BYTES as usize {
            patch.truncate(patch.iter().rposition(|byte| *byte == b'\n').unwrap_or_default());
            patch.extend(b"\n[planward left out the rest]\n");
        }
        self.write_privately(&path, recorded(&patch)).await
    }

    async fn begin(&mut self, decision: &RunDecision, subject: Option<String>) -> Result<()> {
        let RunStep::Agent { role, task, prompt, command, .. } = &decision.step else { return Ok(()) };
        let Some(subject) = subject else { return Ok(()) };
        let (store, id) = (self.session.store, &self.plan.id);
        let (earlier, _) = store.attempts(id).await?;
        let last = earlier.iter().rfind(|stored| stored.attempt.subject == subject);
        let attempt = KeptAttempt {
            number: last.map_or(1, |stored| stored.attempt.number.saturating_add(1)),
            task: task.clone(),
            agent: command.as_deref().map(redact),
            ..KeptAttempt::new(subject, *role, self.plan.attempt, self.session.now)
        };
        let tree = self.tree().await;
        let tree = self.tolerate("The attempt's diff", tree);
        let folder = store.next_attempt_folder(id).await?;
        let stored = StoredAttempt { folder, attempt, job: decision.job, check_job: None, tree };
        self.write_privately(&stored.path(AttemptText::Prompt), recorded(prompt.as_bytes())).await?;
        self.repository.run(private_file::create(&self.repository, &stored.record_path())).await?;
        self.session.host().write(vec![stored.save()]).await
    }

    /// What stays out of commits, such as a file of secrets, stays out of the diff and of git's objects.
    async fn tree(&self) -> Result<String> {
        let mut changed = changes::read(&self.repository, &self.repository.root).await?;
        changed_files::take_left_out(&mut changed, self.state.ignored());
        tree_diff::tree_of(&self.repository, &self.session.store.scratch(), changed).await
    }

    async fn write_privately(&self, path: &Path, text: String) -> Result<()> {
        self.repository.run(private_file::create(&self.repository, path)).await?;
        self.session.host().write(vec![Call::write_scratch(path.clone(), text)]).await
    }

    fn tolerate<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.warnings.push(format!("{what} could not be kept: {error}."))).ok()
    }
}

fn settle(attempt: &mut KeptAttempt, settled: &Attempt) {
    attempt.outcome = Some(settled.outcome);
    attempt.reason = settled.reason.as_deref().map(redact);
    attempt.commit.clone_from(&settled.commit);
    attempt.saved.clone_from(&settled.saved);
    attempt.findings.clone_from(&settled.findings);
}

/// Redacted and bounded, as a transcript is.
fn recorded(text: &[u8]) -> String {
    let mut recorder = Recorder::new();
    recorder.feed(text) + &recorder.rest()
}
