//! What no agent may do, however it ends: settle other tasks, drop commits, change protected paths, or get
//! a check through by taking tests away.

use std::collections::BTreeSet;

use super::assignment::{Assignment, Work};
use super::roster::Roster;
use super::{Pass, Run, evidence, files, test_files};
use crate::model::{
    ChangeKind, ChangedFile, Changes, Chore, Decided, Finding, FindingKind, JobEnd, NoticeKind, Plan,
    PlanState, Timestamp,
};
use crate::notices::Handoff;
use crate::notices::findings::{self, Author, Tampering};
use crate::order::Gather;
use crate::rules::{lifecycle, outbox, tasks};
use crate::table::Keys;

/// Bounds the state, should an agent make thousands of files that stay out.
const MAX_LEFT_OUT: usize = 10_000;

impl Run {
    /// Whether the job under way is an agent, or the stopping of one.
    pub(crate) fn has_agent(&self) -> bool {
        self.has_process() && self.attempt.as_ref().is_some_and(|attempt| attempt.job == self.job)
    }

    pub(super) fn has_evidence(&self) -> bool {
        self.shift.as_ref().is_some_and(|shift| shift.tally.has_evidence)
    }

    /// The first and the last commit of the plan's files belong to no assignment.
    pub(super) fn watched_subject(&self) -> String {
        self.subject().unwrap_or_else(|| "run".into())
    }

    /// Whether the plan's file must be put back, since it has lost or reworded tasks or `is_unreadable`.
    /// What the file shows is noted now, as it will not show it afterwards.
    pub(crate) fn wants_plan_file_back(
        &mut self,
        plan: &mut Plan,
        is_unreadable: bool,
        now: Timestamp,
    ) -> bool {
        let mut pass = Pass::new(self, plan, now);
        let Some(tampering) = pass.compare_tasks() else { return false };
        let outcome = pass.decision.outcome;
        self.unsaid.extend(outcome);
        is_unreadable
            || tampering.iter().any(|kind| matches!(kind, Tampering::Deleted | Tampering::Rewritten))
    }

    /// The host has put the plan's file back, and has kept a `copy` of the agent's.
    pub(crate) fn plan_file_is_back(&mut self, plan: &mut Plan, copy: Option<&str>, now: Timestamp) {
        let Some(file) = &plan.plan_file else { return };
        let finding = findings::plan_file_put_back(self.author(), &self.watched_subject(), &file.path, copy);
        let mut pass = Pass::new(self, plan, now);
        pass.find(finding);
        let outcome = pass.decision.outcome;
        self.unsaid.extend(outcome);
    }
}

