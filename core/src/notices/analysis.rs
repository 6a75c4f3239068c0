//! What the failures that opened the breaker have in common.

use super::text::{count, plain_text, shorten};
use crate::model::Breaker;

const TASKS_CHARS: usize = 120;

/// Wordings, the cause that they suggest, and what to do about it.
const CAUSES: &[(&[&str], &str, &str)] = &[
    (
        &["no space left", "disk quota", "out of memory"],
        "the machine is out of disk space or memory",
        "free some",
    ),
    (
        &["command not found", ": not found", "is not recognized as"],
        "a program is not installed, or not on the PATH",
        "install it or correct the command",
    ),
    (
        &["unauthorized", "api key", "not logged in", "authentication", "credit balance"],
        "credentials are missing, expired or out of credit",
        "log in again or renew them",
    ),
    (
        &["econnrefused", "connection refused", "could not resolve", "enotfound", "unreachable"],
        "a service that every task needs cannot be reached",
        "start it or check the network",
    ),
    (
        &["cannot find module", "no module named", "modulenotfound", "cannot find package"],
        "a dependency is missing",
        "install the project's dependencies",
    ),
    (
        &["permission denied", "eacces", "read-only file"],
        "the agent may not use a file or a program",
        "grant that access",
    ),
    (
        &["of silence", "stopped after running"],
        "something hangs, or waits for input",
        "run the agent's command by hand to see where",
    ),
];

/// Three to five lines, from one line of each recent error. An action is named only where the cause is clear.
pub(crate) fn of(breaker: &Breaker, errors: &[String]) -> Vec<String> {
    let (commonest, alike) = commonest(errors, |error| error.replace(char::is_numeric, ""));
    let (total, is_shared) = (errors.len(), alike * 2 > errors.len());
    let file = shared_file(breaker);
    let lowered = commonest.to_lowercase();
    let known = CAUSES
        .iter()
        .find(|(wordings, ..)| is_shared && wordings.iter().any(|wording| lowered.contains(wording)));
    let cause = match (known, file) {
        (Some((_, cause, _)), _) => (*cause).into(),
        (None, Some(file)) => format!("a fault in {file}, which most of the errors name"),
        (None, None) if is_shared => {
            "one fault outside these tasks, since different work ends in the same error".into()
        }
        (None, None) => {
            "none stands out, since the errors differ; the tasks may be too large or unclear".into()
        }
    };
    let mut lines = vec![
        format!(
            "Pattern: {} in a row failed, in tasks {}.",
            count(breaker.failure_count, "attempt"),
            history(breaker)
        ),
        format!("Commonest error ({alike} of the last {total}): \"{commonest}\""),
        format!("Suspected cause: {cause}."),
    ];
    lines.extend(known.map(|(.., action)| format!("Suggested action: {action}, then resume.")));
    lines.iter().map(|line| plain_text(line)).collect()
}

/// As in `1.1 (3×), 1.2 (2×)`.
fn history(breaker: &Breaker) -> String {
    let streaks = breaker.recent.chunk_by(|first, next| first.task == next.task);
    let streaks = streaks.filter_map(|streak| Some(format!("{} ({}×)", streak.first()?.task, streak.len())));
    shorten(&streaks.collect::<Vec<_>>().join(", "), TASKS_CHARS)
}

/// The latest of the commonest kind, and how many there are of it.
fn commonest(texts: &[String], kind: impl Fn(&str) -> String) -> (&str, usize) {
    let counted =
        texts.iter().map(|text| (&**text, texts.iter().filter(|other| kind(other) == kind(text)).count()));
    counted.max_by_key(|(_, alike)| *alike).unwrap_or_default()
}

/// A path that more than half of the errors name.
fn shared_file(breaker: &Breaker) -> Option<&str> {
    let is_part = |character: char| character.is_alphanumeric() || "/._-".contains(character);
    let is_path = |word: &&str| {
        word.split_once('/').is_some_and(|(_, rest)| rest.contains('.') && !rest.starts_with('/'))
    };
    let words = breaker.recent.last()?.error.rsplit(|character| !is_part(character));
    words.map(|word| word.trim_end_matches('.')).filter(is_path).find(|path| {
        breaker.recent.iter().filter(|attempt| attempt.error.contains(path)).count() * 2
            > breaker.recent.len()
    })
}
