//! Agent output: bytes in, steps and the provider's status out.

mod calls;
mod claude;
mod codex;
mod codex_log;
mod decoder;
mod gemini;
pub(crate) mod hook;
mod json;
mod lines;
mod meter;
mod opencode;
mod overlong;
pub(crate) mod provider;
pub(crate) mod recording;
pub(crate) mod refusal;
mod rollout;
mod text;
pub(crate) mod transcript;
pub(crate) mod turn;
mod wake_up;
pub(crate) mod wording;

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

use self::json::{Json, Object};
use self::lines::Lines;
pub(crate) use self::text::TEXT_TOOL;
use crate::formats::redact;
use crate::from_json::FromJson;
use crate::model::{AgentStep, ProviderStatus, StreamFormat, ToolKind};

/// Lines of text after which output is taken for text, whatever JSON it goes on to print.
const BANNER_LINES: u32 = 50;

/// What one line of output can mean to a watcher.
pub(crate) enum Seen<'a> {
    Step(AgentStep),
    /// What the agent says between its steps.
    Speech(&'a str),
    /// What a subagent or the agent's program says. Many of them may well say the same.
    Aside(&'a str),
    /// A line of plain text that may be the agent's own words.
    Sentences(&'a str),
    /// Something has happened, such as the end of a background job, so saying the same again is no loop.
    News,
    /// A call that was denied permission.
    Denied(AgentStep),
    /// A line that is no event.
    Printed(&'a str),
    /// A line of plain text that is no call, but counts as a step.
    Filler(&'a str),
    /// A person gave new instructions, or the work has moved on, so the count starts afresh.
    Prompt,
    /// The lines so far were not plain text, but a banner before the first event.
    Banner,
}

type Sink<'a> = dyn FnMut(Seen<'_>) + 'a;

/// Takes output in chunks of any size. Where they are cut never changes what it reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reader {
    lines: Lines,
    /// The lines of standard error, where that has a pipe of its own.
    #[serde(default)]
    error_lines: Lines,
    events: Events,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
struct Events {
    format: StreamFormat,
    text_lines: u32,
    unread_lines: u32,
    provider: ProviderStatus,
    claude: claude::Claude,
    codex: codex::Codex,
    text: text::Text,
    #[serde(default)]
    gemini: gemini::Gemini,
    #[serde(default)]
    opencode: opencode::Opencode,
    #[serde(default)]
    codex_log: codex_log::CodexLog,
    #[serde(default)]
    rollout: rollout::Rollout,
    /// Those of the first lines that are JSON of no known format.
    #[serde(default)]
    json_lines: u32,
}

impl Reader {
    pub(crate) fn new(format: StreamFormat) -> Self {
        Self { events: Events { format, ..Events::default() }, ..Self::default() }
    }

    pub(crate) fn feed(&mut self, chunk: &[u8], sink: &mut Sink<'_>) {
        self.lines.feed(chunk, &mut |line| self.events.read_line(line, sink));
    }

    pub(crate) fn feed_errors(&mut self, chunk: &[u8], sink: &mut Sink<'_>) {
        self.error_lines.feed(chunk, &mut |line| self.events.read_error_line(line, sink));
    }

    /// Reads a last line that has no line break.
    pub(crate) fn finish(&mut self, sink: &mut Sink<'_>) {
        self.lines.finish(&mut |line| self.events.read_line(line, sink));
        self.error_lines.finish(&mut |line| self.events.read_error_line(line, sink));
        self.events.codex_log.end(sink);
    }

    pub(crate) fn format(&self) -> StreamFormat {
        match self.events.format {
            StreamFormat::Auto if self.events.text_lines > 0 => StreamFormat::Text,
            format => format,
        }
    }

    pub(crate) fn unread_lines(&self) -> u32 {
        self.events.unread_lines
    }

    /// Whether most of what was taken for text is JSON.
    pub(crate) fn is_unknown_json(&self) -> bool {
        self.format() == StreamFormat::Text
            && self.events.json_lines.saturating_mul(2) > self.events.text_lines.min(BANNER_LINES)
    }

    /// The tool, and its file or the first line of its command.
    pub(crate) fn current_call(&self) -> Option<String> {
        let Events { claude, codex, gemini, opencode, provider, .. } = &self.events;
        let open = [&claude.open_calls, &codex.open_calls, &gemini.open_calls];
        let call = open.into_iter().find_map(calls::OpenCalls::newest).or(opencode.last_call.as_ref());
        let call = call.filter(|_| provider.result.is_none())?;
        let subject = calls::subject(call).trim().lines().next().unwrap_or_default();
        Some(redact::redact(&format!("{}: {subject}", call.tool)))
    }

    pub(crate) fn provider(&self) -> &ProviderStatus {
        &self.events.provider
    }
}

impl Events {
    fn read_line(&mut self, line: &str, sink: &mut Sink<'_>) {
        if self.format != StreamFormat::Text && self.read_json(line.trim(), sink) {
            return;
        }
        sink(Seen::Printed(line));
        let has_text = u32::from(!line.trim().is_empty());
        if self.format == StreamFormat::Auto {
            self.count_json(line.trim());
        }
        if matches!(self.format, StreamFormat::Auto | StreamFormat::Text) {
            self.text.read(line, sink);
            self.text_lines = self.text_lines.saturating_add(has_text);
            if self.text_lines >= BANNER_LINES {
                self.format = StreamFormat::Text;
            }
        } else if !(self.format == StreamFormat::Codex && self.codex_log.read(line, sink)) {
            self.unread_lines = self.unread_lines.saturating_add(has_text);
        }
    }

    /// An agent that prints events says there what its tools did, and its standard error is only its log.
    fn read_error_line(&mut self, line: &str, sink: &mut Sink<'_>) {
        match self.format {
            StreamFormat::Auto | StreamFormat::Text => self.text.read(line, sink),
            StreamFormat::Codex => _ = self.codex_log.read(line, sink),
            _ => {}
        }
    }

    fn count_json(&mut self, line: &str) {
        if self.text_lines == 0 && line == "{" {
            // A lone brace opens one indented document, all of whose lines are JSON.
            self.json_lines = BANNER_LINES;
        } else if Json::new(line).object().values().next().is_some() {
            self.json_lines = self.json_lines.saturating_add(1);
        }
    }

    /// Whether the line held events. `claude --output-format json --verbose` prints them as one list.
    fn read_json(&mut self, line: &str, sink: &mut Sink<'_>) -> bool {
        if line.starts_with("[{") {
            let events = Json::new(line).items().into_iter().map(Json::object);
            // Not `any`, which would leave the events after the first unread.
            return events.filter(|event| self.read_event(event, sink)).count() > 0;
        }
        line.starts_with('{') && self.read_event(&Json::new(line).object(), sink)
    }

    fn read_event(&mut self, event: &Object<'_>, sink: &mut Sink<'_>) -> bool {
        let kind = event.get("type").word();
        if self.format == StreamFormat::Auto {
            self.format = detect(kind, event);
            if self.format != StreamFormat::Auto {
                sink(Seen::Banner);
            }
        }
        match self.format {
            StreamFormat::Steps if event.has("tool") => sink(Seen::Step(step(event))),
            StreamFormat::Claude if event.has("type") => self.claude.read(event, &mut self.provider, sink),
            StreamFormat::Codex if rollout::recognises(kind, event) => {
                self.rollout.read(event, &mut self.provider, sink)
            }
            StreamFormat::Codex if event.has("type") => {
                self.codex_log.end(sink);
                self.codex.read(event, &mut self.provider, sink);
            }
            StreamFormat::Gemini if event.has("type") => self.gemini.read(event, &mut self.provider, sink),
            StreamFormat::Opencode if event.has("type") => {
                self.opencode.read(event, &mut self.provider, sink)
            }
            _ => return false,
        }
        true
    }
}

fn detect(kind: &str, event: &Object<'_>) -> StreamFormat {
    if claude::recognises(kind, event) {
        StreamFormat::Claude
    } else if opencode::recognises(kind, event) {
        StreamFormat::Opencode
    } else if gemini::recognises(kind, event) {
        StreamFormat::Gemini
    } else if codex::recognises(kind, event) || rollout::recognises(kind, event) {
        StreamFormat::Codex
    } else if event.has("tool") && ["input", "output", "file", "failed"].iter().any(|key| event.has(key)) {
        StreamFormat::Steps
    } else {
        StreamFormat::Auto
    }
}

/// A line of the `steps` format. Arguments may be any JSON, and unknown keys are ignored.
fn step(line: &Object<'_>) -> AgentStep {
    AgentStep {
        tool: line.get("tool").to_text(),
        input: line.get("input").to_text(),
        file: line.get("file").string(),
        output: line.get("output").to_text(),
        failed: line.get("failed").flag(),
        agent: line.get("agent").string(),
        kind: line
            .get("kind")
            .string()
            .and_then(|kind| ToolKind::deserialize(StrDeserializer::<Error>::new(&kind)).ok()),
        batch: line.has("batch").then(|| line.get("batch").to_text()),
    }
}
