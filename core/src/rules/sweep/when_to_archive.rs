//! When a plan is archived, and what it is told before.

use crate::model::{
    ArchiveCause, CleanupAction, CleanupItem, IdleStage, MergeState, PlanFacts, Policy, SweepOptions,
    Timestamp,
};
use crate::notices::text::count;
use crate::rules::{branches, idle, retention};

struct Case<'a> {
    policy: &'a Policy,
    options: SweepOptions,
    facts: &'a PlanFacts,
    now: Timestamp,
    idle_days: u32,
}

pub(super) fn judge(
    policy: &Policy,
    options: SweepOptions,
    facts: &PlanFacts,
    now: Timestamp,
) -> CleanupItem {
    let case = Case { policy, options, facts, now, idle_days: now.days_since(facts.last_activity_at) };
    let (action, reason) = case.decide();
    let is_notice = matches!(action, CleanupAction::Notice | CleanupAction::Warn | CleanupAction::FinalWarn);
    CleanupItem {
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
    }
}

impl Case<'_> {
    fn decide(&self) -> (CleanupAction, String) {
        if let Some(problem) = &self.facts.problem {
            return (CleanupAction::Hold, problem.clone());
        }
        match (self.exemption(), self.is_due()) {
            (Some(why), true) if self.facts.branch.is_some() || self.options.all => {
                (CleanupAction::Hold, why)
            }
            (Some(why), _) => (CleanupAction::None, why),
            (None, true) => self.archive(),
            (None, false) if self.options.merged && self.has_no_work_left() => {
                let way_on = "Finish or skip them, or name the plan to archive it.";
                (CleanupAction::Hold, format!("{}. {way_on}", self.standing()))
            }
            (None, false) => self.wait(),
        }
    }

    /// Why neither archiving nor its warnings apply.
    fn exemption(&self) -> Option<String> {
        let Some(branch) = &self.facts.branch else { return Some("It has no branch.".into()) };
        if branches::is_protected(self.policy, branch) {
            return Some("Its branch is protected.".into());
        }
        if let Some(pin) = self.facts.pin.as_ref().filter(|pin| pin.holds_at(self.now) && !self.options.all) {
            let until = pin.until.map(|until| format!(" until {}", until.date())).unwrap_or_default();
            return Some(format!("Pinned{until}. `planward unpin` ends that."));
        }
        if let Some(number) = self.facts.pull_request {
            return Some(format!("Pull request {number} is open. Merge or close it first."));
        }
        if let Some(number) = self.facts.base_of_pull_request {
            return Some(format!(
                "It is the base of pull request {number}. Merge, close or retarget that first."
            ));
        }
        let may_be_open = !self.options.all && !self.facts.merge_state.is_merged();
        let number = self.facts.unknown_pull_request.filter(|_| may_be_open)?;
        Some(format!("Pull request {number} may be open. Set forge.url, or name the plan to archive it."))
    }

    fn is_due(&self) -> bool {
        let SweepOptions { all, merged, older_than_days, .. } = self.options;
        if !self.is_selective() {
            return self.idle_days >= self.archive_days();
        }
        all || (merged
            && self.has_no_work_left()
            && (self.is_finished() || !self.facts.merge_state.is_merged()))
            || older_than_days.is_some_and(|days| self.idle_days >= days)
    }

    fn is_selective(&self) -> bool {
        self.options.all || self.options.merged || self.options.older_than_days.is_some()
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
        } else if self.options.all || (self.options.merged && self.has_no_work_left()) {
            ArchiveCause::Requested
        } else {
            ArchiveCause::Idle
        }
    }

    fn archive(&self) -> (CleanupAction, String) {
        let standing = self.standing();
        match (self.warning_ends_at(), self.warned_at()) {
            (Some(_), None) if self.notified() < IdleStage::FinalWarning => {
                (CleanupAction::FinalWarn, self.outlook())
            }
            (Some(_), None) => {
                let why = "but its final warning has not been delivered. Check the notice channels.";
                (CleanupAction::Hold, format!("{standing}, {why}"))
            }
            (Some(end), Some(warned)) if self.now < end => (
                CleanupAction::Hold,
                format!("{standing}; warned on {}, so kept until {}.", warned.date(), end.date()),
            ),
            _ => match &self.facts.hold {
                Some(hold) => (CleanupAction::Hold, hold.clone()),
                None => (CleanupAction::Archive, standing + "."),
            },
        }
    }

    /// Only the highest notice applies, and each goes once for each idle spell.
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
        let is_required = self.options.require_warning && self.cause() == ArchiveCause::Idle;
        is_required.then(|| self.warned_at().unwrap_or(self.now).plus_days(days))
    }

    fn archive_at(&self) -> Timestamp {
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
    fn standing(&self) -> String {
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
