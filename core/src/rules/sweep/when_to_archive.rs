//! When a plan is archived, and what it is told before.

use super::{Hold, Obstacles};
use crate::model::{
    ArchiveCause, CleanupAction, CleanupItem, Error, ErrorCode, IdleStage, MergeState, PlanFacts, Policy,
    Selection, SweepOptions, Timestamp,
};
use crate::notices::text::count;
use crate::rules::{branches, idle, retention};

/// All that decides whether one plan is archived.
pub(super) struct Case<'a> {
    policy: &'a Policy,
    selection: Selection,
    requires_warning: bool,
    facts: &'a PlanFacts,
    obstacles: &'a Obstacles,
    now: Timestamp,
    idle_days: u32,
}

/// An action with its reason.
type Verdict = Result<(CleanupAction, String), Hold>;

/// The plan's item, and what holds it.
pub(crate) fn judge(
    policy: &Policy,
    options: SweepOptions,
    facts: &PlanFacts,
    obstacles: &Obstacles,
    now: Timestamp,
) -> (CleanupItem, Option<Hold>) {
    let case = Case::new(policy, options, facts, obstacles, now);
    let ((action, reason), hold) = match case.decide() {
        Ok(verdict) => (verdict, None),
        Err(hold) => ((CleanupAction::Hold, hold.in_words()), Some(hold)),
    };
    let is_notice = matches!(action, CleanupAction::Notice | CleanupAction::Warn | CleanupAction::FinalWarn);
    let item = CleanupItem {
        plan: facts.plan.clone(),
        branch: facts.branch.clone(),
        merged: facts.merge_state.is_merged(),
        action,
        reason,
        merge_state: Some(facts.merge_state),
        idle_days: Some(case.idle_days),
        commit: facts.commit.clone(),
        cause: (action == CleanupAction::Archive).then(|| case.cause()),
        archive_at: is_notice.then(|| case.archive_at()),
        ..CleanupItem::default()
    };
    (item, hold)
}

impl<'a> Case<'a> {
    pub(super) fn new(
        policy: &'a Policy,
        options: SweepOptions,
        facts: &'a PlanFacts,
        obstacles: &'a Obstacles,
        now: Timestamp,
    ) -> Self {
        let (selection, requires_warning) = (options.selection(), options.require_warning);
        let idle_days = now.days_since(facts.last_activity_at);
        Self { policy, selection, requires_warning, facts, obstacles, now, idle_days }
    }

    pub(super) fn decide(&self) -> Verdict {
        if let Some(problem) = &self.obstacles.problem {
            return Err(problem.clone());
        }
        match (self.exemption(), self.is_due()) {
            (Some(why), true) if self.facts.branch.is_some() || self.is_named() => Err(why),
            (Some(why), _) => Ok((CleanupAction::None, why.in_words())),
            (None, true) => self.archive(),
            (None, false) if self.is_asked_for_as_merged() => {
                Err(Hold::new(self.standing(), "Finish or skip them, or name the plan to archive it."))
            }
            (None, false) => Ok(self.wait()),
        }
    }

    /// Why neither archiving nor its warnings apply.
    pub(super) fn exemption(&self) -> Option<Hold> {
        let Some(branch) = &self.facts.branch else { return Some(Hold::new("It has no branch.", "")) };
        if branches::is_protected(self.policy, branch) {
            return Some(Error::new(ErrorCode::Protected, "Its branch is protected.", "").into());
        }
        if let Some(pin) = self.facts.pin.as_ref().filter(|pin| pin.holds_at(self.now) && !self.is_named()) {
            let until = pin.until.map(|until| format!(" until {}", until.date())).unwrap_or_default();
            return Some(Hold::new(format!("Pinned{until}"), "`planward unpin` ends that."));
        }
        if let Some(number) = self.facts.pull_request {
            return Some(Hold::new(format!("Pull request {number} is open"), "Merge or close it first."));
        }
        if let Some(number) = self.facts.base_of_pull_request {
            let cause = format!("It is the base of pull request {number}");
            return Some(Hold::new(cause, "Merge, close or retarget that first."));
        }
        let may_be_open = !self.is_named() && !self.facts.merge_state.is_merged();
        let number = self.facts.unknown_pull_request.filter(|_| may_be_open)?;
        let way_on = "Set forge.url, or name the plan to archive it.";
        Some(Hold::new(format!("Pull request {number} may be open"), way_on))
    }

