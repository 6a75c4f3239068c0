//! A watcher with a way to act: nudge the agent at the first alarm, and stop it at the next.

use serde::{Deserialize, Serialize};

use super::Detector;
use crate::formats::saved::Loaded;
use crate::formats::stream::hook::HookKind;
use crate::from_json::FromJson;
use crate::model::{AgentStep, GuardAction, GuardSettings, GuardVerdict};

/// Guards one agent's loop of tool calls. Its state is bounded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub struct Guard {
    settings: GuardSettings,
    detector: Detector,
    has_nudged: bool,
    /// The batch that earned the nudge. The agent made its other calls before it could read that.
    nudged_batch: Option<String>,
    #[serde(skip)]
    pub(crate) loaded: Loaded,
}

impl Guard {
    /// A guard that has seen no steps, for one agent.
    pub fn new(settings: GuardSettings) -> Self {
        Self {
            detector: Detector::new(settings.watch),
            settings,
            has_nudged: false,
            nudged_batch: None,
            loaded: Loaded::default(),
        }
    }

    /// Takes one finished step. Once it has said to stop, it says so until [`reset`](Self::reset).
    pub fn observe(&mut self, mut step: AgentStep) -> GuardVerdict {
        if step.batch.is_none() || step.batch != self.nudged_batch {
            step.kind = step.kind.or_else(|| self.settings.tools.get(&step.tool).copied());
            self.detector.observe(&step);
        }
        self.verdict(step.batch)
    }

    /// Starts afresh, as when a person has given new instructions.
    pub fn reset(&mut self) {
        *self = Self::new(std::mem::take(&mut self.settings));
    }

    /// Takes one of Claude Code's hook events.
    pub(crate) fn observe_hook(&mut self, event: HookKind) -> GuardVerdict {
        if matches!(event, HookKind::Reset) {
            self.reset();
        }
        let steps = self.detector.hook_steps(event);
        let verdicts: Vec<GuardVerdict> = steps.into_iter().map(|step| self.observe(step)).collect();
        let first_alarm = verdicts.into_iter().find(|verdict| verdict.action != GuardAction::Continue);
        first_alarm.unwrap_or_else(|| self.verdict(None))
    }

    fn verdict(&mut self, batch: Option<String>) -> GuardVerdict {
        let Some(detail) = self.detector.alarm().map(|alarm| alarm.detail.clone()) else {
            return GuardVerdict { action: GuardAction::Continue, message: String::new() };
        };
        if self.has_nudged || !self.settings.nudge {
            return GuardVerdict { action: GuardAction::Stop, message: stop_reason(&detail) };
        }
        // The next alarm takes a whole new loop, so one more try at the old call stops nobody.
        self.detector.clear();
        (self.has_nudged, self.nudged_batch) = (true, batch);
        let message = format!(
            "You seem to be going round in circles: {detail}\n\
             Try another way, or say what blocks you. If you keep repeating yourself, you will be stopped."
        );
        GuardVerdict { action: GuardAction::Nudge, message }
    }
}

pub(crate) fn stop_reason(detail: &str) -> String {
    format!("planward stopped this agent, which seems stuck: {detail}")
}
