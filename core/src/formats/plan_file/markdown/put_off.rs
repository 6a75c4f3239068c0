//! Work that a plan lists, but says not to do now, or not at all.

use super::headings::{Words, names_optional};
use super::label::{self, Label, skip_decoration};
use super::notes::{self, strip_word};
use super::page::{Line, Page};
use crate::model::{Task, TaskStatus};

const HOLDS: &[&str] = &["deferred", "blocked", "on hold", "postponed"];
const CANCELS: &[&str] = &[
    "cancelled",
    "canceled",
    "skipped",
    "dropped",
    "won't do",
    "won’t do",
    "wont do",
    "will not do",
    "won't fix",
    "won’t fix",
    "wontfix",
];
/// The words with which the reason for a hold begins.
const REASONS: &[&str] =
    &["to", "by", "on", "until", "till", "for", "pending", "awaiting", "waiting", "because", "due", "since"];

#[derive(Clone)]
pub(super) enum PutOff {
    Held(String),
    Cancelled,
}

impl PutOff {
    /// A tag such as `(blocked by legal)` or `[CANCELLED]`, one at the end as in `- on hold`, or a struck title.
    pub fn in_title(title: &str) -> Option<Self> {
        let last = title.rsplit_once(['—', '–']).or(title.rsplit_once(" - ")).map(|(_, last)| last);
        let mut clauses = title.split(['(', '[']).chain(last).enumerate();
        let tag = clauses.find_map(|(index, clause)| Self::in_clause(skip_decoration(clause), index > 0));
        tag.or_else(|| is_struck(title).then_some(Self::Cancelled))
    }

    /// At a title's start, as in "Blocked by default", the same words may be its subject.
    fn in_clause(clause: &str, is_aside: bool) -> Option<Self> {
        let after = |word: &str| strip_word(clause, word).map(|rest| rest.trim_start_matches(['*', '_']));
        let gives_reason = |rest: &str| {
            let has_word = REASONS.iter().any(|word| strip_word(rest.trim_start(), word).is_some());
            // `(blocked by 1.2)` is a dependency, which ends by itself.
            let is_reason = is_aside && (has_word || rest.starts_with([',', ';']));
            rest.starts_with(" to ") || is_reason && !names_blocker(clause)
        };
        let is_hold =
            |word: &&&str| after(word).is_some_and(|rest| notes::ends_tag(rest) || gives_reason(rest));
        if let Some(word) = HOLDS.iter().find(is_hold) {
            return Some(Self::Held((*word).into()));
        }
        CANCELS.iter().any(|word| after(word).is_some_and(notes::ends_tag)).then_some(Self::Cancelled)
    }

    /// From a `Status:` line. "In review" is not put off, since that work has been done.
    fn in_status(line: &Line) -> Option<Self> {
        let stated = notes::stated(line)?;
        match stated.status {
            TaskStatus::Skipped => Some(Self::Cancelled),
            TaskStatus::Pending => stated.hold.map(Self::Held),
            _ => None,
        }
    }

    fn in_heading(text: &str) -> Option<Self> {
        match label::named_period(text) {
            Some(phase) => {
                Self::in_title(text).or_else(|| Self::in_title(&phase.title())).map(Self::for_parts)
            }
            None if Words::of(text).names_rollback_plan() => Some(Self::Held("only for a rollback".into())),
            None => Self::in_title(text),
        }
    }

    /// As under a cancelled parent, the tasks of a cancelled phase wait for a person.
    fn for_parts(self) -> Self {
        match self {
            Self::Cancelled => Self::Held("its phase is cancelled".into()),
            held @ Self::Held(_) => held,
        }
    }

    pub fn apply(&self, task: &mut Task) {
        match self {
            _ if !task.status.is_open() => {}
            Self::Held(why) => task.hold = task.hold.take().or_else(|| Some(why.clone())),
            Self::Cancelled => (task.status, task.hold) = (TaskStatus::Skipped, None),
        }
    }
}

fn names_blocker(clause: &str) -> bool {
    strip_word(clause, "blocked by").is_some() && !notes::dependencies(clause).is_empty()
}

/// In `~~Use A~~ Use B`, there is still work.
fn is_struck(text: &str) -> bool {
    let after = text.trim_start_matches('*').strip_prefix("~~").and_then(|rest| rest.split_once("~~"));
    after.is_some_and(|(_, after)| {
        let after = after.trim_start_matches(['*', ' ']);
        after.is_empty() || after.starts_with(['(', '['])
    })
}

/// Whether a heading within a task sets the boxes under it apart from the task's own steps.
pub(super) fn sets_apart(heading: &str) -> bool {
    names_optional(heading) || Words::of(heading).names_rollback() || PutOff::in_title(heading).is_some()
}

/// Holds or skips the tasks that their own words, or the sections above them, put off.
/// `labels` runs parallel to the lines, and `tasks` to the labels that are there.
pub(super) fn mark(page: &Page, labels: &[Option<Label>], tasks: &mut [Task]) {
    let stated = status_lines(page);
    let (mut tasks, mut section) = (tasks.iter_mut(), None::<(u8, PutOff)>);
    for (index, ((line, label), stated)) in page.lines.iter().zip(labels).zip(stated).enumerate() {
        if let Some(level) = line.level {
            section.take_if(|(open, _)| *open >= level);
            let is_title = index == 0 && level == 1;
            if section.is_none() && !is_title && label.is_none() {
                let own = PutOff::in_heading(line.text).or_else(|| stated.clone().map(PutOff::for_parts));
                section = own.map(|own| (level, own));
            }
        }
        if label.is_some()
            && let Some(task) = tasks.next()
        {
            let own = PutOff::in_title(&task.title).or(is_struck(line.text).then_some(PutOff::Cancelled));
            for put_off in own.iter().chain(&stated).chain(section.iter().map(|(_, above)| above)) {
                put_off.apply(task);
            }
        }
    }
}

/// For each heading and box, what a status line under it says. A heading's may come after its boxes.
fn status_lines(page: &Page) -> Vec<Option<PutOff>> {
    let mut stated = vec![None; page.lines.len()];
    let (mut heading, mut items) = (None, Vec::<(usize, usize)>::new());
    for (index, line) in page.lines.iter().enumerate() {
        while items.last().is_some_and(|(_, indent)| line.level.is_some() || *indent >= line.indent) {
            items.pop();
        }
        if line.level.is_some() {
            heading = Some(index);
        } else if line.is_item() {
            items.push((index, line.indent));
        } else if let Some(put_off) = PutOff::in_status(line)
            && let Some(place) =
                items.last().map(|(item, _)| *item).or(heading).and_then(|at| stated.get_mut(at))
        {
            *place = Some(put_off);
        }
    }
    stated
}