    pub(super) fn is_due(&self) -> bool {
        match self.selection {
            Selection::Idle => self.idle_days >= self.archive_days(),
            Selection::Named => true,
            Selection::Matching { older_than_days, .. } => {
                let has_open_tasks = self.facts.merge_state.is_merged() && !self.is_finished();
                (self.is_asked_for_as_merged() && !has_open_tasks)
                    || older_than_days.is_some_and(|days| self.idle_days >= days)
            }
        }
    }

    fn is_named(&self) -> bool {
        self.selection == Selection::Named
    }

    fn is_asked_for_as_merged(&self) -> bool {
        matches!(self.selection, Selection::Matching { merged: true, .. }) && self.has_no_work_left()
    }

    /// An empty branch that only the remote has may be where someone else is about to push.
    fn has_no_work_left(&self) -> bool {
        self.facts.merge_state.is_merged()
            || (self.facts.merge_state == MergeState::Empty && !self.facts.remote_only)
    }

    fn is_finished(&self) -> bool {
        retention::has_landed(self.facts.merge_state, self.facts.open_tasks)
    }

    fn archive_days(&self) -> u32 {
        if self.is_finished() { self.policy.idle.merged_days } else { self.policy.idle.archive_days }
    }

    fn cause(&self) -> ArchiveCause {
        if self.is_finished() {
            ArchiveCause::Merged
        } else if self.is_named() || self.is_asked_for_as_merged() {
            ArchiveCause::Requested
        } else {
            ArchiveCause::Idle
        }
    }

    fn archive(&self) -> Verdict {
        let standing = self.standing();
        match (self.warning_ends_at(), self.warned_at()) {
            (Some(_), None) if self.notified() < IdleStage::FinalWarning => {
                Ok((CleanupAction::FinalWarn, self.outlook()))
            }
            (Some(_), None) => Err(Hold::new(
                format!("{standing}, but its final warning has not been delivered"),
                "Check the notice channels.",
            )),
            (Some(end), Some(warned)) if self.now < end => {
                let (warned, end) = (warned.date(), end.date());
                Err(Hold::new(format!("{standing}; warned on {warned}, so kept until {end}."), ""))
            }
            _ => self.obstacles.in_use.clone().map_or(Ok((CleanupAction::Archive, standing + ".")), Err),
        }
    }

    /// Only the highest notice applies, and each goes once for each idle spell.
    /// For a plan that is not due for archiving: the notice that it gets, if any.
    fn wait(&self) -> (CleanupAction, String) {
        if self.idle_days >= self.archive_days() {
            return (CleanupAction::None, format!("{}, but not among those asked for.", self.standing()));
        }
        let action = match idle::stage(self.policy, self.idle_days) {
            stage if self.is_finished() || stage <= self.notified() => CleanupAction::None,
            IdleStage::Inactive => CleanupAction::Notice,
            IdleStage::Stale => CleanupAction::Warn,
            _ => CleanupAction::FinalWarn,
        };
        (action, self.outlook())
    }

    fn notified(&self) -> IdleStage {
        self.facts.idle_spell.as_ref().map_or(IdleStage::Fresh, |spell| spell.notified)
    }

    fn warned_at(&self) -> Option<Timestamp> {
        self.facts.idle_spell.as_ref()?.final_warning_delivered_at
    }

    /// Where a warning is required: when its time is up, or would be if it were delivered now.
    fn warning_ends_at(&self) -> Option<Timestamp> {
        let days = self.policy.idle.archive_days.saturating_sub(self.policy.idle.final_warning_days);
        let is_required = self.requires_warning && self.cause() == ArchiveCause::Idle;
        is_required.then(|| self.warned_at().unwrap_or(self.now).plus_days(days))
    }

    pub(super) fn archive_at(&self) -> Timestamp {
        let by_idleness = match self.is_due() {
            true => self.now,
            false => self.facts.last_activity_at.plus_days(self.archive_days()),
        };
        by_idleness.max(self.warning_ends_at().unwrap_or_default())
    }

    fn outlook(&self) -> String {
        format!("{}; archived from {}.", self.standing(), self.archive_at().date())
    }

    /// Such as `Merged by squash, idle for 12 days`.
    pub(super) fn standing(&self) -> String {
        let state = match self.facts.merge_state {
            MergeState::Unmerged => "Unmerged",
            MergeState::Empty => "Empty",
            MergeState::Merged => "Merged",
            MergeState::Squashed => "Merged by squash",
            MergeState::Rebased => "Merged by rebase",
        };
        let open = match self.facts.open_tasks {
            0 => String::new(),
            open => format!(" with {}", count(open, "open task")),
        };
        format!("{state}{open}, idle for {}", count(self.idle_days, "day"))
    }
}
