//! One agent's recent steps, what each of them adds to "no progress", and the patterns in them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::call::{Call, UNSTATED_WAIT_SECONDS};
use super::mark::Mark;
use super::output;
use super::tool::Tool;
use crate::from_json::FromJson;
use crate::model::WatchPolicy;

/// For how many steps a result is remembered, unless the policy needs more.
const MEMORY_STEPS: u32 = 30;
const MAX_MEMORY_STEPS: u32 = 1000;
/// An edit is rework, and a second look is a repeat, when one of this many steps before it did the same.
const RECENT_STEPS: usize = 4;
pub(super) const REPEAT_POINTS: u32 = 2;
/// For what healthy agents do too: writing a file in many small edits, or looking at something again.
/// So few that these alone never raise the default alarm.
const DOUBT_POINTS: u32 = 1;
/// Different calls may well share a shorter answer, such as "ok" or "0".
const DISTINCTIVE_BYTES: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromJson)]
#[serde(rename_all = "camelCase")]
pub(super) struct Track {
    /// Newest first.
    marks: VecDeque<Mark>,
    /// Waits and polls since the agent last edited a file.
    waited_seconds: u32,
    just_waited: bool,
    /// Reads that a tool has demanded, and the agent has yet to make.
    #[serde(default)]
    owed_reads: u32,
}

impl Track {
    pub(super) fn add(&mut self, call: &Call<'_>, policy: &WatchPolicy) {
        let mut mark = Mark::of(call);
        let is_new = self.marks.iter().all(|earlier| earlier.call != mark.call);
        mark.acted = is_new && !mark.failed && !call.only_looks();
        mark.again = !is_new && self.earlier(&mark).any(|other| other.is_same_step(&mark));
        if self.is_polling(&mark, call, policy) {
            mark = Mark { failed: false, error: None, refusal: None, ..mark };
        } else if !self.is_demanded(&mark, call) {
            mark.points = self.points(&mark, call);
            mark.failed |= self.earlier(&mark).next().is_some_and(|last| last.is_same_step(&mark))
                && call.hides_a_failure();
        }
        if mark.edited {
            self.waited_seconds = 0;
        }
        self.marks.push_front(mark);
        let needs = [
            policy.window_steps,
            policy.identical_failures,
            policy.similar_errors,
            policy.repeated_edits,
            policy.no_progress_points,
        ];
        self.marks.truncate(needs.into_iter().fold(MEMORY_STEPS, u32::max).min(MAX_MEMORY_STEPS) as usize);
    }

