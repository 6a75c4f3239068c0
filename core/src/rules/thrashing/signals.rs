//! The signals, and which of them raise the alarm.

use serde::{Deserialize, Serialize};

use super::call::Call;
use super::fingerprint::error_text;
use super::hook_batches::HookBatches;
use super::output;
use super::speech::Speech;
use super::tool::Tool;
use super::track::{REPEAT_POINTS, Track};
use crate::formats::stream::hook::HookKind;
use crate::formats::stream::wording::{attempt_number, digest};
use crate::formats::{clip, redact};
use crate::from_json::FromJson;
use crate::model::{AgentStep, Signal, SignalKind, WatchPolicy};

/// Agents that are followed at once. The one that has been quiet longest makes room.
const MAX_TRACKS: usize = 16;
const QUOTE_BYTES: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
pub(crate) struct Detector {
    policy: WatchPolicy,
    steps: u32,
    /// By agent, the one that acted last at the end.
    tracks: Vec<(Option<u32>, Track)>,
    signals: Vec<Signal>,
    #[serde(default)]
    speech: Speech,
    #[serde(default)]
    hook_batches: HookBatches,
}

impl Detector {
    pub(crate) fn new(policy: WatchPolicy) -> Self {
        let (speech, hook_batches) = Default::default();
        Self { policy, steps: 0, tracks: Vec::new(), signals: Vec::new(), speech, hook_batches }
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
        self.forget_speech();
        let call = Call::new(step);
        let is_excused = || {
            output::was_cancelled(call.output)
                || (self.policy.ignore_denials && output::was_denied(call.output))
        };
        if step.failed != Some(false) && is_excused() {
            return;
        }
        let agent = step.agent.as_ref().map(|agent| digest(agent.as_bytes()));
        let mut track = self.take_track(agent);
        track.add(&call, &self.policy);
        self.check_loops(&track, &call);
        self.check_hints(&track, &call);
        self.tracks.push((agent, track));
    }

    /// Takes a call that the provider's own event marks as denied.
    pub(super) fn observe_denied(&mut self, step: &AgentStep) {
        if !self.policy.ignore_denials {
            self.observe(step);
        }
    }

    /// The steps of a hook's event, for [`observe`](Self::observe).
    pub(crate) fn hook_steps(&mut self, event: HookKind) -> Vec<AgentStep> {
        self.hook_batches.steps(event)
    }

    /// The signals that always raise the alarm.
    fn check_loops(&mut self, track: &Track, call: &Call<'_>) {
        let policy = self.policy;
        let error = || quote(error_text(&call.step.output));
        // An agent may well try a denied call a few times before it gives up.
        let count =
            Some(track.identical_failures()).filter(|count| *count > 0 && !output::was_denied(call.output));
        let count = count.unwrap_or(0);
        self.raise(SignalKind::IdenticalFailures, count, policy.identical_failures, || {
            match (call.tool, error()) {
                (Tool::Text, error) => format!("the same error came {count} times in a row: {error}"),
                (_, error) if error.is_empty() => format!("{} failed {count} times in a row", name(call)),
                (_, error) => format!("{} failed {count} times in a row: {error}", name(call)),
            }
        });
        // A loop of refusals, or of edits that undo each other, may be wider than the window, so each has a
        // score of its own.
        let (limit, each) = (policy.no_progress_points, REPEAT_POINTS as usize);
        let count = track.repeated_refusals();
        self.raise(SignalKind::NoProgress, count.saturating_sub(1) * each, limit, || {
            format!("{count} calls in a row got the same refusal: {}", error())
        });
        let count = if call.hides_content { 0 } else { track.undone_edits() };
        self.raise(SignalKind::NoProgress, count * each, limit, || {
            format!("{count} edits undid each other; the last was {}", name(call))
        });
        let (points, idle) = track.score(policy.window_steps);
        // An agent is not stopped in the middle of a new try.
        let points = if track.has_just_repeated() { points } else { 0 };
        self.raise(SignalKind::NoProgress, points as usize, limit, || {
            format!("{idle} recent steps repeated a result or reworked a file; the last was {}", name(call))
        });
    }

    /// The signals that raise it only in strict mode.
    fn check_hints(&mut self, track: &Track, call: &Call<'_>) {
        let policy = self.policy;
        let count = track.similar_errors();
        self.raise(SignalKind::SimilarErrors, count, policy.similar_errors, || {
            format!("{count} similar errors: {}", quote(error_text(&call.step.output)))
        });
        let count = track.repeated_edits();
        self.raise(SignalKind::RepeatedEdits, count, policy.repeated_edits, || {
            format!("{count} edits in a row of {}", quote(call.file.as_deref().unwrap_or_default()))
        });
        // What a file says about attempts is not about this agent's.
        if !matches!(call.tool, Tool::Read | Tool::Edit) {
            self.check_attempts(call.output);
        }
    }

    /// Takes what the agent says or prints.
    pub(super) fn hear(&mut self, text: &str) {
        if self.alarm().is_none() {
            self.check_attempts(text);
        }
    }

    /// Takes the agent's own sentences. Each that it repeats is a point.
    pub(super) fn hear_sentences(&mut self, text: &str) {
        let limit = self.policy.no_progress_points;
        if let Some(sentence) = self.speech.hear(text, limit).filter(|_| self.alarm().is_none()) {
            self.raise(SignalKind::NoProgress, limit as usize, limit, || {
                format!("the agent keeps saying the same, and does nothing: {}", quote(sentence))
            });
        }
    }

    pub(super) fn forget_speech(&mut self) {
        self.speech = Speech::default();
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
        self.forget_speech();
    }

    /// Withdraws the alarm, and forgets what led to it.
    pub(super) fn clear(&mut self) {
        self.forget_steps();
        self.signals.clear();
    }

    /// An alarm that has been raised stands, because the host may have acted on it.
    pub(super) fn start_over(&mut self) {
        if self.alarm().is_none() {
            *self = Self::new(self.policy);
        }
    }
}

fn name(call: &Call<'_>) -> String {
    let tool = || quote(&call.step.tool);
    match (call.tool, call.file.as_deref()) {
        (Tool::Text, _) => quote(call.output),
        (Tool::Edit, Some(file)) => format!("an edit of {}", quote(file)),
        _ if matches!(call.input.trim(), "" | "{}" | "null") => format!("`{}`", tool()),
        (Tool::Shell, _) if !call.input.starts_with("{\"") => format!("`{}`", quote(&call.input)),
        (_, file) => format!("`{} {}`", tool(), quote(file.unwrap_or(&call.input))),
    }
}

/// One short line, with no secret and nothing that a terminal would act on.
fn quote(text: &str) -> String {
    let text = redact::redact(clip::head(text.trim(), 8 * QUOTE_BYTES));
    let parts = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    if line.len() > QUOTE_BYTES { format!("{}…", clip::head(&line, QUOTE_BYTES)) } else { line }
}
