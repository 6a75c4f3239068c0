//! Reading a plan's attempts, the one that is under way or was killed included.

use super::Session;
use super::commands::run;
use crate::formats::stream::{Reader, transcript};
use crate::model::{
    AttemptOutcome, AttemptReport, KeptAttempt, Plan, ProviderStatus, Result, RunProgress, RunStatus,
    StreamFormat, Timestamp,
};
use crate::notices::{self, report::attempt_headline};
use crate::rules::progress::{self, Live};
use crate::rules::run::Run;
use crate::store::{AttemptText, Store, StoredAttempt};

/// A plan's run and attempts, as they are now.
pub(super) struct Kept {
    pub run: Run,
    pub status: Option<RunStatus>,
    /// Oldest first.
    pub attempts: Vec<StoredAttempt>,
    pub progress: Option<RunProgress>,
    pub warnings: Vec<String>,
}

pub(super) async fn read(session: &Session<'_>, plan: &Plan) -> Result<Kept> {
    let (mut attempts, mut warnings) = session.store.attempts(&plan.id).await?;
    let run = run::stored(session.store, session.host(), &plan.id).await;
    let run =
        run.inspect_err(|error| warnings.push(format!("The run was left out: {error}."))).unwrap_or_default();
    let status = session.lease(&plan.id).map(|lease| lease.status());
    let is_running = status == Some(RunStatus::Running);

    let mut live = Live::default();
    if let Some(stored) = attempts.last_mut().filter(|stored| stored.attempt.ended_at.is_none()) {
        live = read_transcript(session.store, stored).await?;
        let until = if is_running { session.now } else { last_output_at(session, stored).await? };
        stored.attempt.seconds = until.seconds_since(stored.attempt.started_at);
    }
    // Only the latest attempt of a living run is under way.
    let over = attempts.len().saturating_sub(is_running.into());
    for StoredAttempt { attempt, .. } in
        attempts.iter_mut().take(over).filter(|stored| stored.attempt.outcome.is_none())
    {
        attempt.outcome = Some(AttemptOutcome::Stopped);
        attempt.reason = attempt.ended_at.is_none().then(|| notices::run::PROCESS_GONE.into());
    }
    let all: Vec<&KeptAttempt> = attempts.iter().map(|stored| &stored.attempt).collect();
    let progress = progress::of(plan, run.step(), is_running, &all, live, session.now);
    Ok(Kept { run, status, attempts, progress, warnings })
}

/// For `status`, which reads nothing more of a plan whose run is over.
pub(super) async fn progress(session: &Session<'_>, plan: &Plan) -> Option<RunProgress> {
    session.lease(&plan.id)?;
    read(session, plan).await.ok()?.progress
}

impl Kept {
    pub(super) async fn in_full(&self, store: &Store, stored: &StoredAttempt) -> Result<AttemptReport> {
        let text = |text| store.attempt_text(stored, text);
        let (attempt, raw) = (&stored.attempt, text(AttemptText::Output).await?);
        let mut check_outputs = Vec::new();
        for number in 1..=attempt.checks.len() {
            check_outputs.push(text(AttemptText::Check(number)).await?);
        }
        let latest = self.attempts.iter().rfind(|other| other.attempt.subject == attempt.subject);
        Ok(AttemptReport {
            attempt: attempt.clone(),
            of: latest.map_or(attempt.number, |latest| latest.attempt.number),
            headline: attempt_headline(attempt),
            prompt: text(AttemptText::Prompt).await?,
            transcript: transcript::entries(raw.as_bytes()),
            raw,
            errors: text(AttemptText::Errors).await?,
            check_outputs,
            diff: text(AttemptText::Diff).await?,
        })
    }
}

/// Notes what the agent's provider said of the attempt.
pub(super) fn note_provider_status(attempt: &mut KeptAttempt, provider: &ProviderStatus) {
    attempt.cost_usd = provider.usage.and_then(|usage| usage.cost_usd);
    attempt.input_tokens = provider.usage.map(|usage| usage.input_tokens);
    attempt.output_tokens = provider.usage.map(|usage| usage.output_tokens);
    attempt.session_id.clone_from(&provider.session_id);
    attempt.denials.clone_from(&provider.denials);
}

/// Notes the provider's status from the transcript, for an agent whose end nobody has reported.
pub(super) async fn read_transcript(store: &Store, stored: &mut StoredAttempt) -> Result<Live> {
    let mut reader = Reader::new(StreamFormat::Auto);
    reader.feed(store.attempt_text(stored, AttemptText::Output).await?.as_bytes(), &mut |_| {});
    note_provider_status(&mut stored.attempt, reader.provider());
    Ok(Live { call: reader.current_call(), wait: reader.provider().wait.clone() })
}

/// When its agent last printed. A run that was killed is noticed only later, perhaps by days.
pub(super) async fn last_output_at(session: &Session<'_>, stored: &StoredAttempt) -> Result<Timestamp> {
    let logs = [AttemptText::Output, AttemptText::Errors].map(|text| stored.path(text));
    let files = session
        .host()
        .stat(logs.into_iter().flat_map(|log| [log.with_suffix(".rest"), log]).collect())
        .await?;
    let written_at = files.into_iter().flatten().map(|file| file.modified_at).max().unwrap_or_default();
    Ok(written_at.min(session.now).max(stored.attempt.started_at))
}
