//! How an agent's turn ended, as its watcher's report shows it.

use crate::formats::ansi;
use crate::formats::redact;
use crate::model::{StreamFormat, WatchReport};

/// How many of a prompt's last lines show that it was echoed. One alone may be the agent's own.
const ECHO_LINES: usize = 3;

/// Whether the agent got to the end of its turn. Plain text cannot show that, so there its exit status decides.
pub(crate) fn has_ended(watch: &WatchReport) -> bool {
    watch.provider.result.as_ref().map_or(!reports_its_end(watch.format), |result| !result.failed)
}

/// The agent's last words to the one who asked: never a tool's output, nor its own prompt said back.
pub(crate) fn final_message(watch: &WatchReport, prompt: &str) -> String {
    match &watch.provider.result {
        Some(result) if !result.failed => result.message.clone(),
        None if !reports_its_end(watch.format) => after_echo(&ansi::strip(&watch.tail), prompt),
        _ => String::new(),
    }
}

pub(crate) fn reports_its_end(format: StreamFormat) -> bool {
    match format {
        StreamFormat::Claude | StreamFormat::Codex | StreamFormat::Gemini | StreamFormat::Opencode => true,
        StreamFormat::Auto | StreamFormat::Steps | StreamFormat::Text => false,
    }
}

/// An echo may put a mark before each line, as in `> `.
fn after_echo(printed: &str, prompt: &str) -> String {
    let prompt = redact::error_text(&ansi::strip(prompt));
    let ending: Vec<&str> = prompt.lines().map(str::trim).filter(has_text).rev().take(ECHO_LINES).collect();
    let lines: Vec<&str> = printed.lines().collect();
    let ends_echo = |&end: &usize| {
        let mut before = lines.iter().take(end).rev().copied().filter(has_text);
        ending.iter().all(|echoed| before.next().is_some_and(|line| line.contains(echoed)))
    };
    let start = (0..=lines.len()).rev().find(ends_echo).filter(|_| !ending.is_empty()).unwrap_or(0);
    lines.get(start..).unwrap_or_default().join("\n").trim().to_owned()
}

fn has_text(line: &&str) -> bool {
    line.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::AgentResult;

    const PROMPT: &str = "Do task 1.\n\nThe last attempt said:\nPLANWARD: failed no disk\n";

    fn printed(format: StreamFormat, tail: &str) -> WatchReport {
        WatchReport { format, tail: tail.into(), ..WatchReport::default() }
    }

    #[test]
    fn an_echoed_prompt_is_no_part_of_the_final_message() {
        let message = |tail: &str| final_message(&printed(StreamFormat::Text, tail), PROMPT);
        let quoted: String = PROMPT.lines().map(|line| format!("> {line}\n")).collect();
        assert_eq!(message(PROMPT), "");
        assert_eq!(message(&format!("{quoted}Done.\n\nAll of it.")), "Done.\n\nAll of it.");
        assert_eq!(message("PLANWARD: failed no disk"), "PLANWARD: failed no disk");
    }

    #[test]
    fn an_agent_with_events_has_ended_only_by_its_result() {
        let mut watch = printed(StreamFormat::Codex, "PLANWARD: unchanged said on the way");
        assert_eq!((has_ended(&watch), final_message(&watch, PROMPT)), (false, String::new()));
        watch.provider.result = Some(AgentResult { message: "Done.".into(), ..AgentResult::default() });
        assert_eq!((has_ended(&watch), final_message(&watch, PROMPT)), (true, "Done.".into()));
        assert!(has_ended(&printed(StreamFormat::Text, "")));
    }
}
