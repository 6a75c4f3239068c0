//! The record of each attempt, the findings for the report, and the bound on how many agents are started.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Pass;
use super::assignment::{Stage, Work};
use crate::formats::redact;
use crate::from_json::FromJson;
use crate::model::{Attempt, AttemptOutcome, Finding, FindingKind, Role};
use crate::notices::findings;

const MAX_FINDINGS: usize = 1000;
/// How many agents may be started for each attempt that the policy allows. Replacements, answers and retries
/// count as no failures, and an agent can send those messages itself.
const AGENTS_PER_ATTEMPT: u32 = 3;
/// How many messages that came during the run are worked off between two tasks.
const MESSAGES_IN_A_ROW: u32 = 20;

/// What agents have made a run do since it started, or since a person last answered it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Tally {
    /// By subject. Only agents whose changes the host reported are counted.
    pub agents: BTreeMap<String, u32>,
    pub queued_at_start: u32,
    pub added_tasks: u32,
    /// Whether the host has reported any agent's changes.
    pub has_evidence: bool,
}

impl Pass<'_> {
    /// Begins the record of an attempt. Its agent is about to get the next job number.
    pub(super) fn open_attempt(&mut self, work: &Work, role: Role) {
        self.run.attempt = Some(Attempt {
            job: self.run.job.wrapping_add(1),
            subject: work.subject(),
            task: work.task().map(Into::into),
            role,
            outcome: AttemptOutcome::Stopped,
            reason: None,
            started_at: self.now,
            ended_at: self.now,
            commit: None,
            saved: None,
            findings: Vec::new(),
        });
    }

    /// The first failure stands, as when a repair is refused and its check then fails.
    pub(super) fn settle_attempt(&mut self, outcome: AttemptOutcome, reason: Option<&str>) {
        self.run.evidence.forget_changes();
        if let Some(attempt) =
            self.run.attempt.as_mut().filter(|attempt| attempt.outcome != AttemptOutcome::Failed)
        {
            (attempt.outcome, attempt.reason) = (outcome, reason.map(redact::error_text));
        }
    }

    pub(super) fn attempt_completed(&mut self, work: &Work) {
        let evidence = std::mem::take(&mut self.run.evidence);
        let commit = self.run.commit.clone().filter(|commit| Some(commit) != evidence.base.as_ref());
        if let Some(attempt) = self.run.attempt.as_mut().filter(|_| evidence.refusal.is_none()) {
            attempt.outcome = AttemptOutcome::Completed;
            (attempt.commit, attempt.reason) = (commit, evidence.unchanged.clone());
        }
        if let (Work::Task(_), Some(why)) = (work, &evidence.unchanged) {
            self.find(findings::no_change(&work.subject(), &redact::redact(why)));
        }
        if *work != Work::Message {
            self.with_shift(|shift| _ = shift.tally.agents.remove(&Work::Message.subject()));
        }
        self.run.advice.retain(|advice| advice.subject != work.subject());
    }

    /// Gives the host the attempt, once no check or commit is left to change it.
    pub(super) fn hand_over_attempt(&mut self) {
        if self.run.assignment.as_ref().is_none_or(|assignment| assignment.stage == Stage::Agent) {
            self.decision.attempts.extend(self.run.attempt.take());
        }
    }

    /// Notes a finding. The same one is announced once for each attempt, and listed in the report once.
    pub(super) fn find(&mut self, finding: Finding) {
        let is_listed = self.run.findings.contains(&finding);
        let of_attempt = self.run.attempt.as_mut().map(|attempt| &mut attempt.findings);
        if of_attempt.as_ref().map_or(is_listed, |findings| findings.contains(&finding)) {
            return;
        }
        if let Some(findings) = of_attempt {
            findings.push(finding.clone());
        }
        self.say(finding.text.clone());
        if is_listed {
            return;
        }
        let all = &mut self.run.findings;
        if all.len() >= MAX_FINDINGS {
            all.remove(all.iter().position(|earlier| earlier.kind != FindingKind::NoChange).unwrap_or(0));
        }
        all.push(finding);
    }

    pub(super) fn findings_for_report(&self, tally: &Tally) -> Vec<Finding> {
        let options = &self.run.options;
        let is_unchecked =
            tally.has_evidence && options.check_task.is_none() && options.check_phase.is_none();
        let no_check = is_unchecked.then(|| findings::no_check(options));
        self.run.findings.iter().cloned().chain(no_check).collect()
    }

    /// Why no further agent is started for the work.
    pub(super) fn too_many_agents(&self, work: &Work) -> Option<String> {
        let (tally, limits) = (&self.run.shift.as_ref()?.tally, &self.run.policy.failures);
        let limit = match work {
            Work::Message => tally.queued_at_start.saturating_add(MESSAGES_IN_A_ROW),
            Work::Phase(..) => limits.repair_attempts.saturating_mul(AGENTS_PER_ATTEMPT),
            Work::Task(_) | Work::Plan => limits.task_attempts.saturating_mul(AGENTS_PER_ATTEMPT),
        };
        let started = *tally.agents.get(&work.subject())?;
        (started >= limit).then(|| findings::too_many_agents(&work.subject(), started))
    }

    pub(super) fn too_many_tasks(&self) -> Option<String> {
        let (added, limit) = (self.run.shift.as_ref()?.tally.added_tasks, self.run.policy.run.added_tasks);
        (added > limit).then(|| findings::too_many_tasks(added, limit))
    }
}
