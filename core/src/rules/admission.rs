//! Whether a plan accepts an event. Every refusal is here, so that a refused event changes nothing.

use super::{branches, decisions, retention, salvage};
use crate::model::{
    Abandon, ArchiveCause, ArchiveRequest, Disposition, Error, ErrorCode, Event, EventKind, Plan, PlanState,
    Policy, Result, Task, TaskStatus, Timestamp, shell_quote,
};
use crate::notices::choices;

const WORK: &[&str] = &[
    "start",
    "taskStarted",
    "taskCompleted",
    "taskFailed",
    "requireChecks",
    "phasePassed",
    "phaseFailed",
    "providerUnavailable",
    "skipTask",
    "skipPhase",
    "retryTask",
    "retryPhase",
    "rollbackTask",
    "rollbackPhase",
    "planned",
];
const WHILE_UNARCHIVED: &[&str] =
    &["replan", "restart", "linkPullRequest", "abandon", "archive", "pin", "unpin", "checkIdle"];

/// The types of the events that the plan's state allows.
pub(crate) fn allowed(plan: &Plan) -> impl Iterator<Item = &'static str> {
    let state = plan.working_state();
    let can_resume = plan.breaker.open
        || matches!(plan.state, PlanState::Active | PlanState::Abandoned | PlanState::Stale);
    let resume: &[&str] = if can_resume { &["resume"] } else { &[] };
    let groups: [&[&str]; 3] = match state {
        PlanState::Archived => [&["recover", "checkIdle"], &[], &[]],
        PlanState::Abandoned => [resume, WHILE_UNARCHIVED, &[]],
        _ => [WORK, resume, WHILE_UNARCHIVED],
    };
    groups.into_iter().flatten().copied()
}

fn hint(plan: &Plan) -> String {
    choices::as_hint(plan, &allowed(plan).collect::<Vec<_>>())
}

pub(super) fn check(plan: &Plan, policy: &Policy, event: &Event, now: Timestamp) -> Result<()> {
    if let Some(attempt) = event.attempt.filter(|attempt| *attempt != plan.attempt) {
        return Err(Error::new(
            ErrorCode::OutdatedAttempt,
            format!(
                "the event is from attempt {attempt}, but plan {} is on attempt {}",
                plan.name, plan.attempt
            ),
            "The plan was replanned or restarted: stop the worker that sent this.",
        ));
    }
    if event.if_offered == Some(true) && !is_offered(plan, &event.kind) {
        let message =
            format!("plan {} has moved on since that was offered, so nothing was changed", plan.name);
        return Err(Error::new(ErrorCode::ChangedSince, message, hint(plan)));
    }
    if !allowed(plan).any(|name| name == event.kind.name()) {
        return Err(not_allowed(plan, &event.kind));
    }
    if decisions::is_for_a_person(&event.kind) && event.actor == Some(decisions::agent_of(&plan.name)) {
        return Err(Error::new(
            ErrorCode::EventNotAllowed,
            format!("an agent of plan {} settles only its own task", plan.name),
            "Leave that to a person: end your final message with `PLANWARD: blocked` and your question.",
        ));
    }
    match &event.kind {
        EventKind::TaskStarted { task }
        | EventKind::TaskCompleted { task }
        | EventKind::TaskFailed { task, .. }
        | EventKind::RetryTask { task }
        | EventKind::RollbackTask { task } => known_task(plan, task).map(drop),
        EventKind::SkipTask { task, .. } => skippable(plan, known_task(plan, task)?),
        EventKind::PhasePassed { phase }
        | EventKind::PhaseFailed { phase, .. }
        | EventKind::SkipPhase { phase, .. }
        | EventKind::RetryPhase { phase }
        | EventKind::RollbackPhase { phase } => known_phase(plan, phase),
        EventKind::RequireChecks { phases } => phases.iter().try_for_each(|phase| known_phase(plan, phase)),
        EventKind::Replan {} | EventKind::Restart {} => archivable(plan, policy, None),
        EventKind::LinkPullRequest { number: 0 } => Err(Error::new(
            ErrorCode::InvalidInput,
            "there is no pull request 0",
            "Give the number that the forge shows.",
        )),
        EventKind::Abandon(Abandon { disposition: Some(Disposition::Keep), .. }) => Ok(()),
        EventKind::Abandon(request @ Abandon { disposition: Some(Disposition::Salvage), .. }) => {
            request.tasks.iter().flatten().try_for_each(|task| known_task(plan, task).map(drop))?;
            plan.git_branch.as_ref().ok_or_else(|| salvage::nothing_to_salvage(plan, "no branch"))?;
            archivable(plan, policy, request.retention_days)
        }
        EventKind::Abandon(request) => {
            archivable(plan, policy, request.retention_days)?;
            confirmed(plan, policy, request)
        }
        EventKind::Archive(ArchiveRequest { retention_days, .. }) => {
            archivable(plan, policy, *retention_days)
        }
        EventKind::Pin { until: Some(until) } if *until <= now => Err(Error::new(
            ErrorCode::InvalidTime,
            format!("a pin until {until} would be over already"),
            "Give a later date, or none to pin the plan for good.",
        )),
        EventKind::Start {}
        | EventKind::ProviderUnavailable { .. }
        | EventKind::Resume {}
        | EventKind::Planned {}
        | EventKind::LinkPullRequest { .. }
        | EventKind::Recover {}
        | EventKind::Pin { .. }
        | EventKind::Unpin {}
        | EventKind::CheckIdle { .. } => Ok(()),
    }
}