impl Pass<'_> {
    pub(super) fn begin_watching(&mut self, Assignment { handoff, .. }: &Assignment) {
        self.run.is_off_branch = false;
        let goes_on = *handoff == Some(Handoff::BrokenOff);
        self.run.evidence = self.run.evidence.for_next_agent(self.run.commit.clone(), goes_on);
        self.take_roster();
    }

    pub(super) fn take_roster(&mut self) {
        let work = self.run.assignment.as_ref().map(|assignment| &assignment.work);
        self.run.roster = Some(Roster::of(self.plan, work.and_then(Work::task), work == Some(&Work::Plan)));
        self.plan.decided = Some(Decided::default());
    }

    /// Comes after all else at the end of a job. `chores` are those of [`review`](Self::review).
    pub(super) fn after_review(&mut self, chores: Vec<Chore>) {
        for chore in chores.into_iter().rev().filter(|_| self.run.options.git) {
            self.run.chores.push_front(chore);
        }
        // What an agent did to the plan's file on another branch comes back with the worktree.
        if self.run.assignment.is_some() && self.run.is_off_branch {
            self.take_roster();
        }
    }

    /// Comes before all else at the end of a job. Returns the chores that take the agent's work back.
    pub(super) fn review(&mut self, end: &JobEnd) -> Vec<Chore> {
        let (run, watches_branch) = (&self.run, self.run.watches_branch());
        if evidence::is_given(end) || run.is_off_branch || run.has_evidence() || run.watches_scripts() {
            self.put_tasks_back();
        }
        (self.run.roster, self.plan.decided) = (None, None);
        if let Some(attempt) = &mut self.run.attempt {
            attempt.ended_at = self.now;
        }
        if self.overtaken().is_some() {
            return Vec::new();
        }
        let work = self.run.assignment.as_ref().map(|assignment| assignment.work.clone());
        if let Some(changes) = &end.changes {
            work.iter().for_each(|work| self.leave_out(work, changes));
            if watches_branch {
                return self.review_scripts(changes);
            }
        }
        let Some(work) = work.filter(|_| self.run.has_agent() && evidence::is_given(end)) else {
            return Vec::new();
        };
        let is_waiting = self.provider_status(end).is_some_and(|provider| provider.wait.is_some());
        self.with_shift(|shift| {
            shift.tally.has_evidence = true;
            let agents = shift.tally.agents.entry(work.subject()).or_default();
            *agents = agents.saturating_add((!is_waiting).into());
        });
        self.run.evidence.note_changes(self.plan, end);
        self.run.is_off_branch = end.changes.as_ref().is_some_and(|changes| changes.left_branch);
        end.changes.as_ref().map(|changes| self.review_changes(&work, changes)).unwrap_or_default()
    }

    pub(super) fn protected(&self, changes: &Changes) -> Vec<String> {
        let bookkeeping = files::bookkeeping(self.plan);
        let protected = changes.files.iter().filter(|ChangedFile { path, kind, .. }| {
            let is_submodule = *kind == ChangeKind::Edited && files::is_repository(path);
            files::is_protected(&self.run.policy.run.protect, path)
                && !bookkeeping.contains(path)
                && (is_submodule || !self.is_left_out(path))
        });
        protected.map(|file| file.path.clone()).collect()
    }

    fn review_changes(&mut self, work: &Work, changes: &Changes) -> Vec<Chore> {
        let subject = work.subject();
        let about = |paths: Vec<String>, finding: fn(&str, Vec<String>) -> Finding| {
            (!paths.is_empty()).then(|| finding(&subject, paths))
        };
        // Dropped commits take their files with them, which is not reported again.
        let found: Vec<Finding> = match changes.dropped_commits {
            true => vec![findings::commits_dropped(Author::Agent, &subject)],
            false => [
                about(self.protected(changes), |subject, paths| {
                    findings::protected_changed(Author::Agent, subject, paths)
                }),
                about(test_files::removed(&changes.files), findings::tests_removed),
                about(test_files::skipped(&changes.files), findings::tests_skipped),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        let is_forbidden = |finding: &&Finding| {
            matches!(work, Work::Phase(..))
                || !matches!(finding.kind, FindingKind::TestsRemoved | FindingKind::TestsSkipped)
        };
        let forbidden: Vec<Finding> = found.iter().filter(is_forbidden).cloned().collect();
        let (stashes, worktrees): (Vec<String>, Vec<String>) =
            changes.elsewhere.iter().cloned().partition(|place| place.starts_with(findings::STASH));
        let elsewhere = [about(worktrees, findings::work_elsewhere), about(stashes, findings::work_stashed)];
        for finding in found.into_iter().chain(elsewhere.into_iter().flatten()) {
            self.find(finding);
        }

        if forbidden.is_empty() {
            // A commit with a file that must stay out is reset away. The run's own commit then takes all the
            // rest.
            let has_leak =
                changes.files.iter().any(|file| file.is_committed && files::left_out(file).is_some());
            return has_leak.then_some(Chore::ResetBranch { subject }).into_iter().collect();
        }
        self.refuse(&subject, &forbidden)
    }

    pub(super) fn refuse(&mut self, subject: &str, causes: &[Finding]) -> Vec<Chore> {
        self.run.evidence.forget_changes();
        self.run.evidence.refusal = Some(findings::refused(causes));
        // Under a subject of its own, it is not offered to the next agent.
        vec![
            Chore::ResetBranch { subject: subject.into() },
            Chore::SaveWork { subject: format!("{subject} refused"), clear: true },
        ]
    }

    fn leave_out(&mut self, work: &Work, changes: &Changes) {
        let paths: BTreeSet<&str> = changes.files.iter().filter_map(files::left_out).gather();
        self.run.left_out = paths.into_iter().take(MAX_LEFT_OUT).map(Into::into).collect();
        let named = self.run.findings.iter().filter(|finding| finding.kind == FindingKind::FilesLeftOut);
        let named: Keys<&String> = named.flat_map(|finding| &finding.items).gather();
        let new = self.run.left_out.iter().filter(|path| !named.contains(path)).cloned();
        let (repositories, new): (Vec<String>, Vec<String>) =
            new.partition(|path| files::is_repository(path));
        if !repositories.is_empty() {
            self.find(findings::repositories_left_out(&work.subject(), repositories));
        }
        if !new.is_empty() {
            self.find(findings::files_left_out(&work.subject(), new));
        }
    }

    fn is_left_out(&self, path: &str) -> bool {
        files::with_folders(path)
            .any(|part| self.run.left_out.binary_search_by(|out| out.as_str().cmp(part)).is_ok())
    }

    /// Reports what the job did to the plan's tasks, and returns the kinds of that.
    fn compare_tasks(&mut self) -> Option<Vec<Tampering>> {
        let (author, subject, is_live) =
            (self.run.author(), self.run.watched_subject(), self.overtaken().is_none());
        let is_due = is_live && (author == Author::Script || self.run.assignment.is_some());
        let roster = self.run.roster.as_mut().filter(|_| is_due)?;
        if author == Author::Script {
            roster.accept_titles(self.plan);
        }
        if let Some(decided) = &self.plan.decided {
            roster.accept(decided);
        }
        let comparison = roster.compare(self.plan);
        if !std::mem::replace(&mut roster.is_reported, true) {
            if author == Author::Agent {
                self.run.evidence.claims_done = comparison.claims_done;
            }
            if !comparison.tampering.is_empty() {
                self.find(findings::tasks_put_back(author, &subject, &comparison.tampering));
            }
        }
        Some(comparison.tampering.into_iter().map(|(_, kind)| kind).collect())
    }

    fn put_tasks_back(&mut self) {
        if self.compare_tasks().is_none() {
            return;
        }
        let Pass { run, plan, now, .. } = self;
        let Some(roster) = &mut run.roster else { return };
        let before = (plan.tasks.clone(), plan.checks.clone(), plan.breaker.clone());
        let added = roster.put_back(plan);
        if let (Some(Assignment { work: Work::Task(id), .. }), Some(own)) =
            (&mut run.assignment, roster.own())
        {
            *id = own.into();
        }
        if (&before.0, &before.1, &before.2) != (&plan.tasks, &plan.checks, &plan.breaker) {
            plan.revise();
            tasks::review_failure(plan, &run.policy, *now);
            lifecycle::settle(plan, *now);
            if plan.state != PlanState::Completed {
                outbox::withdraw(plan, &[NoticeKind::Completed]);
            }
        }
        if !added.is_empty() && !roster.is_planning {
            let count = u32::try_from(added.len()).unwrap_or(u32::MAX);
            self.with_shift(|shift| shift.tally.added_tasks = shift.tally.added_tasks.saturating_add(count));
            self.find(findings::tasks_added(self.run.author(), &self.run.watched_subject(), added));
        }
    }
}