    /// The steps whose results the agent had seen when it made this call, newest first.
    fn earlier(&self, mark: &Mark) -> impl Iterator<Item = &Mark> + Clone + use<'_> {
        let mark = *mark;
        self.marks.iter().filter(move |other| !other.is_in_batch_with(&mark))
    }

    /// A wait, the step after it, or another look at a job that is under way, while there is time left.
    fn is_polling(&mut self, mark: &Mark, call: &Call<'_>, policy: &WatchPolicy) -> bool {
        let just_waited = std::mem::replace(&mut self.just_waited, call.wait_seconds.is_some());
        let may_count = mark.failed || self.marks.iter().any(|other| other.result == mark.result);
        let poll = || (may_count && call.is_poll()).then_some(UNSTATED_WAIT_SECONDS);
        let Some(seconds) = call.wait_seconds.or(just_waited.then_some(0)).or_else(poll) else {
            return false;
        };
        self.waited_seconds = self.waited_seconds.saturating_add(seconds);
        self.waited_seconds <= policy.polling_minutes.saturating_mul(60)
            && call.tool != Tool::Edit
            && !call.is_failing_check()
    }

    /// An edit that is refused until its file is read, and that read. Each is free once.
    fn is_demanded(&mut self, mark: &Mark, call: &Call<'_>) -> bool {
        if call.tool == Tool::Edit && mark.failed && output::demands_a_read(call.output) {
            let last_try = self.earlier(mark).find(|other| other.file == mark.file && other.file.is_some());
            let is_first = last_try.is_none_or(|last| last.error != mark.error);
            self.owed_reads = (self.owed_reads + u32::from(is_first)).min(MEMORY_STEPS);
            return is_first;
        }
        let is_owed_read = self.owed_reads > 0 && call.only_looks();
        self.owed_reads -= u32::from(is_owed_read);
        is_owed_read
    }

    fn points(&self, mark: &Mark, call: &Call<'_>) -> u32 {
        let points = if mark.edited { self.edit_points(mark, call) } else { self.repeat_points(mark, call) };
        // Calls made together are one decision, which counts once unless the agent keeps making it.
        let has_counted = || self.marks.iter().any(|other| other.is_in_batch_with(mark) && other.points > 0);
        let is_habit = || self.earlier(mark).any(|other| other.is_same_step(mark) && other.again);
        if points > 0 && has_counted() && !is_habit() { 0 } else { points }
    }

    fn edit_points(&self, mark: &Mark, call: &Call<'_>) -> u32 {
        let mut edits = self.earlier(mark).filter(|other| other.edited && other.file == mark.file);
        if call.shows_content && edits.next().is_some_and(|last| last.call == mark.call) {
            return REPEAT_POINTS;
        }
        // A file that is written in many small edits is not being reworked.
        let is_writing = self.marks.iter().take(2).all(|other| other.edited);
        let mut recent = self.earlier(mark).take(RECENT_STEPS).filter(|other| other.edited);
        u32::from(!is_writing && mark.file.is_some() && recent.any(|other| other.file == mark.file))
            * DOUBT_POINTS
    }

    fn repeat_points(&self, mark: &Mark, call: &Call<'_>) -> u32 {
        let mut earlier = self.earlier(mark);
        if call.tool == Tool::Edit {
            let mut tries =
                earlier.clone().take_while(|other| !other.edited).filter(|other| other.file == mark.file);
            let repeats = earlier.any(|other| mark.error.is_some() && other.error == mark.error)
                || tries.any(|other| mark.refusal.is_some() && other.refusal == mark.refusal);
            return u32::from(repeats) * REPEAT_POINTS;
        }
        let is_new = earlier.clone().all(|other| other.result != mark.result);
        if is_new || (call.tool == Tool::Text && !mark.failed) {
            return 0;
        }
        let repeats_since = |ends: fn(&Mark) -> bool| {
            let last = earlier.clone().find(|other| other.is_same_step(mark) || ends(other));
            u32::from(last.is_some_and(|last| last.is_same_step(mark))) * REPEAT_POINTS
        };
        // Passing again after a change is what a check is for.
        if output::is_empty(call.output) || call.is_passing_check() {
            return repeats_since(|other| other.edited || other.acted);
        }
        // Tools for notes and to-do lists answer every call alike.
        if matches!(call.tool, Tool::Other | Tool::Wait) && !mark.failed {
            return repeats_since(|other| other.edited);
        }
        let is_distinctive = mark.failed || call.output.len() >= DISTINCTIVE_BYTES;
        let is_repeat =
            |other: &&Mark| other.result == mark.result && (is_distinctive || other.call == mark.call);
        let is_recent = earlier.clone().take(RECENT_STEPS).any(|other| is_repeat(&other));
        match earlier.filter(is_repeat).count() {
            0 => 0,
            1 if !is_recent && !mark.failed && call.only_looks() => DOUBT_POINTS,
            _ => REPEAT_POINTS,
        }
    }

    /// The points of the last `steps` steps, and how many of those steps have any.
    pub(super) fn score(&self, steps: u32) -> (u32, u32) {
        let window = self.marks.iter().take(steps as usize);
        window.fold((0, 0), |(points, idle), mark| {
            (mark.points.saturating_add(points), idle + mark.points.min(1))
        })
    }

    pub(super) fn has_just_repeated(&self) -> bool {
        self.marks.front().is_some_and(|last| last.points == REPEAT_POINTS)
    }

    /// A failure with fewer errors than the one before it starts the count afresh.
    pub(super) fn identical_failures(&self) -> usize {
        self.streak(
            |last| last.failed,
            |newer, older| {
                let has_fewer = newer.error_count.zip(older.error_count).is_some_and(|(new, old)| new < old);
                newer.call == older.call && !has_fewer && (older.failed || newer.result == older.result)
            },
        )
    }

    pub(super) fn repeated_refusals(&self) -> usize {
        self.streak(|last| last.refusal.is_some(), |newer, older| newer.refusal == older.refusal)
    }

    pub(super) fn repeated_edits(&self) -> usize {
        let file = self.marks.front().and_then(|last| last.file);
        file.map_or(0, |_| self.marks.iter().take_while(|mark| mark.file == file).count())
    }

    /// How many of a file's last edits go back and forth, once one is made for the third time.
    /// Taking a fix out and putting it back, to see a test fail, is less than that.
    pub(super) fn undone_edits(&self) -> usize {
        let Some(last) = self.marks.front().filter(|last| last.edited) else { return 0 };
        let edits = self.marks.iter().filter(|mark| mark.edited && mark.file == last.file);
        let mut calls: Vec<u32> = edits.map(|mark| mark.call).collect();
        calls.dedup();
        let is_repeated = |call: &&u32| calls.iter().filter(|other| other == call).count() > 1;
        let repeated = calls.iter().take_while(is_repeated);
        if repeated.clone().filter(|call| **call == last.call).count() >= 3 { repeated.count() } else { 0 }
    }

    /// How many remembered errors are like that of the last step.
    pub(super) fn similar_errors(&self) -> usize {
        let error = self.marks.front().and_then(|last| last.error);
        error.map_or(0, |_| self.marks.iter().filter(|mark| mark.error == error).count())
    }

    /// How many of the last steps each go on from the one before. Calls made together count as one.
    fn streak(&self, starts: fn(&Mark) -> bool, goes_on: fn(&Mark, &Mark) -> bool) -> usize {
        if !self.marks.front().is_some_and(starts) {
            return 0;
        }
        let pairs = self.marks.iter().zip(self.marks.iter().skip(1));
        let linked = pairs.take_while(|(newer, older)| goes_on(newer, older));
        1 + linked.filter(|(newer, older)| !newer.is_in_batch_with(older)).count()
    }
}
