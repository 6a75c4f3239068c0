//! Watching checks and git's hooks, which may run what an agent wrote.

use super::assignment::{Stage, Work};
use super::{Pass, Run};
use crate::model::{Changes, Chore, RunStep};
use crate::notices::findings::{self, Author};

impl Run {
    pub(super) fn author(&self) -> Author {
        if self.has_agent() || self.is_off_branch { Author::Agent } else { Author::Script }
    }

    /// Whether the tasks are watched for what the job's scripts do to them.
    pub(crate) fn watches_scripts(&self) -> bool {
        self.roster.is_some() && self.author() == Author::Script
    }

    /// Whether the branch is watched too. A take-back that is yet to be finished must keep its target.
    pub(crate) fn watches_branch(&self) -> bool {
        self.watches_scripts() && self.evidence.take_back.is_empty()
    }

    /// Whether protected paths are looked for. After a pause, a commit may take a person's edit of one along.
    pub(crate) fn watches_paths(&self) -> bool {
        self.policy.run.protect.patterns().next().is_some() && (self.has_process() || self.follows_agent())
    }

    /// Whether the job belongs to the latest agent's attempt, with no pause since.
    pub(crate) fn follows_agent(&self) -> bool {
        let is_commit = matches!(self.step, RunStep::Git { chore: Chore::CommitWork { .. } });
        self.attempt.is_some() && self.has_evidence() && (is_commit || self.has_process())
    }
}

impl Pass<'_> {
    /// For a job that has just begun.
    pub(super) fn watch_scripts(&mut self) {
        let runs_scripts = matches!(
            self.run.step,
            RunStep::Check { .. }
                | RunStep::Git {
                    chore: Chore::CommitWork { .. } | Chore::CommitPlanFiles { .. } | Chore::Push
                }
        );
        let is_reported_on = self.run.sender.is_some() || self.run.has_evidence();
        if runs_scripts && is_reported_on && self.run.roster.is_none() && !self.run.is_setting_up() {
            self.take_roster();
        }
    }

    /// For a run whose process is gone. A person may have worked there since, and for long.
    pub(super) fn stop_watching_scripts(&mut self) {
        if self.run.watches_scripts() {
            (self.run.roster, self.plan.decided) = (None, None);
        }
    }

    /// Returns the chores that take the attempt back.
    pub(super) fn review_scripts(&mut self, changes: &Changes) -> Vec<Chore> {
        let (subject, protected) = (&self.run.watched_subject(), self.protected(changes));
        let finding = if changes.dropped_commits {
            findings::commits_dropped(Author::Script, subject)
        } else if self.run.watches_paths() && !protected.is_empty() {
            findings::protected_changed(Author::Script, subject, protected)
        } else {
            return Vec::new();
        };
        self.find(finding.clone());
        self.refuse(subject, &[finding])
    }

    /// For a job whose scripts did what takes the attempt back.
    pub(super) fn scripts_refused(&mut self, step: RunStep, refusal: &str) {
        match step {
            RunStep::Check { command, .. } => self.check_failed(command, refusal),
            RunStep::Git { chore: chore @ Chore::CommitWork { .. } } => self.chore_failed(&chore, refusal),
            // No agent is at work that could mend it.
            RunStep::Git { .. } => {
                self.begin_again();
                self.give_up(refusal)
            }
            _ => self.begin_again(),
        }
    }

    /// An attempt that was cut short has no work left to go on with, once that is taken back.
    fn begin_again(&mut self) {
        if let Some(assignment) =
            self.run.assignment.as_mut().filter(|it| !matches!(it.work, Work::Phase(..)))
        {
            assignment.stage = Stage::Agent;
        }
    }
}