fn is_offered(plan: &Plan, event: &EventKind) -> bool {
    let mut offered = choices::for_state(plan).into_iter().filter_map(|choice| choice.event);
    match event {
        // Whatever its state, a plan whose work has landed is offered for archiving.
        EventKind::Archive(request) if request.cause == ArchiveCause::Merged => true,
        // Only the type must match, since a person adds a reason or options after choosing one of these.
        EventKind::Abandon(_) | EventKind::Archive(_) => offered.any(|other| other.name() == event.name()),
        _ => offered.any(|other| other == *event),
    }
}

fn not_allowed(plan: &Plan, event: &EventKind) -> Error {
    let what = match event {
        EventKind::Resume {} => "be resumed",
        EventKind::Recover {} => "be recovered",
        EventKind::Abandon(_) => "be abandoned",
        EventKind::Archive(_) => "be archived again",
        EventKind::Replan {} | EventKind::Restart {} => "begin again",
        EventKind::Pin { .. } | EventKind::Unpin {} => "be pinned or unpinned",
        EventKind::LinkPullRequest { .. } => "get a pull request",
        _ => "be worked on",
    };
    let message = format!("plan {} is {}, so it cannot {what}", plan.name, plan.state);
    Error::new(ErrorCode::EventNotAllowed, message, hint(plan))
}

fn known_task<'a>(plan: &'a Plan, id: &str) -> Result<&'a Task> {
    plan.task(id).ok_or_else(|| {
        let hint = listing(plan, "tasks", plan.tasks.iter().map(|task| task.id.as_str()).collect());
        Error::new(ErrorCode::UnknownTask, format!("plan {} has no task {id}", plan.name), hint)
    })
}

fn known_phase(plan: &Plan, phase: &str) -> Result<()> {
    let phases = || {
        let of_tasks = plan.tasks.iter().filter_map(|task| task.phase.as_deref());
        of_tasks.chain(plan.checks.iter().map(|check| check.phase.as_str()))
    };
    if phases().any(|known| known == phase) {
        return Ok(());
    }
    let mut known: Vec<&str> = phases().take(plan.tasks.len()).collect();
    known.dedup();
    let message = format!("plan {} has no phase {phase}", plan.name);
    Err(Error::new(ErrorCode::UnknownPhase, message, listing(plan, "phases", known)))
}

fn listing(plan: &Plan, what: &str, mut ids: Vec<&str>) -> String {
    const SHOWN: usize = 12;
    if ids.is_empty() {
        let way_on =
            if plan.is_in_git() { " `planward add FILE` gives it those of a plan file." } else { "" };
        return format!("It has no {what}.{way_on}");
    }
    let more = if ids.len() > SHOWN { format!(" and {} more", ids.len() - SHOWN) } else { String::new() };
    ids.truncate(SHOWN);
    format!("Its {what} are {}{more}.", ids.join(", "))
}

fn skippable(plan: &Plan, task: &Task) -> Result<()> {
    if task.status != TaskStatus::Completed {
        return Ok(());
    }
    Err(Error::new(
        ErrorCode::EventNotAllowed,
        format!("task {} of plan {} is completed, so it cannot be skipped", task.id, plan.name),
        "To drop its work, roll it back first.",
    ))
}

fn archivable(plan: &Plan, policy: &Policy, retention_days: Option<u32>) -> Result<()> {
    if retention_days == Some(0) {
        let message = "an archive cannot be kept for 0 days";
        return Err(Error::new(ErrorCode::InvalidInput, message, "Give a retention of 1 day or more."));
    }
    plan.git_branch.as_deref().map_or(Ok(()), |branch| branches::check_unprotected(policy, branch))
}

fn confirmed(plan: &Plan, policy: &Policy, request: &Abandon) -> Result<()> {
    let typed = request.confirm_name.as_deref();
    let is_needed = typed.is_some() || retention::is_substantial(plan, policy, request.commits);
    if request.disposition != Some(Disposition::Delete) || !is_needed || typed == Some(&plan.name) {
        return Ok(());
    }
    let work = match plan.summary.total {
        0 => format!("{} commits", request.commits.unwrap_or(0)),
        total => format!("{}/{total} tasks completed", plan.summary.completed),
    };
    let message = match typed {
        Some(typed) => format!("{typed:?} is not the name of plan {}, so nothing was deleted", plan.name),
        None => format!("plan {} holds substantial work ({work})", plan.name),
    };
    let hint = format!("Archive it instead, or confirm with --confirm-name={}.", shell_quote(&plan.name));
    Err(Error::new(ErrorCode::ConfirmationRequired, message, hint))
}
