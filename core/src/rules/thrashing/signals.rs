//! The signals, and which of them raise the alarm.

use serde::{Deserialize, Serialize};

use super::fingerprint::error_text;
use super::tool::Tool;
use super::track::Track;
use crate::formats::stream::wording::{attempt_number, digest};
use crate::formats::{clip, redact};
use crate::model::{AgentStep, Signal, SignalKind, WatchPolicy};

/// Agents that are followed at once. The one that has been quiet longest makes room.
const MAX_TRACKS: usize = 16;
const QUOTE_BYTES: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Detector {
    policy: WatchPolicy,
    steps: u32,
    /// By agent, the one that acted last at the end.
    tracks: Vec<(Option<u32>, Track)>,
    signals: Vec<Signal>,
}

impl Detector {
    pub(crate) fn new(policy: WatchPolicy) -> Self {
        Self { policy, steps: 0, tracks: Vec::new(), signals: Vec::new() }
    }

    pub(crate) fn alarm(&self) -> Option<&Signal> {
        self.signals.iter().find(|signal| {
            self.policy.strict
                || matches!(signal.kind, SignalKind::IdenticalFailures | SignalKind::NoProgress)
        })
    }

    pub(super) fn signals(&self) -> &[Signal] {
        &self.signals
    }

    pub(super) fn steps(&self) -> u32 {
        self.steps
    }

    pub(crate) fn observe(&mut self, step: &AgentStep) {
        self.skip_step();
        if self.alarm().is_some() {
            return;
        }
        let tool = Tool::of(step);
        let agent = step.agent.as_ref().map(|agent| digest(agent.as_bytes()));
        let mut track = self.take_track(agent);
        track.add(step, tool, &self.policy);
        self.check(&track, step, tool);
        self.tracks.push((agent, track));
    }

    fn check(&mut self, track: &Track, step: &AgentStep, tool: Tool) {
        let policy = self.policy;
        let error = || quote(error_text(&step.output));
        let count = track.identical_failures();
        self.raise(SignalKind::IdenticalFailures, count, policy.identical_failures, || {
            match (tool, error()) {
                (Tool::Text, error) => format!("the same error came {count} times in a row: {error}"),
                (_, error) if error.is_empty() => {
                    format!("{} failed {count} times in a row", name(step, tool))
                }
                (_, error) => format!("{} failed {count} times in a row: {error}", name(step, tool)),
            }
        });
        let (points, idle) = track.score(policy.window_steps);
        self.raise(SignalKind::NoProgress, points as usize, policy.no_progress_points, || {
            let last = name(step, tool);
            format!("{idle} recent steps repeated a result or reworked a file; the last was {last}")
        });
        let count = track.similar_errors();
        self.raise(SignalKind::SimilarErrors, count, policy.similar_errors, || {
            format!("{count} similar errors: {}", error())
        });
        let count = track.repeated_edits();
        self.raise(SignalKind::RepeatedEdits, count, policy.repeated_edits, || {
            format!("{count} edits in a row of {}", quote(step.file.as_deref().unwrap_or_default()))
        });
        // What a file says about attempts is not about this agent's.
        if !matches!(tool, Tool::Read | Tool::Edit) {
            self.check_attempts(&step.output);
        }
    }

    /// Takes what the agent says.
    pub(super) fn hear(&mut self, text: &str) {
        if self.alarm().is_none() {
            self.check_attempts(text);
        }
    }

    fn check_attempts(&mut self, text: &str) {
        let lowest = self.policy.attempt_number;
        if let Some(number) = attempt_number(text, lowest) {
            let detail = || format!("the output says \"attempt {number}\"");
            self.raise(SignalKind::NumberedAttempt, number as usize, lowest, detail);
        }
    }

    fn raise(&mut self, kind: SignalKind, count: usize, threshold: u32, detail: impl FnOnce() -> String) {
        if threshold > 0
            && count >= threshold as usize
            && self.signals.iter().all(|signal| signal.kind != kind)
        {
            self.signals.push(Signal { kind, step: self.steps.max(1), detail: detail() });
        }
    }

    fn take_track(&mut self, agent: Option<u32>) -> Track {
        if let Some(position) = self.tracks.iter().position(|(owner, _)| *owner == agent) {
            return self.tracks.remove(position).1;
        }
        if self.tracks.len() >= MAX_TRACKS {
            self.tracks.remove(0);
        }
        Track::default()
    }

    /// Counts a step that is no call.
    pub(super) fn skip_step(&mut self) {
        self.steps = self.steps.saturating_add(1);
    }

    pub(super) fn forget_steps(&mut self) {
        self.tracks.clear();
    }

    /// An alarm that has been raised stands, because the host may have acted on it.
    pub(super) fn start_over(&mut self) {
        if self.alarm().is_none() {
            *self = Self::new(self.policy);
        }
    }
}

fn name(step: &AgentStep, tool: Tool) -> String {
    match (tool, &step.file) {
        (Tool::Text, _) => quote(&step.output),
        (Tool::Edit, Some(file)) => format!("an edit of {}", quote(file)),
        (Tool::Shell, _) => format!("`{}`", quote(&step.input)),
        (_, file) => format!("`{} {}`", quote(&step.tool), quote(file.as_ref().unwrap_or(&step.input))),
    }
}

/// One short line, with no secret and nothing that a terminal would act on.
fn quote(text: &str) -> String {
    let text = redact::redact(clip::head(text.trim(), 8 * QUOTE_BYTES));
    let parts = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    if line.len() > QUOTE_BYTES { format!("{}…", clip::head(&line, QUOTE_BYTES)) } else { line }
}
