//! Small phrases that several reports share.

use planward_core::{MergeState, PendingCommand, PlanState, Standing, Summary, TaskStatus};

use crate::terminal::style::{BAD, FAINT, FINISHED, GOOD, PLAIN, Style, WARNING, line};

/// `1 plan`, `2 plans`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn days(number: u32) -> String {
    count(number as usize, "day")
}

/// `18/25`, or nothing where no tasks are known.
pub fn progress(summary: Summary) -> String {
    if summary.total == 0 { String::new() } else { format!("{}/{}", summary.completed, summary.total) }
}

/// `18/25 completed, 1 failed, 6 pending`.
pub fn breakdown(summary: Summary) -> String {
    let others = [
        (summary.in_progress, "in progress"),
        (summary.failed, "failed"),
        (summary.skipped, "skipped"),
        (summary.pending, "pending"),
    ];
    let others = others.into_iter().filter(|(number, _)| *number > 0);
    let others: String = others.map(|(number, status)| format!(", {number} {status}")).collect();
    let kinds =
        [(summary.on_hold, "on hold"), (summary.gates, "for a person"), (summary.optional, "optional")];
    let kinds = kinds.into_iter().filter(|(number, _)| *number > 0);
    let kinds: Vec<String> = kinds.map(|(number, kind)| format!("{number} {kind}")).collect();
    let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
    format!("{}/{} completed{others}{kinds}", summary.completed, summary.total)
}

/// A plan's state with what the repository adds to it, such as `stale, pinned` or `merged (squash)`.
pub fn state(state: PlanState, standing: &Standing) -> (Style, String) {
    let merged = match standing.merge_state {
        MergeState::Merged => Some("merged"),
        MergeState::Squashed => Some("merged (squash)"),
        MergeState::Rebased => Some("merged (rebase)"),
        _ => None,
    };
    let (style, text) = match (state, merged) {
        (PlanState::Active, None) if standing.paused => (WARNING, "paused".into()),
        (PlanState::Active | PlanState::Completed | PlanState::Stale, Some(merged)) => {
            (FINISHED, merged.into())
        }
        (PlanState::Active | PlanState::Stale, None) if standing.merge_state == MergeState::Empty => {
            (state_style(state), format!("{state}, empty"))
        }
        (_, Some(merged)) => (state_style(state), format!("{state}, {merged}")),
        (_, None) => (state_style(state), state.to_string()),
    };
    let text = standing.run.iter().fold(text, |text, run| format!("{text}, {run}"));
    (style, if standing.pinned { text + ", pinned" } else { text })
}

fn state_style(state: PlanState) -> Style {
    match state {
        PlanState::Active => GOOD,
        PlanState::Completed => FINISHED,
        PlanState::Failed => BAD,
        PlanState::Stale | PlanState::Abandoned => WARNING,
        PlanState::Archived => FAINT,
        _ => PLAIN,
    }
}

pub fn task_style(status: TaskStatus) -> Style {
    match status {
        TaskStatus::Completed => GOOD,
        TaskStatus::Failed => BAD,
        TaskStatus::InProgress => WARNING,
        TaskStatus::Skipped => FAINT,
        _ => PLAIN,
    }
}

/// A paragraph about a killed command, if there is one.
pub fn pending(pending: Option<&PendingCommand>) -> String {
    let Some(PendingCommand { command, started_at, .. }) = pending else { return String::new() };
    let text = format!(
        "A command is pending: `{command}` of {started_at} was interrupted. \
         The next command that writes finishes it or rolls it back."
    );
    format!("\n{}", line(WARNING, text))
}

/// A value's name in JSON, for the enums that have no other.
pub fn name_of(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}
