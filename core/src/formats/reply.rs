//! What a person means by a typed message. Letter case never matters.

use crate::model::{Abandon, ArchiveRequest, Choice, Disposition, Error, ErrorCode, EventKind, Plan, Result};

const COMMANDS: &str = "Send /plan:status, /plan:retry [ID], /plan:skip [ID] [--reason TEXT], /plan:rollback task ID, \
    /plan:rollback phase N, /plan:resume, /plan:abandon [--keep], /plan:archive, /agent replan or /agent restart. \
    For anything else, use the planward command.";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reply<'a> {
    Stop,
    Fresh,
    Resume,
    Status,
    Apply(EventKind),
    /// Something for an agent to do.
    Work(&'a str),
}

/// `current` is the task being worked on, and `choices` are those that a person was last offered.
pub(crate) fn parse<'a>(
    text: &'a str,
    plan: &Plan,
    current: Option<&str>,
    choices: &[Choice],
) -> Result<Reply<'a>> {
    let text = text.trim();
    // Phones add full stops, and notices show the words in quotes.
    let word = text.trim_matches(|character| ".!'\"‘’“”".contains(character)).to_lowercase();
    let menu: Vec<_> = choices.iter().map(|choice| (&*choice.key, &*choice.label)).collect();
    match (word.as_str(), pick_choice(&menu, &word).and_then(|at| choices.get(at))) {
        ("cancel" | "stop" | "abort", _) => Ok(Reply::Stop),
        ("fresh", _) => Ok(Reply::Fresh),
        ("resume", _) => Ok(Reply::Resume),
        (_, Some(choice)) => Ok(choice.event.clone().map_or(Reply::Stop, Reply::Apply)),
        _ if word.starts_with("/plan:") || word.split_whitespace().next() == Some("/agent") => {
            command(text, plan, current)
                .ok_or_else(|| invalid(format!("{text:?} is not a command that a run takes"), COMMANDS))
        }
        // A single letter is a mistyped answer, and no work for an agent.
        _ if text.chars().nth(1).is_some() && word.chars().count() != 1 => Ok(Reply::Work(text)),
        _ => {
            let keys: Vec<&str> = choices.iter().map(|choice| &*choice.key).collect();
            let answers =
                if keys.is_empty() { String::new() } else { format!("Answer {}. ", keys.join(", ")) };
            let hint = format!("{answers}A message for the agent needs more than one letter.");
            Err(invalid(format!("{text:?} answers no open question"), &hint))
        }
    }
}

/// The index of the entry that an answer picks from a menu of keys and labels: by its key, or by its label's
/// first word, in any letter case. `None` if the answer fits no entry, or several.
pub fn pick_choice(menu: &[(&str, &str)], answer: &str) -> Option<usize> {
    let mut picked = menu.iter().enumerate().filter(|(_, (key, label))| {
        let first_word = label.split([' ', ':', ',']).next().unwrap_or(label);
        key.eq_ignore_ascii_case(answer) || first_word.eq_ignore_ascii_case(answer)
    });
    picked.next().filter(|_| picked.next().is_none()).map(|(at, _)| at)
}

fn command(text: &str, plan: &Plan, current: Option<&str>) -> Option<Reply<'static>> {
    // `--keep` may follow the reason, which would otherwise swallow it.
    let is_abandon = text.to_ascii_lowercase().starts_with("/plan:abandon");
    let (text, keep) = match text.rsplit_once(' ') {
        Some((rest, last)) if is_abandon && last.eq_ignore_ascii_case("--keep") => (rest, Some("--keep")),
        _ => (text, None),
    };
    let (text, reason) = match text.to_ascii_lowercase().find("--reason") {
        Some(at) => (text.get(..at)?, text.get(at + "--reason".len()..)),
        None => (text, None),
    };
    let reason =
        reason.map(|reason| reason.trim_matches(|character| " =\"'“”".contains(character)).to_owned());
    let lowered = text.to_lowercase();
    let words: Vec<&str> = lowered.split_whitespace().chain(keep).collect();
    let failed = plan.failure_info.as_ref().and_then(|failure| failure.failed_task_id.as_deref());
    let implied = || failed.or(current).map(String::from);
    let task = |typed: &str| {
        let known = plan.tasks.iter().find(|task| task.id.to_lowercase() == typed);
        known.map_or(typed, |task| &task.id).to_owned()
    };
    let phase = |typed: &str| {
        let mut phases = plan.tasks.iter().filter_map(|task| task.phase.as_deref());
        phases.find(|phase| phase.to_lowercase() == typed).unwrap_or(typed).to_owned()
    };
    let abandon = |disposition| {
        EventKind::Abandon(Abandon {
            disposition: Some(disposition),
            reason: reason.clone(),
            ..Abandon::default()
        })
    };
    Some(Reply::Apply(match words.as_slice() {
        ["/plan:status"] => return Some(Reply::Status),
        ["/plan:resume"] => return Some(Reply::Resume),
        ["/plan:retry"] => EventKind::RetryTask { task: implied()? },
        ["/plan:retry", "phase", id] => EventKind::RetryPhase { phase: phase(id) },
        ["/plan:retry", id] | ["/plan:retry", "task", id] => EventKind::RetryTask { task: task(id) },
        ["/plan:skip"] => EventKind::SkipTask { task: implied()?, reason },
        ["/plan:skip", "phase", id] => EventKind::SkipPhase { phase: phase(id), reason },
        ["/plan:skip", id] | ["/plan:skip", "task", id] => EventKind::SkipTask { task: task(id), reason },
        ["/plan:rollback", "task", id] => EventKind::RollbackTask { task: task(id) },
        ["/plan:rollback", "phase", id] => EventKind::RollbackPhase { phase: phase(id) },
        ["/plan:abandon"] | ["/plan:abandon", "--archive"] => abandon(Disposition::Archive),
        ["/plan:abandon", "--keep"] => abandon(Disposition::Keep),
        ["/plan:archive"] => EventKind::Archive(ArchiveRequest { reason, ..ArchiveRequest::default() }),
        ["/agent", "replan"] | ["/plan:replan"] => EventKind::Replan {},
        ["/agent", "restart"] | ["/plan:restart"] => EventKind::Restart {},
        _ => return None,
    }))
}

fn invalid(message: String, hint: &str) -> Error {
    Error::new(ErrorCode::InvalidInput, message, hint)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::NewPlan;

    #[test]
    fn keep_counts_on_either_side_of_a_reason_but_not_inside_its_quotes() {
        let plan = Plan::new(NewPlan::new("login", Vec::new()), Default::default()).unwrap();
        for (text, disposition, reason) in [
            ("/plan:abandon --keep --reason later", Disposition::Keep, "later"),
            ("/plan:abandon --reason later --keep", Disposition::Keep, "later"),
            ("/plan:abandon --reason 'no --keep'", Disposition::Archive, "no --keep"),
        ] {
            let Ok(Reply::Apply(EventKind::Abandon(read))) = parse(text, &plan, None, &[]) else { panic!() };
            assert_eq!((read.disposition, read.reason.as_deref()), (Some(disposition), Some(reason)));
        }
    }
}
