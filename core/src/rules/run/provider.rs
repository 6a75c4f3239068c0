//! What an agent's provider has to say in a run: its progress, its limits and its refusals.

use super::Pass;
use super::assignment::Stage;
use super::halt::Halt;
use crate::formats::start_failure;
use crate::model::{AgentProgress, JobEnd, ProviderStatus, Refusal, RefusalCause, RunOutcome, RunStep};
use crate::notices::agents as words;

impl Pass<'_> {
    pub(super) fn progress(&mut self, progress: &AgentProgress) {
        if !matches!(self.run.step, RunStep::Agent { .. }) {
            return;
        }
        let now = self.now;
        self.with_shift(|shift| shift.timers.note_result(progress.has_result, now));
        if let Some(usage) = progress.usage {
            self.spend(usage, progress.has_result);
        }
    }

    /// Takes note of what any agent reports, however it ended. For one that was stopped only after its
    /// result, this returns the end that it would have had by itself.
    pub(super) fn hear_agent(&mut self, step: &RunStep, end: &JobEnd) -> Option<JobEnd> {
        let is_at_agent =
            self.run.assignment.as_ref().is_some_and(|assignment| assignment.stage == Stage::Agent);
        if !is_at_agent || !matches!(step, RunStep::Agent { .. } | RunStep::Stop) {
            return None;
        }
        self.settle_spending(end, *step == RunStep::Stop);
        let watch = end.watch.as_ref()?;
        if !watch.provider.denials.is_empty() {
            let subject = self.run.assignment.as_ref()?.work.subject();
            self.find(words::denied_calls(&subject, &watch.provider.denials, watch.format));
        }
        let shift = self.run.shift.as_mut()?;
        let is_news = watch.unknown_json && !std::mem::replace(&mut shift.warned_of_json, true);
        let has_result = watch.provider.result.is_some();
        let lingered = shift.halt.take_if(|halt| has_result && matches!(halt, Halt::TimeOut(_)));
        self.decision.outcome.extend(is_news.then(|| words::UNKNOWN_JSON.into()));
        lingered?;
        self.say(words::LINGERED);
        Some(JobEnd { error: None, ..end.clone() })
    }

    /// Whether the agent ended through no fault of its task, in which case that is now dealt with.
    pub(super) fn provider_stopped(&mut self, end: &JobEnd) -> bool {
        let provider = self.provider_status(end);
        let provider = provider.as_ref();
        let result = provider.and_then(|provider| provider.result.as_ref());
        let provider = provider.filter(|_| end.error.is_some() || result.is_none_or(|result| result.failed));
        if let Some(refusal) = provider.and_then(|provider| provider.refusal.clone()) {
            self.refused(&refusal, end);
        } else if let Some(wait) = provider.and_then(|provider| provider.wait.clone()) {
            self.halted(Halt::Wait(wait), end);
        } else {
            self.with_shift(|shift| {
                shift.timers.end_wait();
                shift.turns.note_served();
            });
            return false;
        }
        true
    }

    /// From the host, from the agent's events, or where it has none, from what it printed.
    pub(super) fn provider_status(&self, end: &JobEnd) -> Option<ProviderStatus> {
        if end.wait.is_some() {
            return Some(ProviderStatus { wait: end.wait.clone(), ..ProviderStatus::default() });
        }
        let mut agents = self.run.options.agent.iter().chain(&self.run.options.fallback_agent);
        let printed = agents.find_map(|agent| start_failure::of_agent(agent, end));
        printed.or_else(|| Some(end.watch.as_ref()?.provider.clone()))
    }

    fn refused(&mut self, refusal: &Refusal, end: &JobEnd) {
        self.halted(Halt::Pause, end);
        if refusal.cause == RefusalCause::Credit && self.goes_on_without_credit(&refusal.message) {
            return;
        }
        // The cap may be the run's own budget, which the agent was told.
        let budget = self.overspent().filter(|_| refusal.cause == RefusalCause::SpendingCap);
        self.end(RunOutcome::Stuck, budget.unwrap_or_else(|| words::refused(refusal)));
    }

    /// Whether the check's own program is missing, in which case the run ends. The work awaits its check.
    pub(super) fn check_cannot_start(&mut self, command: &str, output: &str) -> bool {
        let Some(message) = start_failure::of_check(command, output) else { return false };
        self.save_work(false);
        self.end(RunOutcome::Stuck, words::check_cannot_start(&message));
        true
    }
}
