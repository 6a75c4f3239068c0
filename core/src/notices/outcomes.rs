//! What a command did, as sentences for the person who gave it.

use super::text::count;
use crate::model::{ArchiveInfo, Decision, EventKind, Plan, PlanState, Policy, RetentionClass, Verdict};

/// Archiving has its own sentence, once the archive's name is settled.
pub(crate) fn of_event(
    plan: &Plan,
    policy: &Policy,
    event: &EventKind,
    decision: &Decision,
) -> Option<String> {
    if decision.duplicate {
        return Some("That event was recorded before, so nothing changed.".into());
    }
    let (name, limits) = (&plan.name, &policy.failures);
    let progress = format!("{}/{}", plan.summary.completed, plan.summary.total);
    Some(match event {
        EventKind::Start {} => format!("Plan {name} is on the branch {}.", plan.git_branch.as_deref()?),
        EventKind::TaskStarted { task } => format!("Task {task} is in progress."),
        EventKind::TaskCompleted { task } => format!("Task {task} is completed ({progress})."),
        EventKind::TaskFailed { task, .. } => match (plan.task(task)?.failure_count, limits.task_attempts) {
            (attempt, limit) if attempt > limit => format!("Task {task} failed again, past its limit."),
            (attempt, limit) => format!("Task {task} failed (attempt {attempt} of {limit})."),
        },
        EventKind::PhasePassed { phase } => format!("The check of phase {phase} passed."),
        EventKind::PhaseFailed { phase, .. } => match decision.verdict {
            Verdict::Repair { attempt, .. } => {
                format!(
                    "The check of phase {phase} failed. Repair {attempt} of {} is due.",
                    limits.repair_attempts
                )
            }
            _ => format!("The check of phase {phase} failed."),
        },
        EventKind::SkipTask { task, .. } => format!("Task {task} is skipped."),
        EventKind::SkipPhase { phase, .. } => format!("Phase {phase} is skipped, and its check is waived."),
        EventKind::RetryTask { task } => format!("Task {task} is pending again, and runs next."),
        EventKind::RetryPhase { phase } => format!("Phase {phase} is pending again, and runs next."),
        EventKind::RollbackTask { task } => format!("Task {task} is pending again."),
        EventKind::RollbackPhase { phase } => format!("Phase {phase} is pending again."),
        EventKind::Resume {} | EventKind::CheckIdle { .. } => format!("Plan {name} is {}.", plan.state),
        EventKind::Replan {} => {
            format!(
                "Plan {name} begins again, and the next run plans it afresh (replan {}).",
                plan.replan_attempt
            )
        }
        EventKind::Restart {} => format!("Plan {name} begins again, with every task pending."),
        EventKind::LinkPullRequest { number } => format!("Pull request #{number} is that of plan {name}."),
        EventKind::Abandon(_) if plan.state == PlanState::Abandoned => {
            format!("Plan {name} is abandoned. Its work stays where it is.")
        }
        EventKind::Pin { until: Some(until) } => {
            format!("Cleanup leaves plan {name} alone until {}.", until.date())
        }
        EventKind::Pin { until: None } => format!("Cleanup leaves plan {name} alone until it is unpinned."),
        EventKind::Unpin {} => format!("Plan {name} is no longer pinned."),
        EventKind::RequireChecks { .. }
        | EventKind::ProviderUnavailable { .. }
        | EventKind::Planned {}
        | EventKind::Abandon(_)
        | EventKind::Archive(_)
        | EventKind::Recover {} => return None,
    })
}

pub(crate) fn archived(plan: &Plan, archive: &ArchiveInfo) -> String {
    let (name, retention) = (&plan.name, archive.retention);
    let kept = format!("for {}, until {}", count(retention.days, "day"), retention.expires_at.date());
    match &plan.git_archive_tag {
        Some(tag) => format!("Archived plan {name} as {tag}. It is kept {kept}."),
        None if plan.git_branch.is_some() && retention.class == RetentionClass::Backup => {
            format!("Deleted plan {name}. A backup is kept {kept}.")
        }
        None => format!("Archived the record of plan {name}, which has no branch."),
    }
}

/// `plan` is the attempt that a replan or a restart archived.
pub(crate) fn superseded(plan: &Plan) -> Option<String> {
    let (tag, until) = (plan.git_archive_tag.as_ref()?, plan.archive.as_ref()?.retention.expires_at.date());
    Some(format!("Archived attempt {} as {tag}. It is kept until {until}.", plan.attempt))
}

pub(crate) fn how_to_start(plan: &Plan) -> String {
    format!("`{}` checks the new branch out.", super::choices::named("start", plan))
}
