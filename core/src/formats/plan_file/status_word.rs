//! The words in which tools and people say how far a task is.

use crate::model::{Task, TaskStatus};

/// Gives the task the status that `word` names. Returns whether the word is known.
pub(super) fn apply(task: &mut Task, word: &str) -> bool {
    use TaskStatus::{Completed, Failed, InProgress, Pending, Skipped};
    let (status, hold) = match word.to_ascii_lowercase().replace(['-', '_', ' ', '\'', '’'], "").as_str() {
        "completed" | "complete" | "done" | "closed" | "finished" | "implemented" | "passed" | "passing" => {
            (Completed, None)
        }
        "inprogress" | "started" | "doing" | "wip" => (InProgress, None),
        "review" | "inreview" | "readyforreview" => (InProgress, Some("in review")),
        "failed" => (Failed, None),
        "skipped" | "cancelled" | "canceled" | "dropped" | "wontdo" | "wontfix" => (Skipped, None),
        "pending" | "todo" | "open" | "notstarted" | "planned" | "backlog" | "ready" | "readyfordev"
        | "drafted" | "contexted" => (Pending, None),
        "blocked" => (Pending, Some("blocked")),
        "deferred" | "postponed" | "onhold" | "paused" => (Pending, Some("deferred")),
        "superseded" => (Pending, Some("superseded")),
        _ => return false,
    };
    (task.status, task.hold) = (status, hold.map(Into::into));
    true
}

/// Why the tasks of a phase or an epic with this status are on hold.
pub(super) fn hold_below(word: &str) -> Option<String> {
    let mut whole = Task::default();
    apply(&mut whole, word);
    match whole.status {
        TaskStatus::Skipped => Some("its phase is cancelled".into()),
        TaskStatus::Pending => whole.hold,
        _ => None,
    }
}
