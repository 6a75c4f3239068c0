//! Telling a stuck agent from a busy one.

mod call;
mod command;
mod fingerprint;
mod guard;
mod hook_batches;
mod mark;
mod output;
mod signals;
mod speech;
mod tool;
mod track;

use serde::{Deserialize, Serialize};

pub use self::guard::Guard;
pub(crate) use self::guard::stop_reason;
pub(crate) use self::signals::Detector;
use crate::formats::saved::Loaded;
use crate::formats::stream::{Reader, Seen};
use crate::formats::{clip, redact};
use crate::from_json::FromJson;
use crate::model::{AgentStep, Policy, ProviderStatus, Signal, StreamFormat, WatchReport};

/// How much of the output's end, and of the last error, is kept. More than a report shows, so that
/// a secret is still whole when it is redacted.
const TAIL_BYTES: usize = 8192;

/// Watches one agent process. Its state is bounded, however long the agent runs.
///
/// Give it either the agent's output, with [`feed`](Self::feed), or finished steps, with
/// [`observe`](Self::observe). The first alarm stands; the provider's events are still read after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub struct Watcher {
    reader: Reader,
    findings: Findings,
    #[serde(skip)]
    pub(crate) loaded: Loaded,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
struct Findings {
    detector: Detector,
    last_error: Option<String>,
    tail: String,
}

impl Watcher {
    /// Keeps the thresholds of `policy.watch`. `format` says how to read the output that it is fed.
    pub fn new(policy: &Policy, format: StreamFormat) -> Self {
        let findings =
            Findings { detector: Detector::new(policy.watch), last_error: None, tail: String::new() };
        Self { reader: Reader::new(format), findings, loaded: Loaded::default() }
    }

    /// Takes one step, and returns the alarm if there has been one.
    pub fn observe(&mut self, step: &AgentStep) -> Option<&Signal> {
        self.findings.observe(step);
        self.alarm()
    }

    /// Takes the next bytes of output, cut anywhere, and returns the alarm if there has been one.
    pub fn feed(&mut self, chunk: &[u8]) -> Option<&Signal> {
        self.reader.feed(chunk, &mut |seen| self.findings.take(seen));
        self.alarm()
    }

    /// Like [`feed`](Self::feed), for standard error where that has a pipe of its own.
    pub fn feed_errors(&mut self, chunk: &[u8]) -> Option<&Signal> {
        self.reader.feed_errors(chunk, &mut |seen| self.findings.take(seen));
        self.alarm()
    }

    /// Call this at the end of the output, whose last line may have no line break.
    pub fn finish(&mut self) -> Option<&Signal> {
        self.reader.finish(&mut |seen| self.findings.take(seen));
        self.alarm()
    }

    /// The signal that raised the alarm.
    pub fn alarm(&self) -> Option<&Signal> {
        self.findings.detector.alarm()
    }

    /// How many steps there have been.
    pub fn steps(&self) -> u32 {
        self.findings.detector.steps()
    }

    /// What the output has said so far of the agent's result, usage, rate limits and denied calls.
    pub fn provider(&self) -> &ProviderStatus {
        self.reader.provider()
    }

    /// The call that the agent is making, as in `Bash: npm test`. For opencode, the last that it made.
    pub fn current_call(&self) -> Option<String> {
        self.reader.current_call()
    }

    /// All that was found so far, with secrets redacted from the last error and the tail.
    pub fn report(&self) -> WatchReport {
        let alarm = self.alarm();
        WatchReport {
            stuck: alarm.is_some(),
            step: alarm.map(|signal| signal.step),
            reason: alarm.map(|signal| signal.detail.clone()),
            signals: self.findings.detector.signals().to_vec(),
            steps: self.steps(),
            format: self.reader.format(),
            unread_lines: self.reader.unread_lines(),
            unknown_json: self.reader.is_unknown_json(),
            provider: self.provider().clone(),
            last_error: self.findings.last_error.as_deref().map(redact::error_text),
            tail: redact::error_text(&self.findings.tail),
        }
    }
}

impl Findings {
    fn take(&mut self, seen: Seen<'_>) {
        match seen {
            Seen::Step(step) => self.observe(&step),
            Seen::Filler(line) => {
                self.detector.skip_step();
                self.detector.hear(line);
            }
            Seen::Speech(text) => {
                self.detector.hear_sentences(text);
                self.take(Seen::Aside(text));
            }
            Seen::Aside(text) => {
                self.detector.hear(text);
                self.extend_tail(text);
            }
            Seen::Sentences(line) => self.detector.hear_sentences(line),
            Seen::News => self.detector.forget_speech(),
            Seen::Denied(step) => self.detector.observe_denied(&step),
            Seen::Printed(line) => self.extend_tail(line),
            Seen::Prompt => self.detector.forget_steps(),
            Seen::Banner => self.detector.start_over(),
        }
    }

    fn observe(&mut self, step: &AgentStep) {
        self.detector.observe(step);
        if step.failed == Some(true) && !step.output.trim().is_empty() {
            self.last_error = Some(clip::tail(step.output.trim(), TAIL_BYTES).to_owned());
        }
    }

    fn extend_tail(&mut self, text: &str) {
        if self.tail.len() > 2 * TAIL_BYTES {
            self.tail = clip::tail(&self.tail, TAIL_BYTES).to_owned();
        }
        self.tail.push_str(clip::tail(text, TAIL_BYTES));
        self.tail.push('\n');
    }
}
