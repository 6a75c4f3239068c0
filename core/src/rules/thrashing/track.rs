//! One agent's recent steps, and what each of them adds to "no progress".

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::fingerprint;
use super::tool::{Tool, declared_wait_seconds, is_passing_check};
use crate::formats::stream::wording::digest;
use crate::model::{AgentStep, WatchPolicy};

/// For how many steps a result is remembered, unless the policy needs more.
const MEMORY_STEPS: u32 = 30;
const MAX_MEMORY_STEPS: u32 = 1000;
/// An edit is rework when one of this many steps before it edited the same file.
const REWORK_STEPS: usize = 4;
const REPEAT_POINTS: u32 = 2;
/// So few that edits alone never raise the default alarm: agents write a file in many small edits.
const REWORK_POINTS: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Track {
    /// Newest first.
    marks: VecDeque<Mark>,
    /// Declared waits since the agent last edited a file.
    waited_seconds: u32,
    just_waited: bool,
}

/// A step as fingerprints, so that none of its text is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Mark {
    call: u32,
    /// Absent when there was no output.
    result: Option<u32>,
    error: Option<u32>,
    /// Of an edit.
    file: Option<u32>,
    failed: bool,
    edited: bool,
    points: u32,
}

impl Track {
    pub(super) fn add(&mut self, step: &AgentStep, tool: Tool, policy: &WatchPolicy) {
        let mut mark = Mark::of(step, tool);
        if !self.is_polling(step, tool, policy) {
            mark.points = self.points(&mark, step, tool);
        }
        if mark.edited {
            self.waited_seconds = 0;
        }
        self.marks.push_front(mark);
        let needs =
            [policy.window_steps, policy.identical_failures, policy.similar_errors, policy.repeated_edits];
        self.marks.truncate(needs.into_iter().fold(MEMORY_STEPS, u32::max).min(MAX_MEMORY_STEPS) as usize);
    }

    /// A declared wait, and the step that looks at what it waited for, while there is time left.
    fn is_polling(&mut self, step: &AgentStep, tool: Tool, policy: &WatchPolicy) -> bool {
        let wait = declared_wait_seconds(step, tool);
        let just_waited = std::mem::replace(&mut self.just_waited, wait.is_some());
        self.waited_seconds = self.waited_seconds.saturating_add(wait.unwrap_or(0));
        (wait.is_some() || just_waited) && self.waited_seconds <= policy.polling_minutes.saturating_mul(60)
    }

    fn points(&self, mark: &Mark, step: &AgentStep, tool: Tool) -> u32 {
        let same_result = |earlier: &Mark| mark.result.is_some() && earlier.result == mark.result;
        let same_step = |earlier: &Mark| earlier.call == mark.call && earlier.result == mark.result;
        let mut earlier = self.marks.iter();
        let mut since_last_edit = self.marks.iter().take_while(|earlier| !earlier.edited);
        let repeats = match tool {
            Tool::Edit if mark.edited => {
                let reworks =
                    earlier.take(REWORK_STEPS).any(|other| other.file.is_some() && other.file == mark.file);
                return u32::from(reworks) * REWORK_POINTS;
            }
            Tool::Edit => earlier.any(|earlier| mark.error.is_some() && earlier.error == mark.error),
            // Passing again after an edit is what a check is for.
            Tool::Shell if mark.result.is_none() || is_passing_check(step) => since_last_edit.any(same_step),
            Tool::Shell | Tool::Read | Tool::Text => earlier.any(same_result),
            // Tools for notes and to-do lists answer every call alike.
            Tool::Other => since_last_edit.any(same_step),
        };
        u32::from(repeats) * REPEAT_POINTS
    }

    /// The points of the last `steps` steps, and how many of those steps have any.
    pub(super) fn score(&self, steps: u32) -> (u32, u32) {
        let window = self.marks.iter().take(steps as usize);
        window.fold((0, 0), |(points, idle), mark| {
            (mark.points.saturating_add(points), idle + mark.points.min(1))
        })
    }

    pub(super) fn identical_failures(&self) -> usize {
        self.streak(|mark| mark.failed.then_some(mark.call))
    }

    pub(super) fn repeated_edits(&self) -> usize {
        self.streak(|mark| mark.file)
    }

    /// How many remembered errors are like that of the last step.
    pub(super) fn similar_errors(&self) -> usize {
        let error = self.marks.front().and_then(|last| last.error);
        error.map_or(0, |_| self.marks.iter().filter(|mark| mark.error == error).count())
    }

    fn streak(&self, key: fn(&Mark) -> Option<u32>) -> usize {
        let last = self.marks.front().and_then(key);
        last.map_or(0, |_| self.marks.iter().take_while(|mark| key(mark) == last).count())
    }
}

impl Mark {
    fn of(step: &AgentStep, tool: Tool) -> Self {
        let failed = step.failed == Some(true);
        let edited = tool == Tool::Edit && !failed;
        let output = Some(step.output.as_str()).filter(|output| !edited && !output.trim().is_empty());
        let result = output.map(fingerprint::result);
        let file = step.file.as_ref().map(|file| digest(file.as_bytes()));
        let call = digest(step.input.trim().as_bytes()) ^ digest(step.tool.as_bytes()).rotate_left(1);
        Self {
            call: if tool == Tool::Text {
                result.unwrap_or(0)
            } else {
                call ^ file.unwrap_or(0).rotate_left(2)
            },
            result,
            error: output.filter(|_| failed).map(fingerprint::error),
            file: file.filter(|_| tool == Tool::Edit),
            failed,
            edited,
            points: 0,
        }
    }
}
