//! One step, and what the rules ask about it.

use std::borrow::Cow;

use serde_json::Value;

use super::command::{CHECKS, Command, is_log};
use super::output::{self, REMARK_BYTES};
use super::tool::{Tool, name_has};
use crate::formats::arguments::Arguments;
use crate::formats::stream::wording::{digest, error_line, leading_seconds, reports_success};
use crate::model::AgentStep;

/// What a wait or a poll that names no duration is taken to last.
pub(super) const UNSTATED_WAIT_SECONDS: u32 = 30;
/// Words of calls that ask how a job is doing.
const ASKS: &str = "status state poll progress checks view watch describe logs health";
/// Words of calls that start a job.
const STARTS: &str = "submit create start launch send enqueue schedule trigger dispatch post";

pub(super) struct Call<'a> {
    pub step: &'a AgentStep,
    pub tool: Tool,
    /// The command, or else the arguments.
    pub input: Cow<'a, str>,
    pub file: Option<Cow<'a, str>>,
    pub output: &'a str,
    /// A hash of the tool, its input and its file or folder: equal for the same call.
    pub digest: u32,
    /// Whether the arguments show what an edit changes, and not only where.
    pub shows_content: bool,
    /// Whether the arguments show only where an edit is made, as in Codex's list of changed files.
    pub hides_content: bool,
    /// Present if the call is a wait or a `sleep`.
    pub wait_seconds: Option<u32>,
}

impl<'a> Call<'a> {
    pub(super) fn new(step: &'a AgentStep) -> Self {
        let arguments = Arguments::new(&step.input);
        let tool = Tool::of(step, &arguments);
        let command = arguments.command().filter(|_| tool == Tool::Shell);
        let file = step.file.as_deref().map(Cow::from).or_else(|| Some(arguments.file()?.to_owned().into()));
        let stated_wait = match tool {
            Tool::Wait => {
                let seconds = arguments.get(&["seconds", "delaySeconds", "duration"]).map(Value::to_string);
                Some(leading_seconds(seconds.as_ref().unwrap_or(&step.input).trim_matches('"')))
            }
            Tool::Shell | Tool::Read if command.is_some() || !arguments.is_object() => {
                Command::new(command.as_ref().unwrap_or(&step.input)).sleep()
            }
            _ => None,
        };
        let shows_content = arguments.has_content();
        let hides_content = !shows_content && (arguments.is_object() || step.input.starts_with('['));
        let place = arguments.get(&["workdir", "cwd", "directory", "dir_path"]).and_then(Value::as_str);
        let place = step.file.as_deref().or(place).map_or(0, |place| digest(place.as_bytes()));
        let input =
            command.as_ref().map_or_else(|| arguments.digest(), |line| digest(line.trim().as_bytes()));
        Self {
            step,
            tool,
            input: command.map_or(Cow::from(&step.input), Cow::from),
            file,
            output: output::unwrapped(&step.output),
            digest: input ^ digest(step.tool.as_bytes()).rotate_left(1) ^ place.rotate_left(2),
            shows_content,
            hides_content,
            wait_seconds: stated_wait.map(|seconds| seconds.unwrap_or(UNSTATED_WAIT_SECONDS).max(1)),
        }
    }

    fn command(&self) -> Option<Command<'_>> {
        (self.tool == Tool::Shell).then(|| Command::new(&self.input))
    }

    /// Whether the tool's name or the command has one of the words.
    fn says(&self, words: &str) -> bool {
        name_has(&self.step.tool, words) || self.command().is_some_and(|command| command.has_word(words))
    }

    pub(super) fn only_looks(&self) -> bool {
        matches!(self.tool, Tool::Read | Tool::Wait) || self.command().is_some_and(Command::only_looks)
    }

    /// The tool says that it failed. A search that finds nothing has not, whatever its exit status.
    pub(super) fn failed(&self) -> bool {
        self.step.failed == Some(true) && !(self.only_looks() && output::is_empty(self.output))
    }

    /// The output reports a failure that a pipe hides, or that the tool has no flag for.
    pub(super) fn hides_a_failure(&self) -> bool {
        let may_hide = match self.step.failed {
            None => !self.only_looks() || self.output.len() <= REMARK_BYTES,
            Some(_) => self.command().is_some_and(Command::hides_its_status),
        };
        may_hide && error_line(self.output).is_some()
    }

    /// It was turned down, flagged or not.
    pub(super) fn was_refused(&self) -> bool {
        let is_own_answer = || self.tool != Tool::Shell || !self.only_looks();
        // After its first line, an edit's answer shows what was written.
        let answer = if self.tool == Tool::Edit { self.output.lines().next() } else { Some(self.output) };
        let refuses = || answer.is_some_and(|answer| output::refuses(answer, &self.input));
        self.tool != Tool::Text
            && (self.failed() || (is_own_answer() && refuses()))
            && !output::is_empty(self.output)
    }

    fn is_check(&self) -> bool {
        (self.tool != Tool::Read && name_has(&self.step.tool, CHECKS))
            || self.command().is_some_and(Command::is_check)
    }

    /// A build or test that passed. Its output is read too, because `| tail` hides the exit status.
    pub(super) fn is_passing_check(&self) -> bool {
        !self.failed()
            && (self.is_check() || (self.tool != Tool::Read && reports_success(self.output)))
            && error_line(self.output).is_none()
    }

    /// A build or test that ran and failed. No amount of waiting mends that.
    pub(super) fn is_failing_check(&self) -> bool {
        self.is_check() && !self.says(ASKS) && !self.says("curl wget") && error_line(self.output).is_some()
    }

    /// It looks at a job that has not ended.
    pub(super) fn is_poll(&self) -> bool {
        let watches_a_job = match self.tool {
            Tool::Edit | Tool::Text => return false,
            Tool::Read if self.file.is_some() => return self.file.as_deref().is_some_and(is_log),
            _ => self.command().is_some_and(Command::looks_at_a_job),
        };
        let is_plain_answer =
            || self.output.len() <= REMARK_BYTES && error_line(self.output).is_none() && !self.says(STARTS);
        watches_a_job || ((self.says(ASKS) || is_plain_answer()) && output::says_under_way(self.output))
    }
}
