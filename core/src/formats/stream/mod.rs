//! Agent output: bytes in, steps and the provider's status out.

mod claude;
mod codex;
pub(crate) mod hook;
mod json;
mod lines;
mod overlong;
mod provider;
mod text;
mod utf16;
pub(crate) mod wording;

use serde::{Deserialize, Serialize};

use self::json::{Json, Object};
use self::lines::Lines;
pub(crate) use self::text::TEXT_TOOL;
use crate::model::{AgentStep, ProviderStatus, StreamFormat};

/// Lines of text after which output is taken for text, whatever JSON it goes on to print.
const BANNER_LINES: u32 = 50;

/// What one line of output can mean to a watcher.
pub(crate) enum Seen<'a> {
    Step(AgentStep),
    /// What the agent says between its steps.
    Speech(&'a str),
    /// A line that is no event.
    Printed(&'a str),
    /// A line of plain text that is no call, but counts as a step.
    Filler(&'a str),
    /// A person gave new instructions, so repeating a call may be just what was asked for.
    Prompt,
    /// The lines so far were not plain text, but a banner before the first event.
    Banner,
}

type Sink<'a> = dyn FnMut(Seen<'_>) + 'a;

/// Takes output in chunks of any size. Where they are cut never changes what it reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reader {
    lines: Lines,
    events: Events,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Events {
    format: StreamFormat,
    text_lines: u32,
    unread_lines: u32,
    provider: ProviderStatus,
    claude: claude::Claude,
    codex: codex::Codex,
    text: text::Text,
}

impl Reader {
    pub(crate) fn new(format: StreamFormat) -> Self {
        Self { lines: Lines::default(), events: Events { format, ..Events::default() } }
    }

    pub(crate) fn feed(&mut self, chunk: &[u8], sink: &mut Sink<'_>) {
        self.lines.feed(chunk, &mut |line| self.events.read_line(line, sink));
    }

    /// Reads a last line that has no line break.
    pub(crate) fn finish(&mut self, sink: &mut Sink<'_>) {
        self.lines.finish(&mut |line| self.events.read_line(line, sink));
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
        if matches!(self.format, StreamFormat::Auto | StreamFormat::Text) {
            sink(self.text.read(line).map_or(Seen::Filler(line), Seen::Step));
            self.text_lines = self.text_lines.saturating_add(has_text);
            if self.text_lines >= BANNER_LINES {
                self.format = StreamFormat::Text;
            }
        } else {
            self.unread_lines = self.unread_lines.saturating_add(has_text);
        }
    }

    /// Whether the line held events. `claude --output-format json --verbose` prints them as one list.
    fn read_json(&mut self, line: &str, sink: &mut Sink<'_>) -> bool {
        if line.starts_with("[{") {
            let events = Json::new(line).items().into_iter().map(Json::object);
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
            StreamFormat::Codex if event.has("type") => self.codex.read(event, &mut self.provider, sink),
            _ => return false,
        }
        true
    }
}

fn detect(kind: &str, event: &Object<'_>) -> StreamFormat {
    if claude::recognises(kind, event) {
        StreamFormat::Claude
    } else if codex::recognises(kind, event) {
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
    }
}
