//! What a run tells a person.

use super::agents::quoted;
use super::messages::{last_error, notice};
use super::text::{count, last_lines, plain_text, shorten};
use super::{check_failure, choices, task_failure};
use crate::model::{
    Choice, FailureType, JobEnd, Notice, NoticeKind, Plan, ProviderWait, RunReport, RunStep, SavedWork,
    Summary, Task, Timestamp, WaitCause,
};

pub(crate) const ASKED_TO_STOP: &str = "It was asked to stop.";
pub(crate) const BEGUN_ANEW: &str = "The plan was begun anew, on a new branch. The next run takes it up.";
pub(crate) const FRESH_ON_REQUEST: &str = "a person asked for a fresh start";
pub(crate) const MAY_BE_STUCK: &str = "The agent may be stuck.";
pub(crate) const MESSAGE_DONE: &str = "The message is dealt with.";
pub(crate) const NO_AGENT: &str = "No agent is at work, so there is none to replace.";
pub(crate) const NO_TASKS: &str = "The plan has no tasks, and no message is waiting.";
pub(crate) const NOTHING_CAN_START: &str =
    "Every open task has used up its attempts, or waits for another. Retry or skip one.";
pub(crate) const PLANNED: &str = "The plan is written afresh.";
pub(crate) const PROCESS_GONE: &str = "Its process is gone.";
pub(crate) const REBOOTED: &str = "The machine has restarted.";
pub(crate) const STARTING_FRESH: &str = "A fresh agent takes over.";
pub(crate) const AGENT_MAY_GO_ON: &str = "The agent may go on: have it ask for its next task.";
pub(crate) const STOPPED: &str = "A person stopped the run.";
pub(crate) const STOPPING_FIRST: &str =
    "That is done as soon as the agent has stopped and its work is saved.";

const LABEL_CHARS: usize = 60;
const SHORT_ID: usize = 8;

pub(crate) fn done(plan: &Plan) -> String {
    match plan.summary {
        Summary { skipped: 0, .. } => "Every task is done.".into(),
        Summary { completed, skipped, .. } => {
            format!("No task is left: {completed} completed, {skipped} skipped.")
        }
    }
}

pub(crate) fn stopping(plan: &Plan) -> &'static str {
    if plan.is_in_git() { "The run is stopping. Unfinished work is saved." } else { "The run is stopping." }
}

pub(crate) fn task_label(task: &Task, limit: u32) -> String {
    let title = if task.title.is_empty() {
        String::new()
    } else {
        format!(": {}", shorten(&task.title, LABEL_CHARS))
    };
    let attempt = match task.failure_count {
        0 => String::new(),
        failures => format!(" (attempt {} of {limit})", failures.saturating_add(1)),
    };
    plain_text(&format!("Task {}{title}{attempt}", task.id))
}

pub(crate) fn message_label(text: &str) -> String {
    format!("Message: {}", shorten(&plain_text(text), LABEL_CHARS))
}

/// All that is known of why an agent failed. Errors are read from their end, so what says most comes last.
pub(crate) fn agent_error(end: &JobEnd, cause: Option<&str>) -> String {
    let watch = end.watch.as_ref();
    let result = watch.and_then(|watch| watch.provider.result.as_ref()).filter(|result| result.failed);
    let own_words = result.map(|result| format!("The agent failed: {}", result.message.trim()));
    let parts = [
        watch.and_then(|watch| watch.last_error.as_deref()),
        watch.map(|watch| watch.tail.as_str()),
        end.error.as_deref(),
        own_words.as_deref(),
        cause,
    ];
    let mut error = String::new();
    for part in parts.into_iter().flatten().map(str::trim).filter(|part| !part.is_empty()) {
        if !error.contains(part) {
            error.extend([part, "\n"]);
        }
    }
    error
}

pub(crate) fn check_error(command: &str, output: &str) -> String {
    format!("`{command}` did not pass:\n{output}")
}

pub(crate) fn silent(seconds: u32) -> String {
    format!("Error: the agent was stopped after {} of silence.", duration(seconds))
}

pub(crate) fn overtime(seconds: u32) -> String {
    format!("Error: it was stopped after running for {}.", duration(seconds))
}

pub(crate) fn lost_again(losses: u32) -> String {
    format!("Error: the run's process was lost {losses} times during this work.")
}

pub(super) fn duration(seconds: u32) -> String {
    let units = [(3600, "hour"), (60, "minute")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, "second"));
    count(seconds / size, unit)
}

pub(crate) fn missed_pings(misses: u32) -> String {
    format!("The health check missed {} in a row.", count(misses, "ping"))
}

fn provider(wait: &ProviderWait) -> &'static str {
    match wait.cause {
        WaitCause::RateLimit => "The provider's rate limit is reached",
        WaitCause::Outage => "The provider is not serving",
    }
}

pub(crate) fn waiting(wait: &ProviderWait, until: Timestamp) -> String {
    format!("{}. Waiting until {}. It says: {}", provider(wait), to_the_second(until), quoted(&wait.message))
}

pub(crate) fn wait_is_too_long(wait: &ProviderWait, reset: Option<Timestamp>, since: Timestamp) -> String {
    let words = quoted(&wait.message);
    match reset {
        Some(reset) => {
            let at_least =
                if wait.resets_at.is_some() || wait.resets_in_seconds.is_some() { "" } else { " at least" };
            format!(
                "{} until {}{at_least}, which is too long to wait: {words}",
                provider(wait),
                to_the_second(reset)
            )
        }
        None => format!("{}, as it has been since {}: {words}", provider(wait), to_the_second(since)),
    }
}

