//! Collecting one plan's steps, log entries and sentences, and making a group and a report of them.

use super::survey::LoadedPlan;
use super::{Prepared, Session};
use crate::formats::record;
use crate::model::{
    AuditEntry, ChangeReport, Decision, Event, Group, Notice, NoticeKind, Offer, Report, ReportBody, Result,
    Step, Verdict, WorkSize,
};
use crate::rules::{lifecycle, next};

/// One plan's part in a command, as it is being planned.
pub(super) struct PlanChange {
    pub loaded: LoadedPlan,
    pub decision: Decision,
    pub steps: Vec<Step>,
    pub audit: Vec<AuditEntry>,
    /// What happened, as sentences for a person.
    pub outcome: Vec<String>,
    pub offer: Option<Offer>,
    pub saved_work: Option<WorkSize>,
}

impl PlanChange {
    pub(super) fn new(session: &Session<'_>, loaded: LoadedPlan) -> Self {
        let decision =
            Decision { state: loaded.plan.state, revision: loaded.plan.revision, ..Decision::default() };
        let mut change = Self {
            loaded,
            decision,
            steps: Vec::new(),
            audit: Vec::new(),
            outcome: Vec::new(),
            offer: None,
            saved_work: None,
        };
        // Time and other tools move a plan too. That is logged when its record is next written.
        if let Some(from) = change.loaded.recorded_state.filter(|state| *state != change.loaded.plan.state) {
            let reason = change.loaded.plan.state_reason.clone();
            change.audit.push(AuditEntry { from: Some(from), reason, ..change.entry(session, "observed") });
        }
        change
    }

    pub(super) fn entry(&self, session: &Session<'_>, event: &str) -> AuditEntry {
        lifecycle::audit(&self.loaded.plan, event, &session.context.actor, session.now)
    }

    pub(super) fn apply(&mut self, session: &Session<'_>, event: &Event) -> Result<()> {
        let actor = event.actor.clone().or_else(|| Some(session.context.actor.clone()));
        self.decision = lifecycle::apply(
            &mut self.loaded.plan,
            &session.policy,
            &Event { actor, ..event.clone() },
            session.now,
        )?;
        self.audit.extend(self.decision.audit.iter().cloned());
        self.note_breaker(session, &self.decision.notices.clone());
        if let (true, Verdict::AskPerson { choices, .. }) =
            (self.decision.reached_limit, &self.decision.verdict)
        {
            self.offer = Some(Offer { plan: self.loaded.plan.name.clone(), choices: choices.clone() });
        }
        Ok(())
    }

    /// When the breaker opens, its analysis goes into STATE.md.
    pub(super) fn note_breaker(&mut self, session: &Session<'_>, notices: &[Notice]) {
        if notices.iter().any(|notice| notice.kind == NoticeKind::BreakerOpen) {
            let plan = &self.loaded.plan;
            let own = plan.git_branch.as_deref().and_then(|branch| session.worktree_on(branch));
            let worktree = own.map_or(&session.repository.root, |own| &own.path).clone();
            self.steps.push(Step::WriteAnalysis { id: plan.id.clone(), worktree });
        }
    }

    /// The steps so far, then those that store the plan.
    pub(super) fn group(&mut self) -> Group {
        let LoadedPlan { plan, file, .. } = &self.loaded;
        let mut steps = std::mem::take(&mut self.steps);
        steps.push(Step::SaveRecord { id: plan.id.clone(), record: record::write(plan) });
        steps.extend(file.iter().map(|file| Step::WriteBack {
            id: plan.id.clone(),
            worktree: file.worktree.clone(),
            dispensable: file.is_dispensable,
        }));
        Group { plan: plan.name.clone(), steps, audit: std::mem::take(&mut self.audit) }
    }

    /// For a command about this one plan.
    pub(super) fn finish(mut self) -> Prepared {
        self.loaded.plan.only_swept = false;
        let program = if self.decision.duplicate { Vec::new() } else { vec![self.group()] };
        let Self {
            loaded: LoadedPlan { plan, merge, warnings, .. },
            decision,
            outcome,
            offer,
            saved_work,
            ..
        } = self;
        let (deliver, next) = (plan.outbox.clone(), next::suggestions(&plan, merge));
        let body =
            ReportBody::Change(Box::new(ChangeReport { plan, decision, outcome, next, offer, saved_work }));
        Prepared { report: Report { deliver, warnings, ..body.into() }, program }
    }
}
