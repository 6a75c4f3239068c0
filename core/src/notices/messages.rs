//! One function for each kind of notice.

use super::choices;
use super::text::{count, last_lines, plain_text};
use crate::model::{Choice, FailureInfo, IdleStage, Notice, NoticeKind, Plan, Severity, Timestamp};

const ERROR_LINES: usize = 8;

pub(crate) fn task_failure(failure: &FailureInfo) -> String {
    match &failure.failed_task_id {
        Some(task) => format!("Task {task} failed {}", count(failure.failure_count, "time")),
        None => "Its plan file marks it as failed".into(),
    }
}

pub(crate) fn check_failure(failure: &FailureInfo) -> String {
    let phase = failure.failed_phase.as_deref().unwrap_or_default();
    format!(
        "The check of phase {phase} failed after {}",
        count(failure.failure_count.saturating_sub(1), "repair")
    )
}

pub(crate) fn task_limit(plan: &Plan, failure: &FailureInfo, now: Timestamp) -> Notice {
    failed(NoticeKind::TaskLimit, plan, failure, &task_failure(failure), now)
}

pub(crate) fn repair_limit(plan: &Plan, failure: &FailureInfo, now: Timestamp) -> Notice {
    failed(NoticeKind::RepairLimit, plan, failure, &check_failure(failure), now)
}

fn failed(kind: NoticeKind, plan: &Plan, failure: &FailureInfo, reason: &str, now: Timestamp) -> Notice {
    let headline = format!("Plan {} has failed. {reason}.", plan.name);
    notice(kind, plan, now, &headline, last_error(&failure.last_error), choices::at_failure(plan, failure))
}

pub(crate) fn breaker_open(plan: &Plan, now: Timestamp) -> Notice {
    let breaker = &plan.breaker;
    let headline = format!(
        "Plan {} is paused. {} attempts in a row failed, across tasks.",
        plan.name, breaker.failure_count
    );
    let details = breaker.analysis.clone();
    notice(NoticeKind::BreakerOpen, plan, now, &headline, details, choices::at_breaker(plan))
}

pub(crate) fn completed(plan: &Plan, now: Timestamp) -> Notice {
    let headline = format!("Plan {} is completed.", plan.name);
    notice(NoticeKind::Completed, plan, now, &headline, progress(plan).into_iter().collect(), Vec::new())
}

pub(crate) fn left_behind(plan: &Plan, now: Timestamp) -> Notice {
    let headline = format!("Plan {} is left unfinished.", plan.name);
    let details = progress(plan).into_iter().collect();
    notice(NoticeKind::LeftBehind, plan, now, &headline, details, choices::when_left_behind(plan))
}

pub(crate) fn idle(plan: &Plan, stage: IdleStage, archive_at: Timestamp, now: Timestamp) -> Notice {
    let (name, date) = (&plan.name, archive_at.date());
    let idle = count(now.days_since(plan.last_activity_at), "day");
    let (kind, headline) = match stage {
        IdleStage::Fresh | IdleStage::Inactive => {
            (NoticeKind::Inactive, format!("Plan {name} has been idle for {idle}."))
        }
        IdleStage::Stale => {
            (NoticeKind::Stale, format!("Plan {name} is stale after {idle}. Archive or resume it?"))
        }
        IdleStage::FinalWarning | IdleStage::Overdue => (
            NoticeKind::FinalWarning,
            format!("Plan {name} will be archived on {date}. It has been idle for {idle}."),
        ),
    };
    let deadline =
        (kind == NoticeKind::Stale).then(|| format!("If it stays idle, it is archived on {date}."));
    notice(
        kind,
        plan,
        now,
        &headline,
        progress(plan).into_iter().chain(deadline).collect(),
        choices::when_idle(plan),
    )
}

pub(crate) fn archived(plan: &Plan, expires_at: Timestamp, now: Timestamp) -> Notice {
    let idle = count(now.days_since(plan.last_activity_at), "idle day");
    let headline = format!("Plan {} was archived after {idle}.", plan.name);
    let details = vec![format!("Its archive is kept until {}.", expires_at.date())];
    notice(NoticeKind::Archived, plan, now, &headline, details, vec![choices::recover(plan)])
}

/// `stash` is the ref that holds the work, once it is saved.
pub(crate) fn idle_work(plan: &Plan, edited_at: Timestamp, stash: Option<&str>, now: Timestamp) -> Notice {
    let idle = format!("Plan {} has uncommitted work, last edited on {}", plan.name, edited_at.date());
    let (kind, headline, detail) = match stash {
        None => (NoticeKind::Uncommitted, idle + ".", "Commit it, if it is worth keeping.".into()),
        Some(stash) => (
            NoticeKind::Stashed,
            idle + ", which is now in the stash too.",
            format!("The files are as they were. `git stash apply {stash}` brings them back."),
        ),
    };
    notice(kind, plan, now, &headline, vec![detail], Vec::new())
}

fn progress(plan: &Plan) -> Option<String> {
    let summary = plan.summary;
    let skipped = if summary.skipped > 0 { format!(", {} skipped", summary.skipped) } else { String::new() };
    (summary.total > 0).then(|| format!("{}/{} tasks completed{skipped}.", summary.completed, summary.total))
}

pub(super) fn last_error(error: &str) -> Vec<String> {
    let quoted = last_lines(error, ERROR_LINES).into_iter().map(|line| format!("  {line}"));
    (!error.is_empty()).then(|| "Last error:".into()).into_iter().chain(quoted).collect()
}

/// The outbox gives the notice its id.
pub(super) fn notice(
    kind: NoticeKind,
    plan: &Plan,
    at: Timestamp,
    headline: &str,
    details: Vec<String>,
    choices: Vec<Choice>,
) -> Notice {
    let severity = match kind {
        NoticeKind::RunStopped
        | NoticeKind::MessageFailed
        | NoticeKind::TaskLimit
        | NoticeKind::RepairLimit => Severity::Error,
        NoticeKind::AgentStuck
        | NoticeKind::Interrupted
        | NoticeKind::BreakerOpen
        | NoticeKind::Stale
        | NoticeKind::FinalWarning => Severity::Warning,
        NoticeKind::Completed
        | NoticeKind::LeftBehind
        | NoticeKind::Inactive
        | NoticeKind::Uncommitted
        | NoticeKind::Stashed
        | NoticeKind::Archived => Severity::Info,
    };
    let headline = plain_text(headline);
    Notice {
        id: String::new(),
        kind,
        severity,
        plan: plan.name.clone(),
        at,
        headline,
        details,
        choices,
        author: None,
    }
}
