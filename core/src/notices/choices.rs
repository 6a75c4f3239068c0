//! The ways on that notices and prompts offer, each as an event and as a command line.

use crate::model::{
    Abandon, ArchiveRequest, Choice, Disposition, EventKind, FailureInfo, FailureType, Plan, PlanState,
    shell_quote,
};

use super::text::plain_text;

/// What the plan's state calls for, likeliest first.
pub(crate) fn for_state(plan: &Plan) -> Vec<Choice> {
    match (plan.state, &plan.failure_info) {
        (PlanState::Archived, _) => vec![recover(plan)],
        (PlanState::Stale | PlanState::Abandoned, _) => vec![resume(plan), archive(plan)],
        (PlanState::Completed, _) => vec![archive(plan)],
        _ if plan.breaker.open => at_breaker(plan),
        (_, Some(failure)) => at_failure(plan, failure),
        (PlanState::Created, _) => {
            vec![choice("S", "Start it".into(), command("start", plan), EventKind::Start {})]
        }
        _ => Vec::new(),
    }
}

/// The commands of [`for_state`], as a sentence.
pub(crate) fn as_hint(plan: &Plan, allowed: &[&str]) -> String {
    let commands = for_state(plan).into_iter().filter_map(|choice| choice.command);
    let commands: Vec<String> = commands.map(|command| format!("`{command}`")).collect();
    match commands.is_empty() {
        true if !plan.is_in_git() => format!("It takes these events: {}.", allowed.join(", ")),
        true => format!("`{}` shows where it stands.", plain_text(&named("status", plan))),
        false => format!("Try {}.", commands.join(" or ")),
    }
}

pub(crate) fn at_failure(plan: &Plan, failure: &FailureInfo) -> Vec<Choice> {
    let mut choices = Vec::new();
    if let Some(id) = &failure.failed_task_id {
        let task = || id.clone();
        let command = |verb| about(verb, id, plan);
        choices.extend([
            choice("R", format!("Retry task {id}"), command("retry"), EventKind::RetryTask { task: task() }),
            skip_task(plan, id),
            choice(
                "B",
                format!("Roll back task {id}"),
                command("rollback task"),
                EventKind::RollbackTask { task: task() },
            ),
        ]);
    }
    if let Some(id) = &failure.failed_phase {
        let phase = || id.clone();
        let command = |verb| about(verb, id, plan);
        if failure.failure_type == FailureType::Verification {
            let skip = EventKind::SkipPhase { phase: phase(), reason: None };
            return vec![
                choice(
                    "R",
                    format!("Retry phase {id}"),
                    command("retry phase"),
                    EventKind::RetryPhase { phase: phase() },
                ),
                choice("S", format!("Skip the check of phase {id}"), command("skip phase"), skip),
                abort(),
            ];
        }
        let rollback = EventKind::RollbackPhase { phase: phase() };
        choices.push(choice(
            "P",
            format!("Roll back all of phase {id}"),
            command("rollback phase"),
            rollback,
        ));
    }
    if !plan.is_in_git() {
        choices.retain(|choice| {
            !matches!(choice.event, Some(EventKind::RollbackTask { .. } | EventKind::RollbackPhase { .. }))
        });
    }
    choices.push(choice(
        "A",
        "Abandon the plan".into(),
        command("abandon", plan),
        EventKind::Abandon(Abandon::default()),
    ));
    choices
}

pub(crate) fn at_breaker(plan: &Plan) -> Vec<Choice> {
    let skip = plan
        .breaker
        .recent
        .iter()
        .rev()
        .filter_map(|attempt| plan.task(&attempt.task))
        .find(|task| task.status.is_open())
        .map(|task| skip_task(plan, &task.id));
    [resume(plan)].into_iter().chain(skip).chain([abort()]).collect()
}

pub(crate) fn when_idle(plan: &Plan) -> Vec<Choice> {
    let pin =
        choice("P", "Exempt it from cleanup".into(), command("pin", plan), EventKind::Pin { until: None });
    let can_resume = matches!(plan.state, PlanState::Active | PlanState::Abandoned | PlanState::Stale);
    can_resume.then(|| resume(plan)).into_iter().chain([archive(plan), pin]).collect()
}

pub(crate) fn when_left_behind(plan: &Plan) -> Vec<Choice> {
    let abandon = |key, label: &str, verb, disposition| {
        let reason = Some("Switched to another plan".into());
        let event =
            EventKind::Abandon(Abandon { disposition: Some(disposition), reason, ..Abandon::default() });
        choice(key, label.into(), command(verb, plan), event)
    };
    vec![
        nothing("L", "Leave it as it is"),
        abandon("A", "Abandon and archive it", "abandon --archive", Disposition::Archive),
        abandon("K", "Abandon it, but keep its branch", "abandon --keep", Disposition::Keep),
    ]
}

pub(crate) fn archive(plan: &Plan) -> Choice {
    choice("A", "Archive it".into(), command("archive", plan), EventKind::Archive(ArchiveRequest::default()))
}

pub(crate) fn recover(plan: &Plan) -> Choice {
    choice("R", "Bring it back".into(), command("recover", plan), EventKind::Recover {})
}

/// A choice that sends `word` to the plan's run as a message.
pub(super) fn reply(plan: &Plan, word: &str, label: &str) -> Choice {
    Choice { command: about("send", word, plan).as_deref().map(plain_text), ..nothing(word, label) }
}

pub(super) fn resume(plan: &Plan) -> Choice {
    choice("R", "Resume it".into(), command("resume", plan), EventKind::Resume {})
}

fn skip_task(plan: &Plan, id: &str) -> Choice {
    let event = EventKind::SkipTask { task: id.into(), reason: None };
    choice("S", format!("Skip task {id}"), about("skip", id, plan), event)
}

fn abort() -> Choice {
    nothing("A", "Abort: stop here and leave the plan as it is")
}

fn nothing(key: &str, label: &str) -> Choice {
    Choice { key: key.into(), label: label.into(), command: None, event: None }
}

fn choice(key: &str, label: String, command: Option<String>, event: EventKind) -> Choice {
    Choice {
        key: key.into(),
        label: plain_text(&label),
        command: command.as_deref().map(plain_text),
        event: Some(event),
    }
}

fn command(verb: &str, plan: &Plan) -> Option<String> {
    plan.is_in_git().then(|| named(verb, plan))
}

/// `planward VERB PLAN`.
pub(super) fn named(verb: &str, plan: &Plan) -> String {
    format!("planward {verb} {}", operand(&plan.name))
}

/// `planward VERB ID --plan PLAN`.
fn about(verb: &str, id: &str, plan: &Plan) -> Option<String> {
    let joint = if plan.name.starts_with('-') { '=' } else { ' ' };
    let option = format!("--plan{joint}{}", shell_quote(&plan.name));
    plan.is_in_git().then(|| match id.starts_with('-') {
        true => format!("planward {verb} {option} {}", operand(id)),
        false => format!("planward {verb} {} {option}", operand(id)),
    })
}

/// A word with a leading dash would be read as an option.
fn operand(word: &str) -> String {
    format!("{}{}", if word.starts_with('-') { "-- " } else { "" }, shell_quote(word))
}