pub(crate) fn to_the_second(time: Timestamp) -> Timestamp {
    Timestamp::from_unix_seconds(time.unix_seconds())
}

pub(crate) fn limit_reached(plan: &Plan) -> String {
    match &plan.failure_info {
        _ if plan.breaker.open => {
            format!("Paused: {} attempts in a row failed, across tasks.", plan.breaker.failure_count)
        }
        Some(failure) if failure.failure_type == FailureType::Task => task_failure(failure) + ".",
        Some(failure) => check_failure(failure) + ".",
        None => String::new(),
    }
}

pub(crate) fn check_is_missing(plan: &Plan, phase: &str) -> String {
    let check = if plan.is_in_git() { "--check-phase" } else { "a phase check" };
    format!("The check of phase {phase} has yet to pass. Run again with {check}, or skip that phase.")
}

pub(crate) fn planning_failed(gist: &str) -> String {
    format!("Planning afresh failed. {gist}")
}

pub(crate) fn uncommitted_plan_files(error: &str) -> String {
    format!("The plan's own files stay uncommitted. {error}")
}

pub(crate) fn saved(work: &SavedWork) -> String {
    format!("The unfinished work ({}) is saved in {}.", work.subject, work.name)
}

pub(crate) fn queued(place: usize, is_working: bool) -> String {
    match is_working {
        true => format!(
            "Work is in progress, so your message is queued (number {place}) and follows the current task. Reply 'abort' to end the run."
        ),
        false => {
            format!("No run is in progress, so your message is queued (number {place}) for the next one.")
        }
    }
}

pub(crate) fn nothing_to_stop(queued: usize) -> String {
    match queued {
        0 => "No run is in progress.".into(),
        _ => format!("No run is in progress. The queue is emptied ({queued} dropped)."),
    }
}

pub(crate) fn status(plan: &Plan, step: &RunStep, queued: usize) -> String {
    let doing = match step {
        RunStep::Agent { label, .. } | RunStep::Check { label, .. } => format!("{label}."),
        RunStep::Git { .. } | RunStep::Stop => "The run is between two jobs.".into(),
        RunStep::Wait { until } => format!("Waiting for the provider until {}.", to_the_second(*until)),
        RunStep::Ask { question, .. } => format!("Waiting for an answer. {question}"),
        RunStep::Idle | RunStep::Finished { .. } => "No run is in progress.".into(),
    };
    let (name, state, summary) = (&plan.name, plan.state, plan.summary);
    format!(
        "Plan {name} is {state}, with {}/{} tasks completed and {queued} queued. {doing}",
        summary.completed, summary.total
    )
}

pub(crate) fn at_alarm(plan: &Plan) -> Vec<Choice> {
    vec![choices::reply(plan, "fresh", "Start a new agent"), stop(plan)]
}

fn stop(plan: &Plan) -> Choice {
    choices::reply(plan, "stop", "End the run")
}

pub(crate) fn resume(plan: &Plan) -> Choice {
    let label = "Go on where the run left off".into();
    Choice { key: "resume".into(), label, event: None, ..choices::resume(plan) }
}

/// Like [`resume`], with the last commit in its label, since `status` has no notice that could name it.
pub(crate) fn resume_from(plan: &Plan, commit: Option<&str>) -> Choice {
    Choice { label: format!("Go on with the interrupted run.{}", last_commit(commit)), ..resume(plan) }
}

fn last_commit(commit: Option<&str>) -> String {
    commit.map(|commit| format!(" The last saved commit is {commit:.SHORT_ID$}.")).unwrap_or_default()
}

pub(crate) fn may_be_stuck(
    plan: &Plan,
    subject: &str,
    reason: &str,
    attended: bool,
    now: Timestamp,
) -> Notice {
    let headline = format!("The agent of plan {} may be stuck on {subject}.", plan.name);
    let mut details = last_lines(reason, 2);
    details.extend((!attended).then(|| STARTING_FRESH.into()));
    let choices = if attended { at_alarm(plan) } else { vec![stop(plan)] };
    notice(NoticeKind::AgentStuck, plan, now, &headline, details, choices)
}

pub(crate) fn interrupted(plan: &Plan, report: &RunReport, commit: Option<&str>, now: Timestamp) -> Notice {
    let commit = last_commit(commit);
    let headline = format!("The run of plan {} was interrupted.{commit}", plan.name);
    notice(
        NoticeKind::Interrupted,
        plan,
        now,
        &headline,
        vec![plain_text(&report.reason)],
        vec![resume(plan)],
    )
}

pub(crate) fn stopped(plan: &Plan, report: &RunReport, now: Timestamp) -> Notice {
    let headline = format!("The run of plan {} has stopped, and needs a person.", plan.name);
    notice(
        NoticeKind::RunStopped,
        plan,
        now,
        &headline,
        vec![plain_text(&report.reason)],
        report.choices.clone(),
    )
}

pub(crate) fn message_failed(plan: &Plan, text: &str, error: &str, now: Timestamp) -> Notice {
    let headline = format!("The agent of plan {} failed at a message.", plan.name);
    let details = [message_label(text)].into_iter().chain(last_error(error));
    notice(NoticeKind::MessageFailed, plan, now, &headline, details.collect(), Vec::new())
}
