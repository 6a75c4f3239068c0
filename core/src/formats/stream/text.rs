//! Plain text shows no calls, so each line that reports an error stands for a call that failed.

use serde::{Deserialize, Serialize};

use super::wording::{digest, is_any, reports_error, words};
use super::{Seen, Sink};
use crate::formats::{ansi, clip};
use crate::from_json::FromJson;
use crate::model::AgentStep;

/// The tool of a step that is only a line of text.
pub(crate) const TEXT_TOOL: &str = "text";
const ERROR_BYTES: usize = 1024;
/// A logger's errors are noise, until there are more than this with nothing else between them.
const LOGGED_ERRORS: u32 = 8;
const LEVELS: &[&str] = &["ERROR", "ERR", "WARN", "WARNING", "INFO", "DEBUG"];
const PROGRESS: &[&str] =
    &["pass", "passed", "ok", "done", "success", "edited", "wrote", "created", "committed"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Text {
    after_error: bool,
    /// The indented line under the last error that had one.
    place: Option<u32>,
    /// Errors from a logger, since the last line that was new.
    logged_errors: u32,
    /// A digest of the other lines since the last error, or 0 for none, and one of the stretch before that.
    between: [u32; 2],
    /// Whether a line since the last error had a word of [`PROGRESS`].
    has_progress: bool,
    /// Whether an error has come, without which the other lines need no closer look.
    has_error: bool,
}

impl Text {
    /// Each line is one step.
    pub(super) fn read(&mut self, line: &str, sink: &mut Sink<'_>) {
        let plain = ansi::strip(clip::head(line, ERROR_BYTES));
        let after_error = std::mem::replace(&mut self.after_error, reports_error(&plain));
        if self.after_error {
            return self.read_error(plain.trim(), sink);
        }
        // One build may report the same error for many places. A new place is a new result.
        let place = (after_error && plain.starts_with([' ', '\t'])).then(|| digest(plain.as_bytes()));
        let moved =
            place.is_some_and(|place| self.place.replace(place).is_some_and(|earlier| earlier != place));
        sink(if moved { Seen::Step(AgentStep::new(TEXT_TOOL, "", "")) } else { Seen::Filler(line) });
        if self.has_error && !plain.trim().is_empty() {
            self.between[0] = self.between[0].rotate_left(7) ^ digest(plain.as_bytes());
            self.has_progress = self.has_progress || words(&plain).any(|word| is_any(word, PROGRESS));
        }
        if !plain.trim().is_empty() {
            sink(if is_prose(&plain) { Seen::Sentences(&plain) } else { Seen::News });
        }
    }

    fn read_error(&mut self, line: &str, sink: &mut Sink<'_>) {
        let [latest, earlier] = self.between;
        let is_new = latest != 0 && latest != earlier;
        if std::mem::take(&mut self.has_progress) && is_new {
            sink(Seen::Prompt);
        }
        if latest != 0 {
            self.between = [0, latest];
        }
        self.has_error = true;
        self.logged_errors = if is_new { 0 } else { self.logged_errors };
        if is_logged(line) && self.logged_errors < LOGGED_ERRORS {
            self.logged_errors += 1;
            return sink(Seen::Filler(line));
        }
        sink(Seen::Step(AgentStep { failed: Some(true), ..AgentStep::new(TEXT_TOOL, "", line) }));
    }
}

/// As in `ERROR telemetry: …`, `12:00:01 [error] …` or `level=error`. A compiler's `ERROR: …` has no source.
fn is_logged(line: &str) -> bool {
    let is_level = |(at, part): (usize, &str)| {
        let bracketed = part.strip_prefix('[').and_then(|rest| rest.split(']').next());
        let (name, source) = part.split_once(':').unwrap_or((part, "-"));
        let follows_a_time = at > 0 && line.starts_with(['[', '0', '1', '2']);
        bracketed.is_some_and(|level| is_any(level, LEVELS))
            || (LEVELS.contains(&name) && (follows_a_time || !source.is_empty()))
            || (at == 0 && is_any(name, &["warn", "warning"]))
            || part.starts_with("level=")
    };
    let is_a_tests_verdict = line.starts_with("ERROR test");
    (line.split_whitespace().take(5).enumerate().any(is_level) && !is_a_tests_verdict)
        || line.contains("\"level\":")
}

/// A whole sentence, as a model writes one and a program's log seldom does.
fn is_prose(line: &str) -> bool {
    let line = line.trim_end();
    line.ends_with(['.', '!', '?'])
        && !line.ends_with("..")
        && line.starts_with(char::is_uppercase)
        && !line.contains(':')
        && !words(line).any(|word| is_any(word, &["waiting"]))
        && words(line).nth(4).is_some()
}
