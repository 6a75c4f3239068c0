//! Messages that reach an agent as prompts, though no person wrote them.

/// Starts the news that a background job or a subagent has ended.
pub(super) const NOTIFICATION: &str = "<task-notification>";
const SOURCES: &[&str] =
    &["system", "poll_event", "task-notification", "coordinator", "peer", "observer", "auto-continuation"];
const OPENINGS: &[&str] = &[
    NOTIFICATION,
    "<system-reminder>",
    "<teammate-message",
    "Stop hook feedback:",
    "<environment_context>",
    "<subagent_notification>",
    "<hook_prompt",
];

/// By the source that the event names, or else by how its text starts.
pub(super) fn is_wake_up(source: &str, text: &str) -> bool {
    SOURCES.contains(&source)
        || source.ends_with("wakeup")
        || OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening))
}
